import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeWith, setting } from './settings';

/** Tests that need a cluster. They never use the current context, only OPSYNTH_TEST_KUBECONFIG. */
export function describeOnCluster(title: string, body: () => void, otherSettings: string[] = []) {
  describeWith(['OPSYNTH_TEST_KUBECONFIG', ...otherSettings], title, body);
}

export function testKubeconfig() {
  return setting('OPSYNTH_TEST_KUBECONFIG');
}

export function tryKubectl(args: string[], input?: string) {
  const result = spawnSync('kubectl', ['--kubeconfig', testKubeconfig(), ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1e9,
  });
  if (result.error) throw result.error;
  return { ok: result.status === 0, stdout: result.stdout, stderr: result.stderr };
}

export function kubectl(args: string[], input?: string) {
  const { ok, stdout, stderr } = tryKubectl(args, input);
  if (!ok) throw new Error(`kubectl ${args.join(' ')} failed: ${stderr}`);
  return stdout;
}

/** Strict server-side apply, the standard that opsynth promises. */
export function apply(objects: readonly object[], flags: string[] = []) {
  // Not a List, which kubectl would check itself, and slowly.
  const stream = objects.map((object) => JSON.stringify(object)).join('\n');
  return kubectl(['apply', '--server-side', '--validate=strict', ...flags, '-f', '-'], stream);
}

export function get(...args: string[]) {
  return JSON.parse(kubectl(['get', ...args, '-o', 'json']));
}

/** Runs `check` until it stops throwing; after the time limit its last error is thrown. */
export async function eventually<T>(check: () => T | Promise<T>, seconds = 90): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(1000);
    }
  }
}
