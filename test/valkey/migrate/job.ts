import { execFile, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { migrationScripts } from '../../../lib/valkey/migrate/scripts';
import { temporaryFolder } from '../../support/temporary';
import { type Env, imagePath, password, until } from '../backup/local';
import type { Store } from './servers';

const running = new Set<() => void>();
afterEach(() => running.forEach((kill) => kill()));

const paths: Partial<Record<Shell, string>> = {};
let scripts: string | undefined;

export type Shell = 'dash' | 'busybox';

/** Runs the scripts as the ConfigMap has them. `result` is the termination message. */
export function startMove(source: Store, target: Store, more: Env = {}, shell: Shell = 'dash') {
  const folder = (scripts ??= temporaryFolder(migrationScripts()));
  const work = temporaryFolder({ result: '' });
  const env = {
    ...{
      PATH: (paths[shell] ??= imagePath(shell)),
      WORK_DIR: work,
      RESULT_FILE: join(work, 'result'),
      POLL_SECONDS: '0.1',
    },
    ...{ EXISTING: 'refuse', UNMOVABLE: 'refuse', FOLLOW: 'false', SHARDED: String(target.isSharded) },
    ...{ VALKEY_HOST: '127.0.0.1', VALKEY_PORT: String(target.port), VALKEYCLI_AUTH: password },
    ...{ SOURCE_HOST: '127.0.0.1', SOURCE_PORT: String(source.port), SOURCE_PASSWORD: password },
    ...more,
  };
  // A group of its own, so that all its processes can end together as a pod's do.
  const child = spawn('sh', [join(folder, 'migrate.sh')], { env, detached: true });
  const kill = () => {
    if (!running.delete(kill)) return;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // None is left.
    }
  };
  running.add(kill);
  child.on('exit', kill);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const closed = new Promise<number | null>((resolve) => child.on('close', resolve));

  async function ends(expectedCode: number | null = 0) {
    const code = await closed;
    if (code !== expectedCode) throw new Error(`the move exited with ${code}:\n${output}`);
    expect(output).not.toContain(password);
    return readFileSync(join(work, 'result'), 'utf8').trim();
  }

  async function prints(text: string) {
    await until(() => output.includes(text) || !running.has(kill));
    if (!output.includes(text)) throw new Error(`the move ended without printing '${text}':\n${output}`);
  }

  /** What the runner does after the approval. */
  async function finish() {
    while (running.has(kill)) {
      const outcome = await new Promise<string>((resolve) =>
        execFile('sh', [join(folder, 'finish.sh')], { env }, (error, stdout) => resolve(error ? '' : stdout)),
      );
      if (outcome) return outcome.trim();
    }
    throw new Error(`the move ended before its cut-over:\n${output}`);
  }

  return { ends, prints, finish, kill, output: () => output };
}

export const move = (...args: Parameters<typeof startMove>) => startMove(...args).ends();
export const refusal = (...args: Parameters<typeof startMove>) => startMove(...args).ends(1);
