import { createInterface } from 'node:readline';

export function confirm(question = 'Run it?'): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    lines.on('close', () => resolve(false)).on('SIGINT', () => lines.close());
    lines.question(`${question} [y/N] `, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      lines.close();
    });
  });
}

/** Aborts on Ctrl-C. npm and npx pass it on, so it may arrive twice; a second one must not cut the last save short. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    if (!controller.signal.aborted) setTimeout(() => process.exit(1), 30_000).unref();
    controller.abort(new Error('the plan is interrupted; run it again to resume it'));
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  // A reader that has gone, as after `| head`, is no reason to leave a plan half done.
  process.stdout.on('error', () => {});
  return controller.signal;
}
