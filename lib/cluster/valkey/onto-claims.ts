import { claimSizeOf, isValkeySet } from '../../diff/valkey';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Pod, StatefulSet } from '../../kubernetes/types';
import { trueCondition } from '../../plan/health-result';
import { dataVolume } from '../../valkey/server/layout';
import type { Api } from '../api/api';
import { ignoring } from '../api/api-error';
import { podsOf } from '../plans/explain';

// A StatefulSet that has adopted a pod without its claim neither rolls nor makes any pod after that one. So the runner
// replaces such pods itself, from the first to the last. Each hands over as in any rollout.

const ordinalOf = ({ metadata }: Pod): number => Number(/\d+$/.exec(metadata?.name ?? '')?.[0]);
const hasClaim = ({ spec }: Pod): boolean =>
  spec?.volumes?.some(({ name, persistentVolumeClaim }) => name === dataVolume && persistentVolumeClaim) ?? false;
const isStopping = ({ metadata }: Pod): boolean => metadata?.deletionTimestamp !== undefined;
export const isReady = (pod: Pod): boolean => Boolean(trueCondition(pod, 'Ready')) && !isStopping(pod);

function remove(api: Api, pod: Pod, dryRun = false): Promise<void> {
  const options = { preconditions: { uid: pod.metadata?.uid }, ...(dryRun && { dryRun: ['All'] }) };
  return api.delete(pod as KubernetesObject, options).catch(ignoring(409));
}

/** Whether a StatefulSet is still on its way to `persistence`, or has not begun. */
export async function lacksClaims(api: Api, set: KubernetesObject): Promise<boolean> {
  return !(await podsOf(api, set)).every(hasClaim);
}

/** Changes nothing. Throws without the right to delete pods. */
export async function whyNotMoved(api: Api, set: KubernetesObject, change: 'add' | 'drop'): Promise<string[]> {
  const pods = await podsOf(api, set);
  if (pods[0]) await remove(api, pods[0], true);
  if (change === 'drop') return pods.some(isReady) ? [] : ['persistence can go only while a ready pod has the keys'];
  return pods.length === (set as StatefulSet).spec?.replicas && pods.every(isReady)
    ? []
    : ['persistence can be added only while all its pods are ready'];
}

/** The pod to delete now, if there is one. */
export function tryNextToReplace({ spec, status }: StatefulSet, pods: readonly Pod[]): Pod | undefined {
  const members = pods.filter((pod) => ordinalOf(pod) < (spec?.replicas ?? 1));
  const inOrder = members.toSorted((one, other) => ordinalOf(one) - ordinalOf(other));
  const next = inOrder.find((pod) => !hasClaim(pod));
  if (!next || pods.some(isStopping)) return undefined;
  const isOutdated = ({ metadata }: Pod): boolean =>
    metadata?.labels?.['controller-revision-hash'] !== status?.updateRevision;
  // A later deploy has mended what kept this one from starting.
  const broken = inOrder.find((pod) => hasClaim(pod) && !isReady(pod) && isOutdated(pod));
  const isSafe = members.length > 1 && members.every(isReady) && inOrder.indexOf(next) === ordinalOf(next);
  return broken ?? (isSafe ? next : undefined);
}

/** Takes at most one step, and is for any object that is not healthy yet. */
export async function moveOntoClaims(api: Api, live: KubernetesObject): Promise<void> {
  const { metadata, spec, status } = live as StatefulSet;
  if (!isValkeySet(live) || claimSizeOf(live) === undefined) return;
  if (status?.observedGeneration !== metadata?.generation || status?.updatedReplicas === spec?.replicas) return;
  const pod = tryNextToReplace(live as StatefulSet, (await podsOf(api, live).catch(ignoring(403))) ?? []);
  if (pod) await remove(api, pod);
}

/** For the way back. A pod whose claim never binds would keep the others from finding a replica to hand over to. */
export async function removeStuckOnClaims(api: Api, set: KubernetesObject): Promise<void> {
  const pods = await podsOf(api, set);
  await Promise.all(pods.filter((pod) => hasClaim(pod) && !isReady(pod)).map((pod) => remove(api, pod)));
}
