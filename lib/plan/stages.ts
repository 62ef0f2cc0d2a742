import { groupKindOf, type KubernetesObject } from '../kubernetes/object';

/** The phases of a derived deploy plan, in order. Each is also a task that any plan of a bundle can name. */
export const stages = ['namespaces', 'crds', 'rbac', 'config', 'operators', 'resources'] as const;

export type Stage = (typeof stages)[number];

// Within a stage too, each kind comes before those that refer to it.
const earlyKinds: readonly (readonly [Stage, string])[] = [
  ['namespaces', '/Namespace'],
  ['crds', 'apiextensions.k8s.io/CustomResourceDefinition'],
  ['rbac', '/ServiceAccount'],
  ['rbac', 'rbac.authorization.k8s.io/ClusterRole'],
  ['rbac', 'rbac.authorization.k8s.io/Role'],
  ['rbac', 'rbac.authorization.k8s.io/ClusterRoleBinding'],
  ['rbac', 'rbac.authorization.k8s.io/RoleBinding'],
  ['config', 'scheduling.k8s.io/PriorityClass'],
  ['config', 'node.k8s.io/RuntimeClass'],
  ['config', 'networking.k8s.io/IngressClass'],
  ['config', 'storage.k8s.io/StorageClass'],
  ['config', '/ResourceQuota'],
  ['config', '/LimitRange'],
  ['config', 'networking.k8s.io/NetworkPolicy'],
  ['config', '/Secret'],
  ['config', '/ConfigMap'],
  ['config', '/PersistentVolume'],
  ['config', '/PersistentVolumeClaim'],
];

// Once these exist, the server calls a pod that may not be up yet.
const lastKinds = new Set([
  'admissionregistration.k8s.io/MutatingWebhookConfiguration',
  'admissionregistration.k8s.io/ValidatingWebhookConfiguration',
  'apiregistration.k8s.io/APIService',
]);

const early = new Map(earlyKinds.map(([stage, kind], order) => [kind, { stage, order }]));

/** The stage of a kind that workloads need in place; undefined for workloads and custom resources. */
export function earlyStageOf(object: KubernetesObject): Stage | undefined {
  return early.get(groupKindOf(object))?.stage;
}

export const isSentLast = (object: KubernetesObject): boolean => lastKinds.has(groupKindOf(object));

function orderOf(object: KubernetesObject): number {
  const kind = groupKindOf(object);
  // A pod gets variables only for the Services that exist when it starts.
  return early.get(kind)?.order ?? early.size + (kind === '/Service' ? 0 : lastKinds.has(kind) ? 2 : 1);
}

/** The objects of one step, in the order in which to send them. */
export function inApplyOrder<T extends { readonly object: KubernetesObject }>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, order: orderOf(item.object) }))
    .sort((left, right) => left.order - right.order)
    .map(({ item }) => item);
}
