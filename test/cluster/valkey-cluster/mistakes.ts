import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../support/kubectl';
import { primaryOf, signaller, smooth } from './events';
import { type Member, ownPods, type RunningCluster } from './running-cluster';
import type { Event } from './trial';

/** Changes that keep a server from starting, and that no offline check can see. */
export const badChanges = {
  setting: { config: { loadmodule: '/missing.so' } },
  image: { image: 'localhost/missing/valkey:9.1.2' },
};

type BadChange = (typeof badChanges)[keyof typeof badChanges];

export const undo = (cluster: RunningCluster) => cluster.kubectl(['rollout', 'undo', 'statefulset', ownPods]);

/** Gives a function that applies the manifests from before. */
async function rollOutUntilStuck(cluster: RunningCluster, change: BadChange) {
  const good = cluster.props;
  await cluster.apply(change);
  await eventually(async () => {
    const stuck = (await cluster.pods()).filter(({ waiting, restarts }) => restarts > 0 || /Pull/.test(waiting ?? ''));
    assert.equal(stuck.length, good.shards);
  }, 120);
  return () => {
    cluster.props = good;
    return cluster.apply();
  };
}

/** As when its machine dies: the server has no time to hand over. */
export async function losePod(cluster: RunningCluster, member: Pick<Member, 'pod' | 'ip'>) {
  await (
    await signaller(cluster, member)
  )('STOP');
  await cluster.kubectl(['delete', 'pod', member.pod, '--grace-period=1']);
}

export const undoneRollout: Event = {
  title: 'a bad rollout, undone by kubectl',
  ...smooth,
  async run(cluster) {
    const revert = await rollOutUntilStuck(cluster, badChanges.setting);
    await undo(cluster);
    // The manifests are still the bad ones.
    await cluster.settled();
    await revert();
    await cluster.rolledOut();
  },
};

export const revertedAfterLostPod = (kind: keyof typeof badChanges, hasVolumes: boolean): Event => ({
  title: `a bad ${kind}, a lost pod and a revert`,
  keeps: hasVolumes ? 'acknowledged' : 'nothing',
  async run(cluster, before) {
    const revert = await rollOutUntilStuck(cluster, badChanges[kind]);
    const { ip } = primaryOf(before, 0);
    await losePod(cluster, primaryOf(await cluster.members(ip), 1));
    await eventually(async () => assert.match(await cluster.call(ip, 'CLUSTER', 'INFO'), /cluster_state:fail/));
    await revert();
    await cluster.rolledOut();
  },
});

/** What release 0268b5a wrote for 3 shards with 1 replica and volumes. */
export function applyReleased(cluster: RunningCluster) {
  const text = readFileSync(join(__dirname, '../../fixtures/released/valkey-cluster.json'), 'utf8');
  const objects = JSON.parse(text.replaceAll('"namespace":"shop"', `"namespace":"${cluster.namespace}"`));
  return cluster.applyObjects(objects);
}

const library = "#!lua name=shop\nserver.register_function('greet', function(keys) return 'hello ' .. keys[1] end)";

export async function loadFunctions(cluster: RunningCluster) {
  for (const { ip, slots } of await cluster.settled())
    if (slots > 0) await cluster.call(ip, 'FUNCTION', 'LOAD', library);
}

export async function checkFunctions(cluster: RunningCluster) {
  for (const { pod, ip } of await cluster.settled()) {
    assert.match(await cluster.call(ip, 'FUNCTION', 'LIST'), /greet/, `${pod} lacks the library`);
  }
}
