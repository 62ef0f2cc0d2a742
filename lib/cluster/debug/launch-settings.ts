import type { JsonRecord } from '../../kubernetes/json';
import type { DebuggerName, ResolvedProfile } from '../../squash/profiles';
import { loopback as host } from './forward';

/** How to connect to a forwarded debugger. */
export interface LaunchSettings {
  /** An entry for `configurations` in VS Code's launch.json. */
  readonly editor: JsonRecord;
  /** The same from a terminal, where the debugger has such a client. */
  readonly command?: string;
}

const workspace = '${workspaceFolder}';

const settings: Readonly<Record<DebuggerName, (port: number, root?: string) => LaunchSettings>> = {
  dlv: (port, root) => ({
    editor: {
      type: 'go',
      mode: 'remote',
      host,
      port,
      ...(root && { substitutePath: [{ from: workspace, to: root }] }),
    },
    command: `dlv connect ${host}:${port}`,
  }),
  gdb: (port, root) => ({
    editor: {
      type: 'cppdbg',
      request: 'launch',
      MIMode: 'gdb',
      miDebuggerServerAddress: `${host}:${port}`,
      program: `${workspace}/path/to/your/copy/of/the/program`,
      cwd: workspace,
      ...(root && { sourceFileMap: { [root]: workspace } }),
    },
    command: `gdb -ex 'target remote ${host}:${port}'`,
  }),
  node: (port, root) => ({
    editor: { type: 'node', address: host, port, ...(root && { localRoot: workspace, remoteRoot: root }) },
    command: `node inspect ${host}:${port}`,
  }),
  java: (port) => ({ editor: { type: 'java', hostName: host, port }, command: `jdb -attach ${host}:${port}` }),
  debugpy: (port, root) => ({
    editor: {
      type: 'debugpy',
      connect: { host, port },
      ...(root && { pathMappings: [{ localRoot: workspace, remoteRoot: root }] }),
    },
  }),
};

export function launchSettings(profile: ResolvedProfile, title: string, localPort: number): LaunchSettings {
  const { editor, command } = settings[profile.debugger](localPort, profile.sourceRoot);
  return { editor: { name: title, request: 'attach', ...editor }, command };
}

/** How a program comes to listen for a debugger that is reached by port. */
export function howToListen({ debugger: name, port }: ResolvedProfile): string {
  if (name === 'node') return `node --inspect=${host}:${port}`;
  if (name === 'java') return `java -agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=${host}:${port}`;
  return `python -m debugpy --listen ${host}:${port}`;
}
