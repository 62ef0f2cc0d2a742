import type { KubernetesObject } from '../../kubernetes/object';

/** The object with more annotations; those given as undefined are left as they are. */
export function annotate(
  object: KubernetesObject,
  annotations: Readonly<Record<string, string | undefined>>,
): KubernetesObject {
  const added = Object.entries(annotations).filter((entry): entry is [string, string] => entry[1] !== undefined);
  if (added.length === 0) return object;
  return {
    ...object,
    metadata: { ...object.metadata, annotations: { ...object.metadata?.annotations, ...Object.fromEntries(added) } },
  };
}
