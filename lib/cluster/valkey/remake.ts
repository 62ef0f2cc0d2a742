import type { KubernetesObject } from '../../kubernetes/object';
import type { StatefulSet } from '../../kubernetes/types';
import type { Api } from '../api/api';
import { ApiError, hasCode, ignoring } from '../api/api-error';
import { pause } from '../api/pause';

// The claim templates of a StatefulSet cannot change. One that is deleted as an orphan leaves its pods, claims and
// revisions, and its successor adopts them.

type Spec = Partial<NonNullable<StatefulSet['spec']>>;

const patienceSeconds = 60;

export const withoutSetAdvice =
  'the pods keep running, but nothing replaces one that stops, so deploy the store again now';

function successorOf({ apiVersion, kind, metadata, spec }: KubernetesObject, changes: Spec): KubernetesObject {
  const { name, namespace, labels, annotations, ownerReferences } = metadata ?? {};
  const kept = { name, namespace, labels, annotations, ownerReferences };
  return { apiVersion, kind, metadata: kept, spec: { ...(spec as Spec), ...changes } };
}

/** Asks the server, and changes nothing. Undefined if it would allow each request of `remake`. */
export async function whyNotRemade(api: Api, live: KubernetesObject, changes: Spec): Promise<string | undefined> {
  // The finalizer `orphan` is that of an earlier attempt.
  const holders = live.metadata?.finalizers?.filter((each) => each !== 'orphan') ?? [];
  if (holders.length > 0)
    return `it cannot be made anew, since its deletion would wait for ${holders.join(', ')}; remove that finalizer first`;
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

async function createSuccessor(api: Api, live: KubernetesObject, changes: Spec): Promise<void> {
  const { name, managedFields } = live.metadata ?? {};
  // Fields that were created, and not applied, would outlast every later apply if the run were killed here.
  await api.apply(successorOf(live, changes)).catch(async (error: unknown) => {
    // A GitOps controller may have been quicker.
    if (hasCode(error, 409, 422) && (await api.get(live))) return;
    const why = error instanceof Error ? error.message : String(error);
    throw new Error(`StatefulSet ${name} was deleted and not made anew: ${why}; ${withoutSetAdvice}`, { cause: error });
  });
  // Making it has taken every field from the tools that manage it, whose next apply would conflict.
  if (managedFields) await api.mergePatch(live, { metadata: { managedFields } });
}

/** `meanwhile` runs while no controller looks after the pods. */
export async function remake(
  outerApi: Api,
  live: KubernetesObject,
  changes: Spec,
  meanwhile?: () => Promise<void>,
): Promise<void> {
  const { uid, name } = live.metadata ?? {};
  // Ctrl-C and the end of a step must not leave the pods without their StatefulSet.
  const api = outerApi.with({ signal: undefined, retrySeconds: patienceSeconds });
  outerApi.manner.signal?.throwIfAborted();
  await api.delete(live, { propagationPolicy: 'Orphan', preconditions: { uid } }).catch(ignoring(409));
  if (!(await briefly(async () => (await api.get(live))?.metadata?.uid !== uid)))
    throw new Error(`StatefulSet ${name} is still being deleted; its pods keep running, so deploy it once it is gone`);
  try {
    await meanwhile?.();
  } finally {
    await createSuccessor(api, live, changes);
  }
  // Its controller must note the present revision before another is applied.
  await briefly(async () => Boolean((await api.get<StatefulSet>(live))?.status?.observedGeneration));
}
