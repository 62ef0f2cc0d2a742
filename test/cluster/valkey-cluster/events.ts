import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../support/kubectl';
import { type Member, name, ownPods, type RunningCluster } from './running-cluster';
import type { Event } from './trial';

export const smooth = { keeps: 'acknowledged', mayFail: 0.005 } as const;

/** Runs the action, waits for the rollout, and checks that no pod is left from before. */
export async function replacingEveryPod(cluster: RunningCluster, action: () => Promise<unknown>) {
  const before = await cluster.pods();
  await action();
  await eventually(async () => {
    await cluster.rolledOut();
    const after = await cluster.pods();
    assert.equal(after.length, before.length);
    for (const pod of after) assert.ok(pod.ready && !before.some(({ uid }) => uid === pod.uid), `${pod.name} is old`);
  }, 180);
}

async function restartingNoPod(cluster: RunningCluster, action: () => Promise<unknown>) {
  const identities = async () => (await cluster.pods()).map((pod) => `${pod.name} ${pod.uid} ${pod.restarts}`);
  const before = await identities();
  await action();
  await cluster.settled();
  assert.deepEqual(await identities(), before);
}

export function primaryOf(members: Member[], shard: number) {
  const primary = members.find(({ pod, slots }) => slots > 0 && pod.startsWith(`${name}-${shard}-`));
  assert.ok(primary);
  return primary;
}

/** Gives a function that signals this node's server, in its pod and by its process id. */
export async function signaller(cluster: RunningCluster, { pod, ip }: Pick<Member, 'pod' | 'ip'>) {
  const pid = await cluster.info(ip, 'process_id');
  return (signal: string) =>
    // The container may end before kubectl has its answer.
    cluster.kubectl(['exec', pod, '-c', 'server', '--', 'sh', '-c', `kill -${signal} ${pid}`]).catch((error) => {
      if (signal !== 'KILL') throw error;
    });
}

function hasRestarted(cluster: RunningCluster, pod: string, runId: string | undefined) {
  return eventually(async () => {
    const { ip = '' } = (await cluster.pods()).find((each) => each.name === pod) ?? {};
    assert.ok(ip);
    assert.notEqual(await cluster.info(ip, 'run_id'), runId);
  });
}

export const restart = (cluster: RunningCluster) => cluster.kubectl(['rollout', 'restart', 'statefulset', ownPods]);

export const rollingRestart: Event = {
  title: 'rolling restart',
  ...smooth,
  run: (cluster) => replacingEveryPod(cluster, () => restart(cluster)),
};

export const configChange: Event = {
  title: 'config change',
  ...smooth,
  async run(cluster) {
    await replacingEveryPod(cluster, () => cluster.apply({ config: { ...cluster.props.config, 'tcp-backlog': 4321 } }));
    for (const { ip } of await cluster.pods())
      assert.equal(await cluster.call(ip, 'CONFIG', 'GET', 'tcp-backlog'), 'tcp-backlog,4321');
  },
};

export const overlappingRolls: Event = {
  title: 'a second restart in the middle of one',
  keeps: 'acknowledged',
  async run(cluster, before) {
    await restart(cluster);
    // The worst moment: the first members are stopping, and now their only replicas are told to stop too.
    await eventually(async () => {
      const first = (await cluster.pods()).filter((pod) => pod.name.endsWith('-0'));
      assert.ok(first.some((pod) => !pod.ready || !before.some(({ ip }) => ip === pod.ip)));
    });
    await replacingEveryPod(cluster, () => restart(cluster));
  },
};

export const slowSync: Event = {
  title: 'rolling restart, sync slowed to 30 s',
  keeps: 'acknowledged',
  async run(cluster, before) {
    const began = Date.now();
    for (const { ip } of before) await cluster.call(ip, 'CONFIG', 'SET', 'repl-diskless-sync-delay', 30);
    const config = { ...cluster.props.config, 'repl-diskless-sync-delay': 30 };
    await replacingEveryPod(cluster, () => cluster.apply({ config }));
    assert.ok(Date.now() - began > 58_000, 'the rollout did not wait for both syncs of each shard');
  },
};

export const primaryBackAtOnce: Event = {
  title: 'primary killed, back at once',
  keeps: 'replicated',
  async run(cluster, before) {
    const primary = primaryOf(before, 0);
    const runId = await cluster.info(primary.ip, 'run_id');
    const signal = await signaller(cluster, primary);
    await signal('KILL');
    await hasRestarted(cluster, primary.pod, runId);
  },
};

export const primaryKilled: Event = {
  title: 'primary killed with its pod, back after the election',
  keeps: 'replicated',
  async run(cluster, before) {
    const primary = primaryOf(before, 1);
    const runId = await cluster.info(primary.ip, 'run_id');
    const signal = await signaller(cluster, primary);
    await signal('STOP');
    await eventually(async () => {
      assert.notEqual(primaryOf(await cluster.members(primaryOf(before, 0).ip), 1).id, primary.id);
    });
    await cluster.kubectl(['delete', 'pod', primary.pod, '--grace-period=1']);
    await hasRestarted(cluster, primary.pod, runId);
  },
};

async function deleteWithVolumes(cluster: RunningCluster, members: Member[], flags: string[] = []) {
  const pods = members.map(({ pod }) => pod);
  if (cluster.props.persistence) {
    await cluster.kubectl(['delete', 'pvc', ...pods.map((pod) => `data-${pod}`), '--wait=false']);
  }
  await cluster.kubectl(['delete', 'pod', ...pods, ...flags]);
  const known = (await cluster.settled()).map(({ id }) => id);
  for (const { id } of members) assert.ok(!known.includes(id), 'an old id is still known');
}

export const replicaReplaced: Event = {
  title: "replica's pod and volume deleted",
  ...smooth,
  run: (cluster, before) => deleteWithVolumes(cluster, before.filter(({ slots }) => slots === 0).slice(0, 1)),
};

export const primaryReplaced: Event = {
  title: 'primary killed, its pod and volume deleted',
  keeps: 'replicated',
  async run(cluster, before) {
    const primary = primaryOf(before, cluster.props.shards - 1);
    const signal = await signaller(cluster, primary);
    await signal('STOP');
    await deleteWithVolumes(cluster, [primary], ['--grace-period=1']);
  },
};

export const shardLost: Event = {
  title: 'every copy of one shard lost',
  keeps: 'nothing',
  async run(cluster, before) {
    const members = before.filter(({ pod }) => pod.startsWith(`${name}-0-`));
    for (const member of members) await (await signaller(cluster, member))('STOP');
    await deleteWithVolumes(cluster, members, ['--grace-period=1']);
  },
};

export const allPodsDeleted: Event = {
  title: 'all pods deleted at once',
  keeps: 'acknowledged',
  run: (cluster) => replacingEveryPod(cluster, () => cluster.kubectl(['delete', 'pods', ownPods])),
};

export const allPodsKilled = (hasVolumes: boolean): Event => ({
  title: 'all pods killed at once, all addresses new',
  keeps: hasVolumes ? 'acknowledged' : 'nothing',
  async run(cluster, before) {
    await sleep(1000);
    // Frozen servers cannot hand over, however the kubelet staggers their ends.
    const signals = await Promise.all(before.map((member) => signaller(cluster, member)));
    await Promise.all(signals.map((signal) => signal('STOP')));
    await replacingEveryPod(cluster, () => cluster.kubectl(['delete', 'pods', ownPods, '--grace-period=1']));
    for (const { ip } of await cluster.pods()) assert.ok(!before.some((old) => old.ip === ip), `${ip} is not new`);
  },
});

export const scaleShards = (prune: boolean): Event => ({
  title: `3 to 5 to 3 shards, ${prune ? 'pruned by the apply' : 'deleted once drained'}`,
  ...smooth,
  run: (cluster) =>
    restartingNoPod(cluster, async () => {
      await cluster.apply({ shards: 5 });
      await cluster.settled();
      await cluster.apply({ shards: 3 }, prune ? ['--prune', ownPods, '--prune-allowlist=apps/v1/StatefulSet'] : []);
      if (!prune) {
        await cluster.settled(240, 2);
        await cluster.kubectl(['delete', 'statefulset', `${name}-3`, `${name}-4`]);
      }
      await cluster.settled(240);
      if (cluster.props.persistence) await cluster.kubectl(['get', 'pvc', `data-${name}-4-0`, `data-${name}-4-1`]);
    }),
});

export const scaleReplicas: Event = {
  title: '1 to 2 to 1 replicas',
  ...smooth,
  run: (cluster) =>
    restartingNoPod(cluster, async () => {
      await cluster.apply({ replicas: 2 });
      // The hard case: the member that is about to go is a primary.
      const { ip = '' } = (await cluster.settled()).find(({ pod }) => pod === `${name}-1-2`) ?? {};
      await cluster.call(ip, 'CLUSTER', 'FAILOVER');
      await eventually(async () => assert.equal(await cluster.info(ip, 'role'), 'master'));
      await cluster.apply({ replicas: 1 });
    }),
};
