import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Client from 'iovalkey';

const lastLine = 'opsynth-stops-here';

/** Why the program refuses a line of its configuration file; undefined if it reads on. It never starts to listen. */
export function complaintAbout(program: string, line: string): string | undefined {
  const { stderr } = spawnSync(program, ['-'], { input: `${line}\n${lastLine}\n`, encoding: 'utf8', cwd: tmpdir() });
  if (!stderr.includes('FATAL CONFIG FILE ERROR')) throw new Error(`${program} did not stop at '${line}': ${stderr}`);
  return stderr.includes(lastLine) ? undefined : stderr.trim().split('\n').at(-1);
}

/** Runs the program on a Unix socket for as long as `use` takes. Undefined if it does not start. */
async function whileRunning<T>(
  program: string,
  flags: readonly string[],
  use: (socket: string) => Promise<T>,
): Promise<T | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'opsynth-store-'));
  const socket = join(folder, 'socket');
  const local = ['--port', '0', '--bind', '127.0.0.1', '--unixsocket', socket, '--save', '', '--loglevel', 'notice'];
  const server = spawn(program, [...flags, ...local], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const ready = new Promise<boolean>((resolve) => {
    server.stdout.on('data', (text) => /ready to accept/i.test(String(text)) && resolve(true));
    void exited.then(() => resolve(false));
  });
  try {
    return (await ready) ? await use(socket) : undefined;
  } finally {
    server.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true });
  }
}

export async function startsWith(program: string, flags: readonly string[]): Promise<boolean> {
  return (await whileRunning(program, flags, async () => true)) ?? false;
}

export async function withServer<T>(program: string, ask: (client: Client) => Promise<T>): Promise<T> {
  const answer = await whileRunning(program, [], (path) => {
    const client = new Client({ path, retryStrategy: () => null });
    return ask(client).finally(() => client.disconnect());
  });
  if (answer === undefined) throw new Error(`${program} did not start`);
  return answer;
}

/** The error that a command gets; undefined if it works. */
export function errorOf(client: Client, command: string, ...words: string[]): Promise<string | undefined> {
  return client.call(command, ...words).then(
    () => undefined,
    (error: Error) => error.message,
  );
}
