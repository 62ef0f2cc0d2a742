import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { Cost } from './compare';

/** Runs a program from start to exit, with its output in the file `stdout` of the folder. It must succeed. */
export function measure(folder: string, program: string, args: readonly string[]): Cost {
  const output = openSync(join(folder, 'stdout'), 'w');
  const start = performance.now();
  const result = spawnSync(program, args, { stdio: ['ignore', output, 'pipe', 'pipe'], maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  if (result.status !== 0)
    throw new Error(`${program} failed: ${result.error?.message ?? `exit ${result.status}\n${result.stderr}`}`);
  return { seconds, megabytes: Number(result.output[3]) / 1024 };
}

/** The same for a Node program, which also tells its peak memory. */
export function measureNode(folder: string, script: string, args: readonly string[]): Cost {
  const reporter = join(__dirname, 'programs/report-memory.js');
  return measure(folder, process.execPath, ['--require', reporter, script, ...args]);
}
