import { createInterface } from 'node:readline';
import { WrongCall } from '../cluster/wrong-call';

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

/** Throws unless the user agrees, or has passed --yes. `purpose` ends the sentence "pass --yes to". */
export async function requireConsent(yes: boolean | undefined, purpose: string): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY)
    throw new WrongCall(`there is no terminal to ask on, so nothing was changed; pass --yes to ${purpose}`);
  if (!(await confirm())) throw new Error('not confirmed, so nothing was changed');
}

/** Aborts on Ctrl-C. npm and npx pass it on, so it may arrive twice; a second one must not cut the winding up short. */
export function stopSignal(graceSeconds: number, reason?: Error): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    if (!controller.signal.aborted) setTimeout(() => process.exit(1), graceSeconds * 1000).unref();
    controller.abort(reason);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  return controller.signal;
}

export function interruption(): AbortSignal {
  // A reader that has gone, as after `| head`, is no reason to leave a plan half done.
  process.stdout.on('error', () => {});
  return stopSignal(30, new Error('the plan is interrupted; run it again to resume it'));
}
