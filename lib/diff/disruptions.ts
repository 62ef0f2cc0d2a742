import { formatPath, valueAt } from '../kubernetes/field-path';
import { equalJson, isRecord, own } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import { isCustom } from '../kubernetes/scope';
import { fieldChanges } from './field-changes';

const lossByKind: Readonly<Record<string, string>> = {
  '/Namespace': 'deleting it deletes everything in it',
  '/PersistentVolume': 'deleting it may delete its data',
  '/PersistentVolumeClaim': 'deleting it may delete its data',
  'apiextensions.k8s.io/CustomResourceDefinition': 'deleting it deletes every resource of its kind',
  'apps/StatefulSet': 'deleting it stops pods that hold data',
};

// Operators differ, so custom resources are judged by the names that their fields commonly have.
const shardFields = ['shards', 'clusterSize'];
const storageFields = ['persistence', 'persistenceEnabled', 'storage'];
const dataFields = [...shardFields, ...storageFields];
// The `resources` in these are a claim's.
const claimFields = /claimTemplates?$/i;
const podFields =
  /^(image(Name)?|(init)?containers?|sidecars|resources|env|config|\w*(probe|securityContext|exporter)|affinity|tolerations|nodeSelector|scheduling|tls|(pod)?template|terminationGracePeriodSeconds|imagePull\w+|priorityClassName|serviceAccountName|topologySpreadConstraints|host(Network|Port)|volumes|volumeMounts?|redisSecret|acl|additionalRedisConfig)$/i;

const rollingKinds = new Set(['apps/Deployment', 'apps/StatefulSet', 'apps/DaemonSet']);

/** Whether it has pods that a change of its template replaces. */
export function isRolling(object: KubernetesObject): boolean {
  const waits = valueAt(object, ['spec', 'updateStrategy', 'type']) === 'OnDelete';
  return rollingKinds.has(groupKindOf(object)) && !waits && valueAt(object, ['spec', 'replicas']) !== 0;
}

/** What is at stake when an object leaves the output. */
export function lossesOfRemoval(object: KubernetesObject): string[] {
  const shard = object.metadata?.labels?.['opsynth.dev/shard'];
  if (object.kind === 'StatefulSet' && shard !== undefined)
    return [`shard ${shard} is removed; delete it only after it has handed over its slots`];
  if (object.kind === 'StatefulSet' && object.metadata?.labels?.['app.kubernetes.io/name'] === 'valkey-sentinel')
    return ['without its Sentinels, nothing replaces a primary that fails'];
  const holdsData = isCustom(object) && dataFields.some((field) => valueAt(object, ['spec', field]) !== undefined);
  const loss = holdsData ? 'its operator may delete its data' : own(lossByKind, groupKindOf(object));
  return loss === undefined ? [] : [loss];
}

function lossesOfScaling(before: KubernetesObject, after: KubernetesObject): string[] {
  const [old = 1, now] = [before, after].map((each) => valueAt(each, ['spec', 'replicas']) as number | undefined);
  if (!((now ?? 1) < old)) return [];
  const deletesClaims = valueAt(after, ['spec', 'persistentVolumeClaimRetentionPolicy', 'whenScaled']) === 'Delete';
  return [
    ...(now === undefined
      ? [`without spec.replicas it falls from ${old} pods to 1, unless an autoscaler has set it since`]
      : []),
    ...(deletesClaims ? [`scaling from ${old} to ${now ?? 1} deletes the claims of the pods that go`] : []),
  ];
}

/** Shards and pods with data that a change takes away. */
export function lossesOfChange(before: KubernetesObject, after: KubernetesObject): string[] {
  if (['apps/Deployment', 'apps/StatefulSet'].includes(groupKindOf(after))) return lossesOfScaling(before, after);
  if (!isCustom(after)) return [];
  return fieldChanges(before.spec, after.spec, ['spec']).flatMap(({ path, before: old, after: now }) => {
    const field = String(path.at(-1));
    if (storageFields.includes(field) && old && !now)
      return [`${formatPath(path)} goes, so its pods may lose their data`];
    const hasFewerShards = shardFields.includes(field) && Number(now) < Number(old);
    return hasFewerShards
      ? [`${formatPath(path)} falls from ${String(old)} to ${String(now)}, which removes shards`]
      : [];
  });
}

/** Whether a part that is new or gone as a whole, such as `spec.redisLeader`, holds a field of the pods. */
function holdsPodField(value: unknown): boolean {
  return isRecord(value) && Object.entries(value).some(([key, inner]) => podFields.test(key) || holdsPodField(inner));
}

/** Why pods restart, from the canonical forms of an object. */
export function restartsOf(before: KubernetesObject, after: KubernetesObject): string[] {
  if (isCustom(after)) {
    const paths = fieldChanges(before.spec, after.spec, ['spec'])
      .filter(({ path }) => !path.some((part) => claimFields.test(String(part))))
      .filter(
        (change) =>
          change.path.some((part) => podFields.test(String(part))) || holdsPodField(change.before ?? change.after),
      )
      .map(({ path }) => formatPath(path.slice(0, 2)));
    return paths.length > 0
      ? [`its operator is likely to restart its pods for the change of ${[...new Set(paths)].join(', ')}`]
      : [];
  }
  const isSame = equalJson(valueAt(before, ['spec', 'template']), valueAt(after, ['spec', 'template']));
  if (!isRolling(after) || isSame) return [];
  return [
    valueAt(after, ['spec', 'strategy', 'type']) === 'Recreate' ? 'its pods restart all at once' : 'its pods restart',
  ];
}
