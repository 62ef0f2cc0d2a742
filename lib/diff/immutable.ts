import { isCrd } from '../kubernetes/crd';
import { formatPath, valueAt } from '../kubernetes/field-path';
import { equalJson, own } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import { parseQuantity } from '../kubernetes/quantity';
import { type KubernetesVersion, minorOf } from '../kubernetes/versions';
import { fieldChanges } from './field-changes';

/** One update, with both objects in their canonical form. */
interface Update {
  readonly before: KubernetesObject;
  readonly after: KubernetesObject;
  readonly minor: number;
  /** The old and the new value at a dotted path. */
  readonly at: (path: string) => [before: unknown, after: unknown];
}

/** Gives the reasons for which the server refuses an update. */
type UpdateRule = (update: Update) => string[];

const remake = 'delete the object and make it anew, or give it a new name';

function fixed(...paths: string[]): UpdateRule {
  return ({ at }) => paths.filter((path) => !equalJson(...at(path))).map((path) => `${path} cannot change; ${remake}`);
}

/** The keys of `spec` that differ, apart from those that may. */
function changedSpecPaths({ at }: Update, mutable: readonly string[]): string[] {
  const [before = {}, after = {}] = at('spec');
  const keys = new Set(fieldChanges(before, after).map(({ path }) => String(path[0])));
  return [...keys].filter((key) => !mutable.includes(key)).map((key) => `spec.${key}`);
}

const statefulSet: UpdateRule = (update) => {
  const mutable = [
    'replicas',
    'ordinals',
    'template',
    'updateStrategy',
    'persistentVolumeClaimRetentionPolicy',
    'minReadySeconds',
  ];
  return changedSpecPaths(update, update.minor >= 31 ? [...mutable, 'revisionHistoryLimit'] : mutable).map(
    (path) =>
      `${path} cannot change; delete the StatefulSet with --cascade=orphan first, which keeps its pods and claims`,
  );
};

const schedulingFields =
  /^(metadata(\.(labels|annotations)|$)|spec\.(nodeSelector|tolerations|schedulingGates|affinity(\.nodeAffinity|$)))/;

const job: UpdateRule = (update) => {
  const { at } = update;
  const [oldCount, count] = [0, 1].map(
    (side) => at('spec.completions')[side] ?? (at('spec.parallelism')[side] === undefined ? 1 : undefined),
  );
  const isElastic = at('spec.completionMode')[1] === 'Indexed' && count === (at('spec.parallelism')[1] ?? 1);
  const isSuspended = at('spec.suspend')[0] === true;
  const changes = fieldChanges(...at('spec.template')).filter(
    ({ path }) => !isSuspended || !schedulingFields.test(formatPath(path)),
  );
  return [
    ...(changes.length > 0
      ? [
          "a Job's spec.template cannot change; the plan runner and the Argo CD and Flux folders replace the Job, and kubectl does not",
        ]
      : []),
    ...(oldCount === count || isElastic ? [] : [`spec.completions cannot change; ${remake}`]),
    ...fixed(
      'spec.selector',
      'spec.completionMode',
      'spec.podFailurePolicy',
      'spec.backoffLimitPerIndex',
      'spec.managedBy',
      'spec.successPolicy',
    )(update),
  ];
};

const pod: UpdateRule = ({ at }) =>
  fieldChanges(...at('spec'), ['spec'])
    .filter(({ path, before }) => {
      const [, key, , field] = path;
      if (key === 'containers' || key === 'initContainers') return field !== 'image';
      if (key === 'tolerations') return before !== undefined && field !== 'tolerationSeconds';
      return key !== 'activeDeadlineSeconds' && key !== 'schedulingGates';
    })
    .map(({ path }) => `${formatPath(path)} of a Pod cannot change; ${remake}`);

const service: UpdateRule = (update) => {
  const types = update.at('spec.type');
  if (types.includes('ExternalName')) return [];
  // The server keeps the address and the family that a Service has when an update leaves them out.
  const [oldAddress, address = oldAddress] = update.at('spec.clusterIP');
  const [oldFamily, family] = update.at('spec.ipFamilies').map((families) => valueAt(families, [0]));
  const staysHeadless = address === 'None' && types[1] !== undefined;
  return [
    ...(oldAddress !== address || staysHeadless ? [`spec.clusterIP cannot change; ${remake}`] : []),
    ...(oldFamily && family && oldFamily !== family && address !== 'None'
      ? [`the first of spec.ipFamilies cannot change; ${remake}`]
      : []),
    ...(types.every((type) => type === 'LoadBalancer') ? fixed('spec.loadBalancerClass')(update) : []),
  ];
};

const claim: UpdateRule = (update) => {
  const [oldSize = 0n, size = 0n] = update.at('spec.resources.requests.storage').map(parseQuantity);
  const mutable = [
    'resources',
    'volumeAttributesClassName',
    ...(update.at('spec.volumeName')[0] === undefined ? ['volumeName'] : []),
  ];
  return [
    ...(size < oldSize ? ['a claim cannot shrink; copy its data to a new one'] : []),
    ...changedSpecPaths(update, mutable).map((path) => `${path} cannot change; copy the data to a new claim`),
  ];
};

const volume: UpdateRule = (update) => {
  const mutable = [
    'accessModes',
    'capacity',
    'claimRef',
    'mountOptions',
    'persistentVolumeReclaimPolicy',
    'storageClassName',
    'volumeAttributesClassName',
  ];
  return fixed(...changedSpecPaths(update, update.at('spec.nodeAffinity')[0] ? mutable : [...mutable, 'nodeAffinity']))(
    update,
  );
};

const sealed: UpdateRule = (update) =>
  update.before.immutable === true ? fixed('immutable', 'data', 'binaryData')(update) : [];

const crd: UpdateRule = (update) => {
  const [before, after] = [update.before, update.after].map((each) =>
    isCrd(each) && Array.isArray(each.spec.versions) ? each.spec.versions : [],
  );
  const stored = before?.find((version) => version.storage)?.name;
  const isDropped = stored !== undefined && !after?.some(({ name }) => name === stored);
  return [
    ...fixed('spec.scope', 'spec.names.kind')(update),
    ...(isDropped
      ? [
          `resources are stored as ${stored}; keep that version until they are migrated and it has left status.storedVersions`,
        ]
      : []),
  ];
};

const rules: Readonly<Record<string, UpdateRule>> = {
  '/ConfigMap': sealed,
  '/PersistentVolume': volume,
  '/PersistentVolumeClaim': claim,
  '/Pod': pod,
  '/ResourceQuota': fixed('spec.scopes'),
  '/Secret': (update) => [...fixed('type')(update), ...sealed(update)],
  '/Service': service,
  'apiextensions.k8s.io/CustomResourceDefinition': crd,
  'apps/ControllerRevision': fixed('data'),
  'apps/DaemonSet': fixed('spec.selector'),
  'apps/Deployment': fixed('spec.selector'),
  'apps/ReplicaSet': fixed('spec.selector'),
  'apps/StatefulSet': statefulSet,
  'batch/Job': job,
  'discovery.k8s.io/EndpointSlice': fixed('addressType'),
  'networking.k8s.io/IngressClass': fixed('spec.controller'),
  'node.k8s.io/RuntimeClass': fixed('handler'),
  'rbac.authorization.k8s.io/ClusterRoleBinding': fixed('roleRef'),
  'rbac.authorization.k8s.io/RoleBinding': fixed('roleRef'),
  'resource.k8s.io/ResourceClaim': fixed('spec'),
  'resource.k8s.io/ResourceClaimTemplate': fixed('spec'),
  'scheduling.k8s.io/PriorityClass': fixed('value', 'preemptionPolicy'),
  'storage.k8s.io/CSIDriver': fixed('spec.attachRequired', 'spec.volumeLifecycleModes'),
  'storage.k8s.io/CSIStorageCapacity': fixed('storageClassName', 'nodeTopology'),
  'storage.k8s.io/StorageClass': fixed('provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'),
  'storage.k8s.io/VolumeAttributesClass': fixed('driverName', 'parameters'),
};

/** Why the server would refuse to change a built-in object from one canonical form to another. */
export function refusalsOf(before: KubernetesObject, after: KubernetesObject, version: KubernetesVersion): string[] {
  const at = (path: string): [unknown, unknown] => [valueAt(before, path.split('.')), valueAt(after, path.split('.'))];
  return own(rules, groupKindOf(after))?.({ before, after, minor: minorOf(version), at }) ?? [];
}
