import { valueAt } from '../../../lib/kubernetes/field-path';
import type { JsonRecord } from '../../../lib/kubernetes/json';
import type { KubernetesVersion } from '../../../lib/kubernetes/versions';
import { validate } from '../../../lib/validate/validate';
import { samples } from './samples';

const loaded = new Map<KubernetesVersion, ReturnType<typeof samples>>();

/** A copy of a sample such as `Pod/volumes`, with fields such as `spec volumes 0 name` set, or removed by undefined. */
export function changed(sample: string, changes: JsonRecord = {}, version: KubernetesVersion = '1.34') {
  if (!loaded.has(version)) loaded.set(version, samples(version));
  const object = JSON.parse(
    JSON.stringify(loaded.get(version)?.find(({ kind, metadata }) => `${kind}/${metadata?.name}` === sample)),
  );
  for (const [field, value] of Object.entries(changes)) {
    const path = field.split(' ').map((part) => (/^\d+$/.test(part) ? Number(part) : part));
    (valueAt(object, path.slice(0, -1)) as JsonRecord)[path.at(-1) ?? ''] = value;
  }
  return JSON.parse(JSON.stringify(object));
}

/** The rule and field of each finding of one severity. */
export function found(severity: 'error' | 'warning', objects: object[], kubernetesVersion: KubernetesVersion = '1.34') {
  return validate(objects, { kubernetesVersion })
    .filter((finding) => finding.severity === severity)
    .map(({ rule, field }) => `${rule} ${field}`.trim());
}
