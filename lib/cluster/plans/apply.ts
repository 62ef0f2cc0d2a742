import { valueAt } from '../../kubernetes/field-path';
import { annotate, describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import type { Job, PersistentVolumeClaim, Pod, StorageClass } from '../../kubernetes/types';
import { healthOf } from '../../plan/health';
import { runsOnce } from '../../plan/health-pod';
import type { HealthResult } from '../../plan/health-result';
import { isLasting } from '../../plan/lasting';
import { type Api, reference, UnknownKindError } from '../api/api';
import { ApiError, hasCode } from '../api/api-error';
import { pause } from '../api/pause';
import { changeClaims } from '../valkey/claims';
import { moveOntoClaims } from '../valkey/onto-claims';
import { explainRefusal, isImmutableError } from './apply-errors';
import { remove } from './delete';
import { explainTrouble, outputOf } from './explain';
import type { PreparedRun } from './prepare';
import { batchesOf, type StepContext, StepFailure, waitFor } from './step-context';
import type { Work } from './tree';

export const runAnnotation = 'opsynth.dev/run';
// An established CRD takes a moment to show in discovery.
const discoveryLagMs = 5000;
const minJobLifeSeconds = 60;

/** A Job, or a Pod that is not restarted. */
export function isJob(object: KubernetesObject): boolean {
  const kind = groupKindOf(object);
  return kind === 'batch/Job' || (kind === '/Pod' && runsOnce(object as Pod));
}

/** Whether a Job runs again although it has run before, unchanged. */
export function runsAgain(run: PreparedRun, work: Work, key: string): boolean {
  return isJob(run.objectOf(key)) && (work.onDemand || !run.folder.objects.get(key)?.deployed);
}

export function withToken(object: KubernetesObject, token: string): KubernetesObject {
  return annotate(object, { [runAnnotation]: token });
}

/** A Job that is deleted as it ends would take its outcome with it. */
export function lingering(object: KubernetesObject): KubernetesObject {
  const { spec } = object as Job;
  if ((spec?.ttlSecondsAfterFinished ?? Infinity) >= minJobLifeSeconds) return object;
  return { ...object, spec: { ...spec, ttlSecondsAfterFinished: minJobLifeSeconds } };
}

/** Applies one object. One that is on its way out is waited for and made anew, and so is a Job that has changed. */
export async function send(context: StepContext, object: KubernetesObject): Promise<KubernetesObject> {
  const { api, forceConflicts: force } = context;
  for (const deadline = Date.now() + discoveryLagMs; ;) {
    try {
      const live = await api.apply(object, { force });
      if (!live.metadata?.deletionTimestamp) {
        context.onApplied(object, live);
        return live;
      }
      await remove(context, object);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const mayPass =
        error instanceof UnknownKindError ||
        (hasCode(error, 404, 409) && error.causes.length === 0 && !/^namespaces /.test(error.message));
      if (isJob(object) && isImmutableError(error)) await remove(context, object);
      else if (hasCode(error, 422) && (await changeClaims(context, object))) continue;
      else if (mayPass && Date.now() < deadline) await pause(250, api.manner.signal);
      else throw new StepFailure(explainRefusal(object, error));
    }
  }
}

/** Deleting the Job of a killed run could cut a restore short. */
function letEnd(context: StepContext, job: KubernetesObject): Promise<void> {
  return waitFor(context, job, async () => {
    const live = await context.api.get(job);
    const isAtWork = Number(valueAt(live, ['status', 'ready'])) > 0 || valueAt(live, ['status', 'phase']) === 'Running';
    return isAtWork ? { reason: 'it is still at work for the earlier run; --restart stops it' } : undefined;
  });
}

export async function startJob(
  context: StepContext,
  key: string,
  job: KubernetesObject,
  again: boolean,
): Promise<KubernetesObject | undefined> {
  const { api, token, run } = context;
  const earlier = await api.get(job);
  if (context.hasStarted(key)) return earlier;
  let live = earlier;
  if (earlier?.metadata?.annotations?.[runAnnotation] !== token) {
    if (earlier && again && run.givesUp && !isLasting(job)) await letEnd(context, job);
    if (earlier && (again || healthOf(earlier, run.folder.health).state === 'failed')) await remove(context, job);
    live = await send(context, again ? withToken(lingering(job), token) : lingering(job));
  }
  await context.markStarted(key);
  return live;
}

async function bindsAtOnce(api: Api, claim: KubernetesObject): Promise<boolean> {
  if (groupKindOf(claim) !== '/PersistentVolumeClaim' || valueAt(claim, ['status', 'phase']) === 'Bound') return false;
  const { storageClassName, volumeName } = (claim as PersistentVolumeClaim).spec ?? {};
  if (!storageClassName || volumeName) return true;
  try {
    const storageClass = await api.get<StorageClass>(
      reference('storage.k8s.io/v1', 'StorageClass', undefined, storageClassName),
    );
    return storageClass?.volumeBindingMode !== 'WaitForFirstConsumer';
  } catch (error) {
    // Without the right to know, waiting might never end.
    if (hasCode(error, 403)) return false;
    throw error;
  }
}

/** Fails the step, with the cause from the object's pods. */
export async function failWithCause(
  api: Api,
  live: KubernetesObject,
  reason: string,
  showsOutput = true,
): Promise<never> {
  const { text, logLines } = await explainTrouble(api, live, showsOutput);
  throw new StepFailure(`${describeObject(live)}: ${[reason, text].filter(Boolean).join('; ')}`, logLines);
}

export async function awaitHealth(
  context: StepContext,
  object: KubernetesObject,
  first: KubernetesObject | undefined,
): Promise<void> {
  const { api, run } = context;
  let known = first;
  await waitFor(context, object, async () => {
    const found = known ?? (await api.get(object));
    known = undefined;
    if (!found && isJob(object))
      throw new StepFailure(`${describeObject(object)}: it was deleted before its outcome was seen`);
    const live = found ?? (await send(context, object));
    const health: HealthResult = healthOf(live, run.folder.health, { bindsAtOnce: await bindsAtOnce(api, live) });
    if (health.state === 'failed') await failWithCause(api, live, health.reason);
    if (health.state !== 'healthy') {
      await context.onUnhealthy(context, live);
      await moveOntoClaims(api, live);
      return { reason: health.reason, explain: (other) => explainTrouble(other, live) };
    }
    if (isJob(object)) context.report(object, await outputOf(api, live));
    return undefined;
  });
}

/** Applies a step's objects kind by kind, and waits until all are healthy. Lasting Jobs are left out. */
export async function applyAll(context: StepContext, work: Work): Promise<void> {
  const sent: { object: KubernetesObject; live?: KubernetesObject }[] = [];
  for (const batch of batchesOf(context.run, work.apply)) {
    await Promise.all(
      batch.map(async ({ key, object }) => {
        if (isLasting(object)) return;
        const live = isJob(object)
          ? await startJob(context, key, object, runsAgain(context.run, work, key))
          : await send(context, object);
        sent.push({ object, live });
      }),
    );
  }
  await Promise.all(sent.map(({ object, live }) => awaitHealth(context, object, live)));
}
