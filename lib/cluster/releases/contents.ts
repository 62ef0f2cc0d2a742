import { createHash } from 'node:crypto';
import { isRecord } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import type { SynthesizedFolder } from '../../output/synthesized-folder';
import type { PlanFile, StoredBundle } from '../../plan/plan-file';
import { isSecret } from '../plans/secrets';

/** What a revision holds: a synthesized folder without its Secrets' values. */
export interface Contents {
  readonly planFile: PlanFile;
  /** The desired state, in the order of the files. */
  readonly objects: readonly KubernetesObject[];
}

/** Replaces the values in a Secret. Any other object stays as it is. */
export function mapSecretValues(
  object: KubernetesObject,
  valueOf: (field: 'data' | 'stringData', key: string) => string,
): KubernetesObject {
  if (!isSecret(object)) return object;
  const mapped = (['data', 'stringData'] as const).flatMap((field) => {
    const values = object[field];
    return isRecord(values)
      ? [[field, Object.fromEntries(Object.keys(values).map((key) => [key, valueOf(field, key)]))]]
      : [];
  });
  return { ...object, ...(Object.fromEntries(mapped) as object) };
}

export function mapObjects(
  { planFile, objects }: Contents,
  map: (object: KubernetesObject) => KubernetesObject,
): Contents {
  const mapBundle = ({ onDemand, ...bundle }: StoredBundle): StoredBundle => ({
    ...bundle,
    onDemand: onDemand && Object.fromEntries(Object.entries(onDemand).map(([key, object]) => [key, map(object)])),
  });
  return { planFile: { ...planFile, bundles: planFile.bundles.map(mapBundle) }, objects: objects.map(map) };
}

// Not even a hash is kept, from which a weak password could be guessed.
function redacted(object: KubernetesObject): KubernetesObject {
  if (!isSecret(object)) return object;
  const { 'kubectl.kubernetes.io/last-applied-configuration': copy, ...annotations } =
    object.metadata?.annotations ?? {};
  return mapSecretValues(copy ? { ...object, metadata: { ...object.metadata, annotations } } : object, () => '');
}

export function contentsOf({ planFile, deployed }: SynthesizedFolder): Contents {
  return mapObjects({ planFile, objects: deployed.map(({ object }) => object) }, redacted);
}

/** Equal for two that put the same into a cluster, whichever charts and bundles their objects are in. */
export function digestOf({ planFile, objects }: Contents): string {
  const settings = planFile.bundles.flatMap(({ namespace, name, metadata, parameters }) =>
    (metadata?.version ?? parameters) ? [[namespace, name, metadata?.version, parameters]] : [],
  );
  const hash = createHash('sha256');
  for (const text of [...objects, ...settings].map((each) => JSON.stringify(each)).sort()) hash.update(text);
  return hash.digest('hex').slice(0, 32);
}
