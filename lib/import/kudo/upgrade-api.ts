import { valueAt } from '../../kubernetes/field-path';
import { copyJson, isRecord, type JsonRecord, own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { tryFindRemovedApi } from '../../validate/schema/removed-apis';
import { upgradeCrd } from './upgrade-crd';

/** The fields that change, or why a person has to decide. Where a default changed, the old one is written out. */
type Upgrade = (object: KubernetesObject, spec: JsonRecord) => JsonRecord | string;

const same: Upgrade = () => ({});

function mapRecords(list: unknown, change: (item: JsonRecord) => JsonRecord): unknown {
  return Array.isArray(list) ? list.map((item: unknown) => (isRecord(item) ? change(item) : item)) : list;
}

const workload: Upgrade = ({ apiVersion, kind }, { rollbackTo, templateGeneration, ...spec }) => {
  const selector = spec.selector ?? { matchLabels: valueAt(spec, ['template', 'metadata', 'labels']) };
  const wasOnDelete = ['apps/v1beta1 StatefulSet', 'extensions/v1beta1 DaemonSet'].includes(`${apiVersion} ${kind}`);
  return { spec: { ...(wasOnDelete && { updateStrategy: { type: 'OnDelete' } }), ...spec, selector } };
};

const disruptionBudget: Upgrade = (_, { selector, ...spec }) => {
  const parts = Object.values(isRecord(selector) ? selector : {});
  // An empty selector picked no pod, and now picks all. An absent one still picks none.
  return parts.some((part) => Object.keys(part ?? {}).length > 0) ? {} : { spec };
};

function upgradeBackend(backend: unknown): unknown {
  if (!isRecord(backend) || backend.serviceName === undefined) return backend;
  const { serviceName: name, servicePort: port } = backend;
  return { service: { name, port: typeof port === 'number' ? { number: port } : { name: port } } };
}

const ingress: Upgrade = (_, { backend, ...spec }) => {
  const rules = mapRecords(spec.rules, (rule) => {
    const paths = mapRecords(valueAt(rule, ['http', 'paths']), (path) => ({
      pathType: 'ImplementationSpecific',
      ...path,
      backend: upgradeBackend(path.backend),
    }));
    return paths ? { ...rule, http: { paths } } : rule;
  });
  return { spec: { ...spec, defaultBackend: upgradeBackend(backend), rules } };
};

const webhooks: Upgrade = (object) => {
  const isDeclared = (hook: unknown): boolean => /^None(OnDryRun)?$/.test(String(valueAt(hook, ['sideEffects'])));
  if (Array.isArray(object.webhooks) && !object.webhooks.every(isDeclared)) {
    return 'only its author can say whether each webhook has side effects';
  }
  const defaults = {
    admissionReviewVersions: ['v1beta1'],
    failurePolicy: 'Ignore',
    matchPolicy: 'Exact',
    timeoutSeconds: 30,
  };
  return { webhooks: mapRecords(object.webhooks, (hook) => ({ ...defaults, ...hook })) };
};

const autoscaler: Upgrade = ({ apiVersion }, spec) => {
  if (apiVersion.endsWith('beta2')) return {};
  const metrics = Array.isArray(spec.metrics) ? spec.metrics : [];
  if (metrics.some((metric) => valueAt(metric, ['type']) !== 'Resource'))
    return 'its custom metrics have another form now';
  const upgraded = mapRecords(spec.metrics, ({ type, resource }) => {
    const {
      name,
      targetAverageUtilization: averageUtilization,
      targetAverageValue: averageValue,
    } = isRecord(resource) ? resource : ({} as JsonRecord);
    const target = {
      type: averageValue === undefined ? 'Utilization' : 'AverageValue',
      averageUtilization,
      averageValue,
    };
    return { type, resource: { name, target } };
  });
  return { spec: { ...spec, metrics: upgraded } };
};

const rows: readonly (readonly [apiVersion: string, kinds: string, Upgrade])[] = [
  ['apps/v1', 'Deployment DaemonSet ReplicaSet StatefulSet', workload],
  ['batch/v1', 'CronJob', same],
  ['policy/v1', 'PodDisruptionBudget', disruptionBudget],
  ['autoscaling/v2', 'HorizontalPodAutoscaler', autoscaler],
  ['networking.k8s.io/v1', 'Ingress', ingress],
  ['networking.k8s.io/v1', 'NetworkPolicy IngressClass', same],
  ['rbac.authorization.k8s.io/v1', 'Role RoleBinding ClusterRole ClusterRoleBinding', same],
  ['scheduling.k8s.io/v1', 'PriorityClass', same],
  ['storage.k8s.io/v1', 'StorageClass CSIDriver CSINode VolumeAttachment CSIStorageCapacity', same],
  ['coordination.k8s.io/v1', 'Lease', same],
  ['node.k8s.io/v1', 'RuntimeClass', same],
  ['apiregistration.k8s.io/v1', 'APIService', same],
  ['admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration ValidatingWebhookConfiguration', webhooks],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition', upgradeCrd],
];

const upgrades = Object.fromEntries(
  rows.flatMap(([apiVersion, kinds, upgrade]) =>
    kinds.split(' ').map((kind) => [kind, { apiVersion, upgrade }] as const),
  ),
);

/** For an object of a removed API: its current form if that is mechanical, and a message either way. */
export function upgradeApi(object: KubernetesObject): { upgraded?: KubernetesObject; message: string } | undefined {
  const removed = tryFindRemovedApi(object.apiVersion, object.kind);
  if (!removed) return undefined;
  const fact = `${object.kind} ${object.metadata?.name} uses ${object.apiVersion}, which Kubernetes ${removed.removedIn} removed`;
  const { apiVersion, upgrade } = own(upgrades, object.kind) ?? {};
  const changes =
    upgrade?.(object, isRecord(object.spec) ? object.spec : {}) ?? 'nothing takes its place field for field';
  if (typeof changes === 'string' || !apiVersion)
    return { message: `${fact}, and ${changes as string}; ${removed.fix}` };
  return {
    upgraded: copyJson({ ...object, ...changes, apiVersion }),
    message: `${fact}; it is written as ${apiVersion}`,
  };
}
