import { spawnSync } from 'node:child_process';

export const helmLimits = '120 s or 512 MiB';

/** What Helm printed, or why it did not. A `reason` is Helm's own on one line, or the system's code. */
export type HelmResult =
  | { readonly stdout: string; readonly failure?: undefined }
  | { readonly failure: 'limit' | 'cannot-run' | 'refused'; readonly reason: string };

export function runHelm(program: string, args: readonly string[], input = ''): HelmResult {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    input,
    encoding: 'utf8',
    maxBuffer: 512 * 1024 * 1024,
    timeout: 120_000,
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  if (code === 'ETIMEDOUT' || code === 'ENOBUFS') return { failure: 'limit', reason: code };
  // A Helm that stops before it has read its input says why.
  if (error && code !== 'EPIPE') return { failure: 'cannot-run', reason: code };
  if (status === 0) return { stdout };
  return { failure: 'refused', reason: stderr.split('\nUse --debug')[0]?.replace(/\s+/g, ' ').trim() ?? '' };
}
