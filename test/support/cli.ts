import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { join } from 'node:path';

/** Node's arguments that start the command line from source. */
export const cliArguments = ['--require', require.resolve('tsx/cjs'), join(__dirname, '../../lib/cli/main.ts')];

export function opsynth(args: string[], options: Pick<SpawnSyncOptions, 'input' | 'cwd' | 'env'> = {}) {
  return spawnSync(process.execPath, [...cliArguments, ...args], { ...options, encoding: 'utf8', maxBuffer: 1e9 });
}
