import { checkImage } from '../ansible/image';
import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { isRecord, own } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import { anything, flag, mapOf, matching, objectOf, oneOf, satisfying, wholeNumber } from '../props/checks';

/** Delve and gdb attach to a process from an ephemeral container. The others are ports that the program opens itself. */
export type DebuggerName = 'dlv' | 'gdb' | 'node' | 'java' | 'debugpy';

/** How `opsynth debug --profile NAME` reaches a program. */
export interface DebugProfile {
  /** @default - the profile's name, which must then be that of a debugger */
  readonly debugger?: DebuggerName;
  /**
   * For `dlv` and `gdb`: an image with `sh`, `sleep`, and `dlv` or `gdbserver` on its PATH.
   * @default - none, so `opsynth debug` needs `--image`
   */
  readonly image?: string;
  /**
   * For `dlv` and `gdb`: run as the program's user with no capabilities, rather than as root with SYS_PTRACE. That
   * passes the `restricted` Pod Security level, but cannot attach on nodes where `kernel.yama.ptrace_scope` is above 0.
   * @default false
   */
  readonly sameUser?: boolean;
  /**
   * The port on the developer's machine. For `node`, `java` and `debugpy` it is also the one the program listens on.
   * @default - 2345 for dlv, 2159 for gdb, 9229 for node, 5005 for java, 5678 for debugpy
   */
  readonly port?: number;
  /**
   * Where the sources were when the program was built, or are in its image. The editor maps it to its workspace.
   * @default - the editor's paths are the program's
   */
  readonly sourceRoot?: string;
}

export type ResolvedProfile = DebugProfile & Required<Pick<DebugProfile, 'debugger' | 'port'>>;
export type ResolvedProfiles = Readonly<Record<string, ResolvedProfile>>;

const defaultPorts: Readonly<Record<DebuggerName, number>> = {
  dlv: 2345,
  gdb: 2159,
  node: 9229,
  java: 5005,
  debugpy: 5678,
};

/** How the profiles are stored in a ConfigMap. `opsynth debug` finds it by the label or by the ending of its name. */
export const profileStore = {
  version: 1,
  key: 'profiles.json',
  nameEnding: '-debug-profiles',
  component: 'debug-profiles',
} as const;

export function attachesToProcess(name: unknown): name is 'dlv' | 'gdb' {
  return name === 'dlv' || name === 'gdb';
}

function checkProfile(path: FieldPath, profile: unknown): Problem[] {
  const debuggers = Object.keys(defaultPorts);
  const name = String(valueAt(profile, ['debugger']) ?? path.at(-1));
  const needless = satisfying(() => false, `${name} is reached by port and gets no container; leave this out`);
  const isByPort = debuggers.includes(name) && !attachesToProcess(name);
  const problems = objectOf({
    debugger: oneOf(...debuggers),
    image: isByPort ? needless : checkImage,
    sameUser: isByPort ? needless : flag,
    port: wholeNumber(1, 65535),
    sourceRoot: matching(/./s, "use a path, such as '/app'"),
  })(path, profile);
  if (!isRecord(profile) || profile.debugger !== undefined || debuggers.includes(name)) return problems;
  return [...problems, { path: [...path, 'debugger'], message: `name the debugger, one of ${debuggers.join(', ')}` }];
}

export const checkProfiles = mapOf(anything, checkProfile);

/** One profile for each debugger, then the given ones, with defaults filled in. They must have passed the check. */
export function resolveProfiles(given: Readonly<Record<string, DebugProfile | undefined>> = {}): ResolvedProfiles {
  const names = new Set([...Object.keys(defaultPorts), ...Object.keys(given).filter((name) => given[name])]);
  return Object.fromEntries(
    [...names].map((name) => {
      const { debugger: debuggerName = name as DebuggerName, port, ...rest } = own(given, name) ?? {};
      return [name, { debugger: debuggerName, port: port ?? defaultPorts[debuggerName], ...rest }];
    }),
  );
}
