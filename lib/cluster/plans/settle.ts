import type { KubernetesObject } from '../../kubernetes/object';
import type { StatefulSet } from '../../kubernetes/types';
import {
  type Shard,
  slotQuery,
  slotsToMove,
  type SlotView,
  tryReadSlots,
  tryShardOf,
  whyNeeded,
  whyUneven,
} from '../../valkey/cluster/settle';
import { type Api, reference } from '../api/api';
import { ApiError, hasCode } from '../api/api-error';
import { exec } from '../api/exec';
import { pause } from '../api/pause';
import { awaitHealth } from './apply';
import type { PreparedRun } from './prepare';
import { type StepContext, waitFor } from './step-context';
import { type Work, worksOf } from './tree';

// A sharded Valkey is healthy long before its slots have moved.

const lookEveryMs = 1500;
const maxPodsAsked = 3;

interface ShardedCluster {
  readonly name: string;
  readonly namespace?: string;
  readonly sets: Map<number, KubernetesObject>;
  /** The last step that applies one of its shards. */
  lastWork?: Work;
}

const clustersByRun = new WeakMap<PreparedRun, readonly ShardedCluster[]>();

function findClusters(run: PreparedRun): ShardedCluster[] {
  const clusters = new Map<string, ShardedCluster>();
  const byKey = new Map<string, ShardedCluster>();
  for (const [key, { object }] of run.folder.objects) {
    const shard = tryShardOf(object);
    if (!shard) continue;
    const { namespace } = object.metadata ?? {};
    const id = `${namespace}/${shard.cluster}`;
    const cluster = clusters.get(id) ?? { name: shard.cluster, namespace, sets: new Map() };
    cluster.sets.set(shard.index, object);
    clusters.set(id, cluster);
    byKey.set(key, cluster);
  }
  for (const work of worksOf(run.tree))
    for (const cluster of work.apply.flatMap((key) => byKey.get(key) ?? [])) cluster.lastWork = work;
  const hasPods = (set: KubernetesObject): boolean => (set as StatefulSet).spec?.replicas !== 0;
  return [...clusters.values()].filter(({ sets }) => [...sets.values()].every(hasPods));
}

/** The view of the first pod that answers, or why none does. Throws without the right to ask. */
async function askForSlots(api: Api, namespace: string, shards: readonly Shard[]): Promise<SlotView | string> {
  let trouble = 'no other shard is left to ask';
  for (const shard of shards.slice(0, maxPodsAsked)) {
    const query = slotQuery(shard);
    try {
      const { output } = await exec(api, { ...query, namespace });
      const view = tryReadSlots(shard.cluster, output.toString());
      if (view) return view;
      trouble = `the server of pod ${query.pod} does not answer`;
    } catch (error) {
      if (!(error instanceof ApiError && error.isPassing)) throw error;
      trouble = error.message;
    }
  }
  return trouble;
}

const shardsBelow = (cluster: string, count: number): Shard[] =>
  Array.from({ length: count }, (_, index) => ({ cluster, index }));

async function settle(context: StepContext, { name, namespace, sets }: ShardedCluster): Promise<void> {
  const { api } = context;
  const subject = reference('v1', 'Valkey cluster', namespace, name);
  let looks = 0;
  let fewestLeft = Infinity;
  try {
    await waitFor(context, subject, async () => {
      if (looks++ > 0) await pause(lookEveryMs, api.manner.signal);
      const view = await askForSlots(api, namespace ?? api.defaultNamespace, shardsBelow(name, sets.size));
      if (typeof view === 'string') return { reason: view };
      const left = slotsToMove(view, sets.size);
      if (left < fewestLeft) context.onProgress();
      fewestLeft = Math.min(fewestLeft, left);
      const reason = whyUneven(view, sets.size);
      return reason === undefined ? undefined : { reason };
    });
  } catch (error) {
    if (!hasCode(error, 403)) throw error;
    return context.report(subject, { text: `warning: slots may still be moving; to wait for them, ${error.message}` });
  }
  // The pods of a shard that is added again were ready as idle ones.
  if (looks > 1) await Promise.all([...sets.values()].map((set) => awaitHealth(context, set, undefined)));
}

/** Waits until the slots are even in each cluster whose last shards the step has applied. */
export async function settleAll(context: StepContext, work: Work): Promise<void> {
  const clusters = clustersByRun.get(context.run) ?? findClusters(context.run);
  clustersByRun.set(context.run, clusters);
  await Promise.all(clusters.filter(({ lastWork }) => lastWork === work).map((each) => settle(context, each)));
}

/** Undefined only for the StatefulSet of a removed shard that has handed over all its slots. */
export async function whyNotDrained(api: Api, live: KubernetesObject): Promise<string | undefined> {
  const shard = tryShardOf(live);
  if (!shard) return 'it is no shard of a Valkey cluster';
  const namespace = live.metadata?.namespace ?? api.defaultNamespace;
  const view = await askForSlots(api, namespace, shardsBelow(shard.cluster, shard.index)).catch((error: unknown) => {
    if (!hasCode(error, 403)) throw error;
    return error.message;
  });
  return typeof view === 'string' ? `it may still have slots (${view})` : whyNeeded(view, shard);
}
