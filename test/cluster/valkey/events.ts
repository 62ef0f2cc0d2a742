import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../support/kubectl';
import { name, type Pod } from '../running-store';
import { badChanges } from '../valkey-cluster/mistakes';
import { partition } from '../valkey-cluster/network';
import { crash, deleteAtOnce, evict, freeze, inPod, replaced, restartAll } from './blows';
import { isProxy, isSentinel, isServer, type RunningValkey } from './running-valkey';
import type { Event } from './trial';
import { Writer } from './writer';

const planned = { keeps: 'acknowledged', mayPause: 3, mayFail: (handovers: number) => 2 * handovers } as const;

/** The bound that docs/topologies.md states. */
const fencingSeconds = 15;

const promoteLast = (store: RunningValkey) => store.promote(`${name}-${store.props.replicas}`);

export const rollingRestart: Event = {
  title: 'rolling restart of servers, Sentinels and proxies',
  ...planned,
  async run(store, { pods }) {
    await restartAll(store);
    await store.rolledOut();
    await replaced(store, pods);
  },
};

export const configChange: Event = {
  title: 'config change',
  ...planned,
  async run(store, { pods }) {
    await store.apply({ config: { ...store.props.config, 'tcp-backlog': 4321 } });
    await store.rolledOut();
    const { primary, replicas } = await replaced(store, pods.filter(isServer));
    for (const { ip } of [primary, ...replicas]) {
      assert.equal(await store.call(ip, 'CONFIG', 'GET', 'tcp-backlog'), 'tcp-backlog,4321');
    }
  },
};

export const evictions: Event = {
  title: 'eviction of each pod',
  ...planned,
  // Each of the two proxies also hands its connections over.
  mayFail: (handovers) => 2 * handovers + 2,
  async run(store, { pods }) {
    // As a drain does, it takes one of each kind at the same time.
    const evictEach = async (kind: Pod[]) => {
      for (const pod of kind) {
        await evict(store, pod);
        await eventually(async () => assert.ok((await store.pods()).every(({ uid }) => uid !== pod.uid)), 300);
      }
    };
    await Promise.all([isServer, isSentinel, isProxy].map((isKind) => evictEach(pods.filter(isKind))));
  },
};

/** Sentinel starts no election for twice `failover-timeout` after the last one. */
const afterLastElection = () => sleep(9000);

export const primaryKilled: Event = {
  title: "the primary's pod killed",
  keeps: 'replicated',
  mayPause: 8,
  prepare: afterLastElection,
  async run(store, { primary }) {
    await freeze(store, primary);
    await deleteAtOnce(store, [primary]);
    await replaced(store, [primary]);
  },
};

async function crashAndReturn(store: RunningValkey, primary: Pod, script: string) {
  const runId = await store.info(primary.ip, 'run_id');
  await crash(store, primary, script);
  await eventually(async () => assert.notEqual(await store.info(primary.ip, 'run_id'), runId), 120);
  assert.notEqual((await store.settled()).primary.name, primary.name);
}

export const primaryBackEmpty: Event = {
  title: 'the primary back at once, empty',
  keeps: 'replicated',
  run: (store, { primary }) => crashAndReturn(store, primary, 'rm -rf /data/*'),
};

export const primaryBackOld: Event = {
  title: 'the primary back at once, with old files',
  keeps: 'replicated',
  async run(store, { primary, replicas }) {
    await store.call(primary.ip, 'SAVE');
    await inPod(store, primary, 'mkdir /data/.old && cp -r /data/* /data/.old');
    const newer = String(Date.now());
    await store.call(primary.ip, 'SET', 'newer', newer);
    for (const { ip } of replicas)
      await eventually(async () => assert.equal(await store.call(ip, 'GET', 'newer'), newer));
    await crashAndReturn(store, primary, 'rm -rf /data/* && mv /data/.old/* /data && rmdir /data/.old');
    for (const { ip } of [primary, ...replicas]) assert.equal(await store.call(ip, 'GET', 'newer'), newer);
  },
};

export const primaryCutOff: Event = {
  title: 'the primary cut off',
  keeps: 'replicated',
  async run(store, { primary, pods }) {
    // This client is on the primary's side.
    const direct = new Writer(store, primary.ip, 'doomed');
    await direct.served();
    const others = pods.filter((pod) => pod !== primary).map(({ ip }) => ip);
    const end = await partition([primary.ip], others);
    const began = Date.now();
    try {
      await eventually(() => assert.match(direct.errors.at(-1) ?? '', /NOREPLICAS/), 60);
      await eventually(async () => store.call(await store.addressOf(), 'SET', 'meanwhile', 1), 60);
      await sleep(3000);
    } finally {
      await direct.stop();
      await end();
    }
    assert.notEqual((await store.settled()).primary.name, primary.name);
    const seconds = (Math.max(...direct.acknowledged.values()) - began) / 1000;
    return { what: 'last write on the cut-off side', seconds, bound: fencingSeconds };
  },
};

/** With one replica and volumes. The old primary is then the only running server, and must not serve its old keys. */
export const successorKilled: Event = {
  title: 'the primary cut off, and its successor killed as it returns',
  keeps: 'replicated',
  prepare: afterLastElection,
  async run(store, { primary, replicas, pods }) {
    const others = pods.filter((pod) => pod !== primary).map(({ ip }) => ip);
    const end = await partition([primary.ip], others);
    try {
      // Long enough for the old one to give up on its rivals.
      await sleep(25_000);
      for (const successor of replicas) await freeze(store, successor);
      await deleteAtOnce(store, replicas);
    } finally {
      await end();
    }
    await replaced(store, replicas);
  },
};

export const allPodsKilled = (hasVolumes: boolean): Event => ({
  title: 'all pods killed',
  keeps: hasVolumes ? 'acknowledged' : 'nothing',
  // A tie would go to the first pod.
  prepare: promoteLast,
  async run(store, { primary, replicas, pods }) {
    // Only the primary has the last writes.
    await Promise.all(replicas.map((replica) => freeze(store, replica)));
    await sleep(500);
    await freeze(store, primary);
    await deleteAtOnce(store, pods);
    const after = await replaced(store, pods);
    for (const { ip } of after.pods)
      assert.ok(
        pods.every((pod) => pod.ip !== ip),
        `${ip} is an old address`,
      );
    if (hasVolumes) assert.equal(after.primary.name, primary.name);
  },
});

export const scaleTo = (replicas: number, from: number): Event => ({
  title: `from ${from} to ${replicas} replicas${replicas < from ? ', with the primary in the last pod' : ''}`,
  keeps: 'acknowledged',
  prepare: replicas < from ? promoteLast : undefined,
  async run(store, { pods }) {
    assert.equal(store.props.replicas, from);
    await store.apply({ replicas });
    await store.rolledOut();
    const [first] = (await store.settled()).pods.filter(isServer);
    assert.deepEqual([first?.uid, first?.restarts], [pods[0]?.uid, pods[0]?.restarts], 'the first server restarted');
  },
});

export const scaleDownInRollout: Event = {
  title: 'to 0 replicas and a config change in one apply',
  keeps: 'acknowledged',
  prepare: promoteLast,
  async run(store, { pods }) {
    // The hardest way: the one pod that stays restarts, and the primary's Service and the Sentinels are gone.
    store.prunes = true;
    await store.apply({ replicas: 0, config: { 'tcp-backlog': 1234 } });
    await replaced(store, pods);
  },
};

export const badRollout = (way: 'undo' | 'revert'): Event => ({
  title: `a bad rollout, then ${way}`,
  keeps: 'acknowledged',
  // The first pod to roll is then the one with the most to lose.
  prepare: promoteLast,
  async run(store) {
    const good = store.props;
    // The Sentinels get the bad image too.
    await store.apply(way === 'undo' ? badChanges.setting : badChanges.image);
    await eventually(async () => {
      const servers = (await store.pods()).filter(isServer);
      assert.ok(servers.some(({ waiting }) => /Pull|CrashLoop/.test(waiting ?? '')));
    }, 300);
    store.props = good;
    if (way === 'undo') {
      await store.kubectl(['rollout', 'undo', `statefulset/${name}`]);
      await store.settled();
    }
    await store.apply();
    await store.rolledOut();
  },
});
