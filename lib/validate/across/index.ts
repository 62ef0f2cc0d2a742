import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import type { Reporter } from '../report';

/** Warnings about objects that the server accepts one by one, but that do not fit together. */
export function checkAcrossObjects(
  objects: readonly KubernetesObject[],
  reporterFor: (index: number) => Reporter,
): void {
  const seen = new Set<string>();
  objects.forEach((object, index) => {
    const identity = identityOf(object);
    if (seen.has(identity)) {
      reporterFor(index).warning({
        rule: 'duplicate-object',
        path: ['metadata', 'name'],
        message: 'is also the name of an earlier object, which this one overwrites',
        fix: 'rename or remove one of them',
      });
    }
    seen.add(identity);
  });
}
