import { lossesOfRemoval } from '../../diff/disruptions';
import { isDataKind, isStorageField, keepAnnotation } from '../../kubernetes/data-names';
import { valueAt } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { isCustom } from '../../kubernetes/scope';
import type { StatefulSet } from '../../kubernetes/types';
import { type Api, reference } from '../api/api';
import { ignoring } from '../api/api-error';
import type { Entry } from './record';

const keepAnnotations = { [keepAnnotation]: 'true', 'helm.sh/resource-policy': 'keep' };

function namesStorage(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(namesStorage);
  if (!isRecord(value)) return false;
  return Object.entries(value).some(([key, inner]) => isStorageField(key) || namesStorage(inner));
}

/** The owners of the StatefulSets and claims in a namespace, or in all, and whether the user may list both kinds. */
async function ownersIn(api: Api, namespace?: string): Promise<{ uids: Set<string | undefined>; isComplete: boolean }> {
  const collections = [
    reference('apps/v1', 'StatefulSet', namespace),
    reference('v1', 'PersistentVolumeClaim', namespace),
  ];
  const list = (kind: KubernetesObject): Promise<KubernetesObject[]> =>
    namespace ? api.list(kind) : api.listEverywhere(kind);
  const lists = await Promise.all(collections.map((each) => list(each).catch(ignoring(403))));
  const uids = lists.flat().flatMap((owned) => owned?.metadata?.ownerReferences?.map(({ uid }) => uid) ?? []);
  return { uids: new Set(uids), isComplete: !lists.includes(undefined) };
}

/** Why each live custom resource among `objects` that owns a StatefulSet or a claim, or may own one, stays, by UID. */
export async function findDataOwners(
  api: Api,
  objects: readonly KubernetesObject[],
): Promise<Map<string | undefined, string>> {
  const resources = objects.filter(isCustom);
  const reasons = new Map<string | undefined, string>();
  // A cluster-scoped resource has no namespace, and can own objects in any.
  const namespaces = new Set(resources.map(({ metadata }) => metadata?.namespace));
  await Promise.all(
    [...namespaces].map(async (namespace) => {
      const { uids, isComplete } = await ownersIn(api, namespace);
      const unknown = `you may not list the StatefulSets and claims that it may own in ${namespace ?? 'all namespaces'}`;
      for (const { metadata } of resources.filter((each) => each.metadata?.namespace === namespace)) {
        if (uids.has(metadata?.uid)) reasons.set(metadata?.uid, 'its StatefulSets or claims would go with it');
        else if (!isComplete) reasons.set(metadata?.uid, unknown);
      }
    }),
  );
  return reasons;
}

export interface DataContext {
  /** It runs the servers of a Valkey that has left the program as a whole. */
  readonly isWholeStore: boolean;
  readonly dataOwners: ReadonlyMap<string | undefined, string>;
}

function whyHoldsData(live: KubernetesObject, { isWholeStore, dataOwners }: DataContext): string | undefined {
  if (groupKindOf(live) === 'apps/StatefulSet') {
    if (!(live as StatefulSet).spec?.volumeClaimTemplates?.length)
      return isWholeStore ? 'its pods hold the only copy of their data' : undefined;
    const policy = valueAt(live, ['spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted']);
    return policy === 'Delete' ? 'its claims would go with it' : undefined;
  }
  if (dataOwners.has(live.metadata?.uid)) return dataOwners.get(live.metadata?.uid);
  if (isCustom(live) && (isDataKind(live.kind) || namesStorage(live.spec))) return 'its operator may delete its data';
  return lossesOfRemoval(live)[0];
}

export function tryKeepAnnotation(live: KubernetesObject | undefined): string | undefined {
  const { annotations = {} } = live?.metadata ?? {};
  return Object.entries(keepAnnotations).find(([key, value]) => annotations[key] === value)?.[0];
}

/** Why an object stays unless it is named. Both the record and the live object can say so. */
export function whyKept({ policy }: Entry, live: KubernetesObject, context: DataContext): string | undefined {
  const annotation = tryKeepAnnotation(live);
  if (annotation) return `it has the annotation ${annotation}`;
  return whyHoldsData(live, context) ?? (policy === 'keep' ? 'it is marked keep' : undefined);
}

/** A plan file from before `noPrune` leaves only the annotations for GitOps tools to go by. */
export function isUnpruned({ policy }: Entry, { metadata }: KubernetesObject): boolean {
  const { annotations = {} } = metadata ?? {};
  return (
    policy === 'no-prune' ||
    annotations['kustomize.toolkit.fluxcd.io/prune'] === 'disabled' ||
    /\bPrune=false\b/.test(annotations['argocd.argoproj.io/sync-options'] ?? '')
  );
}
