import { distinctBy } from '../../kubernetes/distinct';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { isWorkload } from '../../kubernetes/pod-template';
import type { StatefulSet } from '../../kubernetes/types';
import { type Api, reference } from '../api/api';
import { ApiError, ignoring } from '../api/api-error';
import { selectorText } from './explain';
import { batchesOf, type StepContext, StepFailure, waitFor } from './step-context';
import type { Work } from './tree';

function naming(object: KubernetesObject): (error: unknown) => never {
  return (error) => {
    throw error instanceof ApiError ? new StepFailure(`${describeObject(object)}: ${error.message}`) : error;
  };
}

/** Deletes a live object and what it owns, and waits until it is gone. One that has been made anew since is left. */
export async function removeLive(context: StepContext, live: KubernetesObject, ownsPods: boolean): Promise<void> {
  const { api } = context;
  const { uid, deletionTimestamp } = live.metadata ?? {};
  const propagationPolicy = ownsPods ? 'Foreground' : 'Background';
  if (!deletionTimestamp)
    await api.delete(live, { propagationPolicy, preconditions: { uid } }).catch(ignoring(409)).catch(naming(live));
  await waitFor(context, live, async () => {
    const { metadata } = (await api.get(live).catch(naming(live))) ?? {};
    if (!metadata || metadata.uid !== uid) return undefined;
    const finalizers = metadata.finalizers?.filter((each) => each !== 'foregroundDeletion') ?? [];
    return { reason: `it is being deleted${finalizers.length > 0 ? `, and held by ${finalizers.join(', ')}` : ''}` };
  });
}

/** Deletes whatever has the object's name. */
export async function remove(context: StepContext, object: KubernetesObject, ownsPods = true): Promise<void> {
  const live = await context.api.get(object).catch(naming(object));
  if (live) await removeLive(context, live, ownsPods);
}

/** The claims that a StatefulSet has made from its templates. */
export async function claimsOf(api: Api, object: KubernetesObject): Promise<KubernetesObject[]> {
  const { metadata, spec } = object as StatefulSet;
  if (groupKindOf(object) !== 'apps/StatefulSet' || !spec?.volumeClaimTemplates?.length) return [];
  const stems = spec.volumeClaimTemplates.map((template) => `${template.metadata?.name}-${metadata?.name}`);
  const labelSelector = selectorText({ matchLabels: spec.selector.matchLabels });
  const claims = await api.list<KubernetesObject>(reference('v1', 'PersistentVolumeClaim', metadata?.namespace), {
    labelSelector,
  });
  return claims.filter((claim) => stems.includes(/^(.*)-\d+$/.exec(claim.metadata?.name ?? '')?.[1] ?? ''));
}

/** The Secrets and ConfigMaps that pipes store their files in. */
export function pipedObjects(pipes: Work['pipes'], objectOf: (key: string) => KubernetesObject): KubernetesObject[] {
  const all = pipes.flatMap(({ pod, files }) =>
    files.map(({ kind, name }) => reference('v1', kind, objectOf(pod).metadata?.namespace, name)),
  );
  return distinctBy(all, describeObject);
}

/** Deletes a step's objects, in the reverse of the order in which they are applied. */
export async function deleteAll(context: StepContext, work: Work): Promise<void> {
  // Only workloads go in the foreground. It is slow, and an operator may make a resource's children again meanwhile.
  const removeOne = (object: KubernetesObject): Promise<void> => remove(context, object, isWorkload(object));
  const removeWithClaims = async (object: KubernetesObject): Promise<void> => {
    await removeOne(object);
    if (work.deletesClaims) await Promise.all((await claimsOf(context.api, object)).map(removeOne));
  };
  for (const batch of batchesOf(context.run, work.delete).toReversed()) {
    await Promise.all(batch.map(({ object }) => removeWithClaims(object)));
  }
  await Promise.all(pipedObjects(work.unpipes, context.run.objectOf).map(removeOne));
}
