import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import type { Job } from '../../kubernetes/types';
import { healthOf } from '../../plan/health';
import { finishScriptOf, isLasting } from '../../plan/lasting';
import type { Api } from '../api/api';
import { ApiError, hasCode } from '../api/api-error';
import { exec } from '../api/exec';
import { failWithCause, startJob } from './apply';
import { type Explanation, explainTrouble, outputOf, podsOf } from './explain';
import type { PreparedRun } from './prepare';
import { type Delay, type StepContext, StepFailure, waitFor } from './step-context';
import { nodesOf, type RunNode, type Work } from './tree';

// Jobs that one step starts and another finishes, with an approval between them.

interface LastingJob {
  readonly key: string;
  readonly job: KubernetesObject;
  /** The one that starts it. */
  readonly step: RunNode;
}

/** Those that are started within `part` of the run. */
export function lastingJobsOf(run: PreparedRun, part: RunNode = run.tree): LastingJob[] {
  const found = new Map<string, LastingJob>();
  for (const step of nodesOf(run.tree)) {
    for (const key of step.work?.apply ?? []) {
      const job = run.objectOf(key);
      if (isLasting(job) && !found.has(key)) found.set(key, { key, job, step });
    }
  }
  return [...found.values()].filter(({ step }) => nodesOf(part).includes(step));
}

/** Fails the step if the Job has failed or is gone. */
async function readSound(api: Api, job: KubernetesObject): Promise<KubernetesObject> {
  const live = await api.get(job);
  if (!live) throw new StepFailure(`${describeObject(job)}: it was deleted before its outcome was seen`);
  const health = healthOf(live);
  return health.state === 'failed' ? failWithCause(api, live, health.reason) : live;
}

/** The end of the Job's log. It throws as a step does if the Job is lost. */
export async function lookIn(api: Api, job: KubernetesObject): Promise<readonly string[]> {
  return (await explainTrouble(api, await readSound(api, job))).logLines ?? [];
}

/** The description of a Job that an unfinished run counts on, and cannot. */
export async function findLostJob(api: Api, run: PreparedRun): Promise<string | undefined> {
  for (const { key, job, step } of lastingJobsOf(run)) {
    if (step.state !== 'complete' && !step.started?.includes(key)) continue;
    const live = await api.get(job);
    if (!live || healthOf(live).state === 'failed') return describeObject(job);
  }
  return undefined;
}

function delayOf(live: KubernetesObject, reason: string): Delay {
  // Once the pod prints, that says more than its failing readiness probe.
  const explain = async (api: Api): Promise<Explanation> => {
    const { text, logLines } = await explainTrouble(api, live);
    return logLines?.length ? { logLines } : { text };
  };
  return { reason, explain };
}

async function start(context: StepContext, key: string, job: KubernetesObject): Promise<void> {
  await startJob(context, key, job, true);
  await waitFor(context, job, async () => {
    const live = await readSound(context.api, job);
    const { reason } = healthOf(live);
    return reason === undefined || (live as Job).status?.ready ? undefined : delayOf(live, reason);
  });
}

/** The script's output, once it has succeeded. */
async function tryFinish(api: Api, live: KubernetesObject, script: string): Promise<string | undefined> {
  const pod = (await podsOf(api, live)).find(({ status }) => status?.phase === 'Running');
  const { namespace = api.defaultNamespace, name } = pod?.metadata ?? {};
  const container = pod?.spec?.containers[0]?.name;
  if (!name || !container) return undefined;
  const { succeeded, output } = await exec(api, { namespace, pod: name, container, command: ['sh', script] });
  return succeeded ? output.toString() : undefined;
}

function finish(context: StepContext, job: KubernetesObject): Promise<void> {
  const { api } = context;
  const script = finishScriptOf(job) ?? '';
  return waitFor(context, job, async () => {
    const live = await readSound(api, job);
    if (healthOf(live).state === 'healthy') return void context.report(job, await outputOf(api, live));
    try {
      const text = await tryFinish(api, live, script);
      return text === undefined ? delayOf(live, 'it is finishing') : void context.report(job, { text });
    } catch (error) {
      if (!(error instanceof ApiError && (error.isPassing || hasCode(error, 403)))) throw error;
      // The Job's work is too dear to give up, and anyone with the right can finish it.
      return {
        reason: error.isPassing ? error.message : `${error.message}, or someone to run 'sh ${script}' in its pod`,
      };
    }
  });
}

export async function runLasting(context: StepContext, work: Work): Promise<void> {
  const { run } = context;
  const keys = work.apply.filter((key) => isLasting(run.objectOf(key)));
  const starts = (key: string): boolean =>
    lastingJobsOf(run).some((each) => each.key === key && each.step.work === work);
  await Promise.all(
    keys.map((key) => (starts(key) ? start(context, key, run.objectOf(key)) : finish(context, run.objectOf(key)))),
  );
}
