import { formatPath, valueAt } from '../kubernetes/field-path';
import { groupOf, type KubernetesObject } from '../kubernetes/object';
import { parseQuantity } from '../kubernetes/quantity';
import { fieldChanges } from './field-changes';
import { tryImageVersion } from './image-version';
import type { FieldChange } from './model';

// The resources of redis-operator v0.26.0. Their CRDs have no rules for updates, so the server takes any change.

const recreateAnnotation = 'redis.opstreelabs.in/recreate-statefulset';

const isRedis = (object: KubernetesObject): boolean => groupOf(object.apiVersion) === 'redis.redis.opstreelabs.in';

function hasDataVolume(object: KubernetesObject): boolean {
  const isOn = object.kind !== 'RedisCluster' || valueAt(object, ['spec', 'persistenceEnabled']) === true;
  return isOn && valueAt(object, ['spec', 'storage']) != null;
}

/** Redis 7.0, 7.2 and 7.4 each began to write data files that the releases before cannot read. */
function tryFileFormat(image: unknown): number | undefined {
  const { major, minor = Infinity } = tryImageVersion(image, /^redis$/) ?? {};
  if (major === undefined) return undefined;
  return major > 7 ? 12 : major < 7 ? 9 : minor >= 4 ? 12 : minor >= 2 ? 11 : 10;
}

export function redisRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  if (!isRedis(after) || !hasDataVolume(before)) return [];
  const [oldImage, image] = [before, after].map((each) => valueAt(each, ['spec', 'kubernetesConfig', 'image']));
  const [old, now] = [oldImage, image].map(tryFileFormat);
  return old && now && now < old
    ? [`${String(image)} cannot read the data files of ${String(oldImage)}; move the data to a new store instead`]
    : [];
}

/** A follower with TLS or a password cannot copy a leader without, nor the reverse. */
export function redisLosses(before: KubernetesObject, after: KubernetesObject): string[] {
  if (!isRedis(after) || after.kind === 'RedisSentinel' || hasDataVolume(before)) return [];
  return [['TLS'], ['kubernetesConfig', 'redisSecret']]
    .map((path) => ['spec', ...path])
    .filter((path) => !valueAt(before, path) !== !valueAt(after, path))
    .map(
      (path) =>
        `it has no volume, and after the change of ${formatPath(path)} new pods cannot copy the keys of old ones`,
    );
}

function whyIgnored({ path, before, after }: FieldChange, recreates: boolean): string | undefined {
  const field = formatPath(path);
  const policy = `the operator keeps the StatefulSet's, unless the annotation ${recreateAnnotation} is 'true'`;
  if (field === 'spec.podManagementPolicy')
    return recreates || ![before, after].includes('Parallel') ? undefined : policy;
  if (field === 'spec.storage.volumeClaimTemplate.spec.resources.requests.storage')
    return (parseQuantity(after) ?? 0n) < (parseQuantity(before) ?? 0n) ? 'a claim cannot shrink' : undefined;
  if (!/^spec\.storage\.(volumeClaimTemplate|nodeConfVolumeClaimTemplate)(\.spec|$)/.test(field)) return undefined;
  return 'the claims stay as they were made; move the data to a new store instead';
}

/** The changes that the operator passes over. */
export function ignoredByRedisOperator(before: KubernetesObject, after: KubernetesObject): string[] {
  if (!isRedis(after)) return [];
  const recreates = after.metadata?.annotations?.[recreateAnnotation] === 'true';
  const claimsOf = (object: KubernetesObject): Record<string, boolean> => ({
    'the data volume': hasDataVolume(object),
    'spec.storage.nodeConfVolume': valueAt(object, ['spec', 'storage', 'nodeConfVolume']) === true,
  });
  const switched = recreates ? [] : fieldChanges(claimsOf(before), claimsOf(after));
  return [
    ...switched.map(
      ({ path, after: isOn }) =>
        `turning ${path.join('')} ${isOn ? 'on' : 'off'} does not take effect: the StatefulSet keeps its volumeClaimTemplates, unless the annotation ${recreateAnnotation} is 'true'`,
    ),
    ...fieldChanges(before.spec, after.spec, ['spec']).flatMap((change) => {
      const reason = whyIgnored(change, recreates);
      return reason ? [`the change of ${formatPath(change.path)} has no effect: ${reason}`] : [];
    }),
  ];
}
