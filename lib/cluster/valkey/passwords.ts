import { createHash } from 'node:crypto';
import { valueAt } from '../../kubernetes/field-path';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Pod, SecretProjection } from '../../kubernetes/types';
import { linesOf } from './ask-pod';

/** Where the files in a pod's /secrets come from. */
export function passwordSourcesOf({ spec }: Pod): SecretProjection[] {
  const sources = spec?.volumes?.find(({ name }) => name === 'secrets')?.projected?.sources ?? [];
  return sources.flatMap(({ secret }) => secret ?? []);
}

/** Whether `taken`, the pod's lines of sha256sum, are those of the Secrets as they are now. */
export function hasPasswords(
  pod: Pod,
  taken: string,
  secrets: ReadonlyMap<unknown, KubernetesObject | undefined>,
): boolean {
  const wanted = passwordSourcesOf(pod).flatMap(({ name, items = [] }) =>
    items.flatMap(({ key, path }) => {
      const value = valueAt(secrets.get(name), ['data', key]);
      if (typeof value !== 'string') return [];
      return `${createHash('sha256').update(Buffer.from(value, 'base64')).digest('hex')}  /secrets/${path}`;
    }),
  );
  return wanted.sort().join() === linesOf(taken).sort().join();
}
