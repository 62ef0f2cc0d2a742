import type { KubernetesObject } from '../../kubernetes/object';
import type { StatefulSet } from '../../kubernetes/types';
import type { Api } from '../api/api';
import { ApiError, ignoring } from '../api/api-error';
import { pause } from '../api/pause';

// The claim templates of a StatefulSet cannot change. One that is deleted as an orphan leaves its pods, claims and
// revisions, and its successor adopts them.

type Spec = Partial<NonNullable<StatefulSet['spec']>>;

const patienceSeconds = 60;

function successorOf({ apiVersion, kind, metadata, spec }: KubernetesObject, changes: Spec): KubernetesObject {
  const { name, namespace, labels, annotations, ownerReferences } = metadata ?? {};
  const kept = { name, namespace, labels, annotations, ownerReferences };
  return { apiVersion, kind, metadata: kept, spec: { ...(spec as Spec), ...changes } };
}

/** Asks the server, and changes nothing. Undefined if it would allow each request of `remake`. */
export async function whyNotRemade(api: Api, live: KubernetesObject, changes: Spec): Promise<string | undefined> {
  try {
    await api.delete(live, { propagationPolicy: 'Orphan', dryRun: ['All'] });
    // That the name is taken is the last thing that the server finds.
    await api.create(successorOf(live, changes), { dryRun: true }).catch(ignoring(409));
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError) || error.isPassing) throw error;
    return `it cannot be made anew: ${error.message}`;
  }
}

async function briefly(isDone: () => Promise<boolean>): Promise<boolean> {
  for (const deadline = Date.now() + patienceSeconds * 1000; Date.now() < deadline; await pause(100, undefined)) {
    if (await isDone()) return true;
  }
  return false;
}

/** `meanwhile` runs while no controller looks after the pods. */
export async function remake(
  outerApi: Api,
  live: KubernetesObject,
  changes: Spec,
  meanwhile?: () => Promise<void>,
): Promise<void> {
  const { uid, name, managedFields } = live.metadata ?? {};
  // Ctrl-C and the end of a step must not leave the pods without their StatefulSet.
  const api = outerApi.with({ signal: undefined, retrySeconds: patienceSeconds });
  outerApi.manner.signal?.throwIfAborted();
  await api.delete(live, { propagationPolicy: 'Orphan', preconditions: { uid } }).catch(ignoring(409));
  if (!(await briefly(async () => (await api.get(live))?.metadata?.uid !== uid)))
    throw new Error(`StatefulSet ${name} is still being deleted; its pods keep running, so deploy it once it is gone`);
  await meanwhile?.();
  // A GitOps controller may have been quicker.
  const made = await api.create<KubernetesObject>(successorOf(live, changes)).catch(ignoring(409));
  // Creating it has taken every field from the tools that manage it, whose next apply would conflict.
  if (made && managedFields) await api.mergePatch(live, { metadata: { managedFields } });
  // Its controller must note the present revision before another is applied.
  await briefly(async () => Boolean((await api.get<StatefulSet>(live))?.status?.observedGeneration));
}
