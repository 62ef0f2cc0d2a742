import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { equalJson, isRecord } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import type { Container, EnvVar, StatefulSet } from '../kubernetes/types';
import { tryImageVersion } from './image-version';

// A Valkey store is known from its objects alone, whichever release of opsynth wrote them. All are in canonical form.

const nameLabel = 'app.kubernetes.io/name';
const instanceLabel = 'app.kubernetes.io/instance';
const scriptsAnnotation = 'opsynth.dev/scripts';
const moveData = 'move the data to a new store instead';

/** What matters about the pods of one StatefulSet. */
interface Servers {
  readonly image?: string;
  readonly tls: boolean;
  readonly persistence: boolean;
  /** Where the password comes from. */
  readonly auth?: EnvVar;
  readonly count: number;
  readonly isShard: boolean;
}

function findNamed<T>(list: unknown, name: string): T | undefined {
  return Array.isArray(list) ? list.find((each) => isRecord(each) && each.name === name) : undefined;
}

function tryServersOf(object: KubernetesObject): Servers | undefined {
  const { replicas = 1, template } = (object as StatefulSet).spec ?? {};
  const labels = template?.metadata?.labels;
  if (groupKindOf(object) !== 'apps/StatefulSet' || labels?.[nameLabel] !== 'valkey') return undefined;
  const server = findNamed<Container>(template?.spec?.containers, 'server');
  const variable = (name: string): EnvVar | undefined => findNamed(server?.env, name);
  if (!variable('VALKEY_TLS')) return undefined;
  return {
    image: server?.image,
    tls: variable('VALKEY_TLS')?.value === 'true',
    persistence: variable('VALKEY_CLAIM')?.value === 'true',
    auth: variable('VALKEYCLI_AUTH'),
    count: replicas,
    isShard: labels['opsynth.dev/shard'] !== undefined,
  };
}

/** Undefined unless both are a store's StatefulSet. */
function tryBoth(before: KubernetesObject, after: KubernetesObject): [Servers, Servers] | undefined {
  const [old, now] = [tryServersOf(before), tryServersOf(after)];
  return old && now && [old, now];
}

export const isValkeySet = (object: KubernetesObject): boolean => tryServersOf(object) !== undefined;

function downgradeRefusals(before: unknown, after: unknown): string[] {
  const [old, now] = [before, after].map((image) => tryImageVersion(image, /^valkey(-bundle)?$/)?.major);
  return old && now && now < old
    ? [
        `Valkey ${now} may be unable to read the volumes of Valkey ${old}, or to copy it; restore a backup into a new store`,
      ]
    : [];
}

function claimRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  const changes = (...path: FieldPath): boolean => {
    const [old, now] = [before, after].map((each) =>
      valueAt(each, ['spec', 'volumeClaimTemplates', 0, 'spec', ...path]),
    );
    return !equalJson(old, now);
  };
  return [
    ...(changes('resources') ? ['persistence.size'] : []),
    ...(changes('storageClassName') ? ['persistence.storageClassName'] : []),
  ].map((prop) => `a rollout cannot change ${prop}, since Kubernetes refuses other volumeClaimTemplates; ${moveData}`);
}

/** Which construct a store's own ConfigMap belongs to. Their StatefulSets have other names, so this alone changes. */
function tryConstructOf({ kind, metadata, data }: KubernetesObject): string | undefined {
  const { name, labels = {} } = metadata ?? {};
  if (kind !== 'ConfigMap' || labels[nameLabel] !== 'valkey' || name !== `${labels[instanceLabel]}-config`)
    return undefined;
  return valueAt(data, ['shards']) === undefined ? 'Valkey' : 'ValkeyCluster';
}

/** The changes that no rollout of a store can make: those of its claims, and those that split old pods from new. */
export function valkeyRefusals(
  before: KubernetesObject,
  after: KubernetesObject,
): { claims: string[]; pods: string[] } {
  if (groupKindOf(after) === 'valkey.io/ValkeyCluster' && valueAt(before, ['spec', 'persistence']))
    return {
      claims: [],
      pods: downgradeRefusals(valueAt(before, ['spec', 'image']), valueAt(after, ['spec', 'image'])),
    };
  const [was, is] = [before, after].map(tryConstructOf);
  if (was && is && was !== is)
    return {
      claims: [],
      pods: [`a rollout cannot turn a ${was} into a ${is}, since the new pods start empty; ${moveData}`],
    };
  const [old, now] = tryBoth(before, after) ?? [];
  if (!old || !now) return { claims: [], pods: [] };
  const turns = (prop: 'auth' | 'tls' | 'persistence', why: string): string[] =>
    !old[prop] === !now[prop]
      ? []
      : [`a rollout cannot turn ${prop} ${now[prop] ? 'on' : 'off'}, since ${why}; ${moveData}`];
  const hasPeers = old.count > 0 && (old.isShard || Math.max(old.count, now.count) > 1);
  const apart = 'old and new pods could not talk';
  return {
    claims:
      old.persistence && now.persistence
        ? claimRefusals(before, after)
        : turns('persistence', 'Kubernetes refuses other volumeClaimTemplates'),
    pods: [
      ...(hasPeers ? [...turns('auth', apart), ...turns('tls', apart)] : []),
      ...(old.persistence ? downgradeRefusals(old.image, now.image) : []),
    ],
  };
}

/** For pods that restart: the reasons that the changed fields do not make plain. */
export function valkeyRestarts(before: KubernetesObject, after: KubernetesObject): string[] {
  const [old, now] = tryBoth(before, after) ?? [];
  // The first release's servers had no such annotation.
  const [oldScripts, scripts] = [before, after].map((each) =>
    valueAt(each, ['spec', 'template', 'metadata', 'annotations', scriptsAnnotation]),
  );
  return [
    ...(oldScripts === scripts ? [] : ['its pods restart because this version of opsynth changed its scripts']),
    ...(old?.auth && now?.auth && !equalJson(old.auth, now.auth)
      ? ['its pods restart with another Secret or key for auth, and can talk only if that holds the same password']
      : []),
  ];
}

/** For pods that restart. */
export function valkeyRestartLosses(before: KubernetesObject, after: KubernetesObject): string[] {
  if (groupKindOf(after) === 'valkey.io/ValkeyCluster') {
    const [old, now] = [before, after].map((each) => valueAt(each, ['spec', 'networking', 'tls']));
    return !old !== !now && !valueAt(before, ['spec', 'persistence'])
      ? ['it has no volume, and after the change of spec.networking.tls new pods cannot copy the keys of old ones']
      : [];
  }
  const servers = tryServersOf(before);
  return servers?.count === 1 && !servers.persistence
    ? ['it has no replica and no volume, so the restart loses its keys']
    : [];
}

/** Whether a field is one of the scripts that opsynth gives a store's pods and Jobs. */
export function isOwnScript(object: KubernetesObject, [field, key]: FieldPath): boolean {
  const isOurs = object.kind === 'ConfigMap' && /^valkey(-backup)?$/.test(object.metadata?.labels?.[nameLabel] ?? '');
  return isOurs && field === 'data' && /\.(sh|awk|lua)$/.test(String(key));
}
