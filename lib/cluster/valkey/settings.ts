import { valueAt } from '../../kubernetes/field-path';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import type { Pod } from '../../kubernetes/types';
import { liveConfigKey } from '../../valkey/server/live-config';
import type { Api } from '../api/api';
import { hasCode, ignoring } from '../api/api-error';
import { pause } from '../api/pause';
import { podsOf, tidy } from '../plans/explain';
import type { PreparedRun } from '../plans/prepare';
import { type StepContext, StepFailure, waitFor } from '../plans/step-context';
import { type Work, worksOf } from '../plans/tree';
import { runsServers, tryStoreOf } from '../releases/stores';
import { agentQuestions, askPod, isRunning, linesOf } from './ask-pod';

// Settings that change live roll no pod, so a store is healthy before they are in force, and also if they never are.

const lookEveryMs = 2000;

interface Store {
  config?: KubernetesObject;
  readonly sets: KubernetesObject[];
  /** The last step that applies one of these. */
  lastWork: Work;
}

export function tryLiveSettingsOf(object: KubernetesObject | undefined): string | undefined {
  return object?.kind === 'ConfigMap' ? (valueAt(object, ['data', liveConfigKey]) as string | undefined) : undefined;
}

const storesByRun = new WeakMap<PreparedRun, readonly Store[]>();

function findStores(run: PreparedRun): Store[] {
  const stores = new Map<string, Store>();
  for (const work of worksOf(run.tree)) {
    for (const object of work.apply.map(run.objectOf)) {
      const id = tryStoreOf(object);
      const isConfig = tryLiveSettingsOf(object) !== undefined;
      if (id === undefined || !(isConfig || runsServers(object))) continue;
      const store = stores.get(id) ?? { sets: [], lastWork: work };
      if (isConfig) store.config = object;
      else store.sets.push(object);
      stores.set(id, { ...store, lastWork: work });
    }
  }
  return [...stores.values()];
}

/** The kubelet renews a pod's files about once a minute, and at once when the pod changes. */
async function hasten(api: Api, pod: Pod): Promise<void> {
  const annotations = { 'opsynth.dev/refreshed-at': new Date().toISOString() };
  await api.mergePatch(pod as KubernetesObject, { metadata: { annotations } }).catch(ignoring(403, 404));
}

async function awaitStore(context: StepContext, config: KubernetesObject, { sets }: Store): Promise<void> {
  const { api } = context;
  const wanted = tryLiveSettingsOf(config);
  const [done, hastened] = [new Set<unknown>(), new Set<unknown>()];
  const refusals = new Map<string, string[]>();
  let trouble = '';
  const { follows, settings, refused } = agentQuestions;

  async function isBehind(pod: Pod): Promise<boolean> {
    const { uid, name = '' } = pod.metadata ?? {};
    // One that starts later reads the present settings.
    if (done.has(uid) || !isRunning(pod)) return false;
    const answer = await askPod(api, pod, { follows, settings, refused });
    if (typeof answer === 'string') trouble = `; ${name}: ${answer}`;
    if (typeof answer === 'string' || (answer.follows && answer.settings !== wanted)) {
      if (!hastened.has(uid)) await hasten(api, pod);
      hastened.add(uid);
      return true;
    }
    for (const line of linesOf(answer.refused)) refusals.set(line, [...(refusals.get(line) ?? []), name].sort());
    done.add(uid);
    return false;
  }

  try {
    await waitFor(context, config, async () => {
      if (hastened.size > 0) await pause(lookEveryMs, api.manner.signal);
      trouble = '';
      const pods = (await Promise.all(sets.map((set) => podsOf(api, set)))).flat();
      const behind = await Promise.all(
        pods.map(async (pod) => ((await isBehind(pod)) ? [pod.metadata?.name ?? ''] : [])),
      );
      const names = behind.flat().sort();
      return names.length > 0 ? { reason: `its settings have yet to reach ${listSome(names)}${trouble}` } : undefined;
    });
  } catch (error) {
    if (!hasCode(error, 403)) throw error;
    if (wanted)
      context.report(config, { text: `warning: its settings may not be in force; to check, ${error.message}` });
  }
  const lines = [...refusals].map(([line, pods]) => `${tidy(line)} (${listSome(pods)})`);
  if (lines.length > 0) {
    const advice = 'the servers keep running without that; change config and deploy again';
    throw new StepFailure(`${describeObject(config)}: the servers refuse ${lines.join('; ')}; ${advice}`);
  }
}

/** Waits until the settings are in force in each store whose last objects the step has applied. Fails on a refusal. */
export async function awaitSettings(context: StepContext, work: Work): Promise<void> {
  const stores = storesByRun.get(context.run) ?? findStores(context.run);
  storesByRun.set(context.run, stores);
  await Promise.all(
    stores.flatMap((store) =>
      store.config && store.lastWork === work ? awaitStore(context, store.config, store) : [],
    ),
  );
}
