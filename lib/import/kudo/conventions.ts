import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord, own } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import type { Instance } from './render';

// What KUDO does to an object between rendering and applying it. These functions change the objects that they get.

function addTo(root: unknown, path: readonly string[], labels: JsonRecord): void {
  let map = root;
  for (const key of path) map = isRecord(map) ? (map[key] ??= {}) : undefined;
  if (isRecord(map)) Object.assign(map, labels);
}

/** Where kustomize, which the early KUDO ran, put the labels as well. */
function selectorPathOf(object: KubernetesObject): string[] | undefined {
  const kind = groupKindOf(object);
  if (kind === '/Service' || kind === '/ReplicationController') return ['spec', 'selector'];
  return kind.startsWith('apps/') || kind === 'policy/PodDisruptionBudget'
    ? ['spec', 'selector', 'matchLabels']
    : undefined;
}

/** Packages select pods on these, and a running StatefulSet's claim templates cannot lose them. */
export function addKudoLabels(object: KubernetesObject, { name, package: kudo }: Instance): void {
  const labels = { heritage: 'kudo', 'kudo.dev/operator': kudo.name, 'kudo.dev/instance': name };
  const claims = groupKindOf(object) === 'apps/StatefulSet' && valueAt(object, ['spec', 'volumeClaimTemplates']);
  for (const holder of [object, tryFindPodTemplate(object)?.template, ...(Array.isArray(claims) ? claims : [])]) {
    addTo(holder, ['metadata', 'labels'], labels);
  }
  const selector = kudo.layout === 'early' ? selectorPathOf(object) : undefined;
  if (selector && isRecord(valueAt(object, selector))) addTo(object, selector, labels);
}

const unprefixedKinds = ['CustomResourceDefinition', 'Namespace', 'APIService'];

// The kind that a field refers to, by the field's key and the key above it.
const referredKinds: Readonly<Record<string, string>> = {
  'configMap.name': 'ConfigMap',
  'configMapRef.name': 'ConfigMap',
  'configMapKeyRef.name': 'ConfigMap',
  'secret.name': 'Secret',
  'secret.secretName': 'Secret',
  'secretRef.name': 'Secret',
  'secretKeyRef.name': 'Secret',
  'imagePullSecrets.name': 'Secret',
  'tls.secretName': 'Secret',
  'persistentVolumeClaim.claimName': 'PersistentVolumeClaim',
  'spec.volumeName': 'PersistentVolume',
  'spec.serviceAccountName': 'ServiceAccount',
  'spec.serviceName': 'Service',
  'service.name': 'Service',
};

/** Calls `visit` for each field that names another object. */
export function forEachReference(
  value: unknown,
  visit: (kind: string, holder: JsonRecord, key: string) => void,
  path: FieldPath = [],
): void {
  if (Array.isArray(value)) value.forEach((item) => forEachReference(item, visit, path));
  if (!isRecord(value)) return;
  const parent = String(path.at(-1));
  for (const [key, child] of Object.entries(value)) {
    const saysKind = key === 'name' && ['roleRef', 'subjects', 'scaleTargetRef'].includes(parent);
    const kind = saysKind ? String(value.kind) : own(referredKinds, `${parent}.${key}`);
    if (kind !== undefined && typeof child === 'string') visit(kind, value, key);
    else forEachReference(child, visit, [key]);
  }
}

/** Puts the instance's name in front of each object's, and in front of each reference to one of them. */
export function prefixNames(objects: readonly KubernetesObject[], instance: string): void {
  const renamed = objects.filter(({ kind }) => !unprefixedKinds.includes(kind));
  const names = new Set(renamed.map(({ kind, metadata }) => `${kind}/${metadata?.name}`));
  for (const object of renamed) {
    forEachReference(object, (kind, holder, key) => {
      if (names.has(`${kind}/${String(holder[key])}`)) holder[key] = `${instance}-${String(holder[key])}`;
    });
    addTo(object, ['metadata'], { name: `${instance}-${object.metadata?.name}` });
  }
}
