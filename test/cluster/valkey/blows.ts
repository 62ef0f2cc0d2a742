import assert from 'node:assert/strict';
import { eventually } from '../../support/kubectl';
import { ownPods, type Pod } from '../running-store';
import type { RunningValkey } from './running-valkey';

// What can be done to a store's pods. Signals go to a server's own process id, from inside its pod.

export const inPod = (store: RunningValkey, { name }: Pod, script: string) =>
  store.kubectl(['exec', name, '-c', 'server', '--', 'sh', '-c', script]);

/** Kills the server after the script, which runs while it is frozen. Its container restarts in the same pod. */
export async function crash(store: RunningValkey, pod: Pod, script = ':') {
  const pid = await store.info(pod.ip, 'process_id');
  // The container may end before kubectl has its answer.
  await inPod(store, pod, `kill -STOP ${pid} && { ${script}; } && kill -KILL ${pid}`).catch((error) => {
    if (!/exit code 137/.test(error.message)) throw error;
  });
}

export async function freeze(store: RunningValkey, pod: Pod) {
  await inPod(store, pod, `kill -STOP ${await store.info(pod.ip, 'process_id')}`);
}

/** For frozen servers this is as if their machine had died: they have no time to hand over. */
export const deleteAtOnce = (store: RunningValkey, pods: Pod[]) =>
  store.kubectl(['delete', 'pod', ...pods.map(({ name }) => name), '--grace-period=1', '--wait=false']);

/** As a drain does, it waits for the disruption budget. */
export function evict(store: RunningValkey, { name }: Pod) {
  const path = `/api/v1/namespaces/${store.namespace}/pods/${name}/eviction`;
  const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } };
  return eventually(() => store.kubectl(['create', '--raw', path, '-f', '-'], eviction), 120);
}

export const restartAll = (store: RunningValkey) =>
  store.kubectl(['rollout', 'restart', 'statefulset,deployment', ownPods]);

/** Waits until none of these pods is left, and the store has settled. */
export function replaced(store: RunningValkey, old: Pod[]) {
  return eventually(async () => {
    const left = (await store.pods()).filter(({ uid }) => old.some((pod) => pod.uid === uid)).map(({ name }) => name);
    assert.deepEqual(left, [], `not replaced: ${left}`);
    return store.checkSettled();
  }, 400);
}
