import { formatPath, valueAt } from '../kubernetes/field-path';
import { equalJson, isRecord, own } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import { isBuiltInNamespaced } from '../kubernetes/scope';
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
const storageFields = ['persistence', 'storage'];
const dataFields = [...shardFields, ...storageFields];
const podFields =
  /^(image(Name)?|(init)?containers?|sidecars|resources|env|config|\w*(probe|securityContext|exporter)|affinity|tolerations|nodeSelector|scheduling|tls|(pod)?template|terminationGracePeriodSeconds)$/i;

const rollingKinds = new Set(['apps/Deployment', 'apps/StatefulSet', 'apps/DaemonSet']);

const isCustom = (object: KubernetesObject): boolean => isBuiltInNamespaced(object) === undefined;

/** What is at stake when an object leaves the output. */
export function lossesOfRemoval(object: KubernetesObject): string[] {
  const shard = object.metadata?.labels?.['opsynth.dev/shard'];
  if (object.kind === 'StatefulSet' && shard !== undefined)
    return [`shard ${shard} is removed; delete it only after it has handed over its slots`];
  const holdsData = isCustom(object) && dataFields.some((field) => valueAt(object, ['spec', field]) !== undefined);
  const loss = holdsData ? 'its operator may delete its data' : own(lossByKind, groupKindOf(object));
  return loss === undefined ? [] : [loss];
}

/** Shards and pods with data that a change takes away. */
export function lossesOfChange(before: KubernetesObject, after: KubernetesObject): string[] {
  if (groupKindOf(after) === 'apps/StatefulSet') {
    const [old, now] = [before, after].map((each) => Number(valueAt(each, ['spec', 'replicas']) ?? 1)) as [
      number,
      number,
    ];
    const deletesClaims = valueAt(after, ['spec', 'persistentVolumeClaimRetentionPolicy', 'whenScaled']) === 'Delete';
    return now < old && deletesClaims ? [`scaling from ${old} to ${now} deletes the claims of the pods that go`] : [];
  }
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
      .filter(
        (change) =>
          change.path.some((part) => podFields.test(String(part))) || holdsPodField(change.before ?? change.after),
      )
      .map(({ path }) => formatPath(path.slice(0, 2)));
    return paths.length > 0
      ? [`its operator is likely to restart its pods for the change of ${[...new Set(paths)].join(', ')}`]
      : [];
  }
  const rolls =
    rollingKinds.has(groupKindOf(after)) && valueAt(after, ['spec', 'updateStrategy', 'type']) !== 'OnDelete';
  const isSame = equalJson(valueAt(before, ['spec', 'template']), valueAt(after, ['spec', 'template']));
  if (!rolls || isSame || valueAt(after, ['spec', 'replicas']) === 0) return [];
  return [
    valueAt(after, ['spec', 'strategy', 'type']) === 'Recreate' ? 'its pods restart all at once' : 'its pods restart',
  ];
}
