import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { equalJson, isRecord } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import { parseQuantity } from '../kubernetes/quantity';
import type { Container, EnvVar, StatefulSet } from '../kubernetes/types';
import { tryImageVersion } from './image-version';
import type { Danger } from './model';

// A Valkey store is known from its objects alone, whichever release of opsynth wrote them. All are in canonical form.

const nameLabel = 'app.kubernetes.io/name';
const instanceLabel = 'app.kubernetes.io/instance';
const scriptsAnnotation = 'opsynth.dev/scripts';
const moveData = 'move the data to a new store instead';
const apart = 'old and new pods could not talk';

/** What matters about the pods of one StatefulSet. */
interface Servers {
  readonly image?: string;
  readonly tls: boolean;
  readonly persistence: boolean;
  /** Where the password comes from. */
  readonly auth?: EnvVar;
  readonly isAuthOptional: boolean;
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
    isAuthOptional: variable('VALKEY_PASSWORD_OPTIONAL')?.value === 'true',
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

const claimField = (set: KubernetesObject, ...path: FieldPath): unknown =>
  valueAt(set, ['spec', 'volumeClaimTemplates', 0, 'spec', ...path]);

/** What a store's StatefulSet asks for in each claim. */
export const claimSizeOf = (set: KubernetesObject): unknown => claimField(set, 'resources', 'requests', 'storage');

function claimRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  const [old, now] = tryBoth(before, after) ?? [];
  if (!old || !now) return [];
  if (old.persistence !== now.persistence) {
    const why = 'since no replica would hold the keys meanwhile; deploy with replicas first';
    return Math.min(old.count, now.count) > 1
      ? []
      : [`a rollout cannot turn persistence ${now.persistence ? 'on' : 'off'}, ${why}`];
  }
  return equalJson(claimField(before, 'storageClassName'), claimField(after, 'storageClassName'))
    ? []
    : [`a rollout cannot change persistence.storageClassName, since a claim keeps its class; ${moveData}`];
}

/** The server refuses these, but a StatefulSet that is made anew around its running pods can have them. */
export type ClaimChange = 'grow' | 'shrink' | 'add' | 'drop';

export function tryClaimChange(before: KubernetesObject, after: KubernetesObject): ClaimChange | undefined {
  const [old, now] = tryBoth(before, after) ?? [];
  if (!old || !now || claimRefusals(before, after).length > 0) return undefined;
  if (old.persistence !== now.persistence) return now.persistence ? 'add' : 'drop';
  const [oldSize = 0n, size = 0n] = [before, after].map(claimSizeOf).map(parseQuantity);
  if (oldSize === size) return undefined;
  return size > oldSize ? 'grow' : 'shrink';
}

export function dangerOfClaimChange(change: ClaimChange): Danger {
  const others = 'with any other tool the server refuses the change';
  const [kind, message] = (
    {
      grow: ['ignored', `the plan runner grows its claims; ${others} until you have run opsynth valkey grow`],
      add: ['ignored', `the plan runner moves its pods onto claims; ${others} until you have taken its steps by hand`],
      shrink: ['impossible', `a rollout cannot lower persistence.size, since no claim can shrink; ${moveData}`],
      drop: ['impossible', `a rollout cannot turn persistence off; ${moveData}`],
    } as const
  )[change];
  return { kind, message, stoppedBy: 'claims' };
}

function authRefusals(old: Servers, now: Servers): string[] {
  const isApart = (open: Servers, locked: Servers): boolean =>
    !open.auth && Boolean(locked.auth) && !locked.isAuthOptional;
  if (!isApart(old, now) && !isApart(now, old)) return [];
  return [
    `a rollout cannot turn auth ${now.auth ? 'on' : 'off'} in one step, since ${apart}; deploy with auth and passwordOptional first`,
  ];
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
  const tlsRefusals =
    old.tls === now.tls ? [] : [`a rollout cannot turn tls ${now.tls ? 'on' : 'off'}, since ${apart}; ${moveData}`];
  const hasPeers = old.count > 0 && (old.isShard || Math.max(old.count, now.count) > 1);
  return {
    claims: claimRefusals(before, after),
    pods: [
      ...(hasPeers ? [...authRefusals(old, now), ...tlsRefusals] : []),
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
