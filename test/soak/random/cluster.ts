import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { restart, signaller } from '../../cluster/valkey-cluster/events';
import { badChanges, undo } from '../../cluster/valkey-cluster/mistakes';
import { partition } from '../../cluster/valkey-cluster/network';
import { name, RunningCluster } from '../../cluster/valkey-cluster/running-cluster';
import { fill, missing, Writer } from '../../cluster/valkey-cluster/writer';
import { eventually } from '../../support/kubectl';
import { ClusterLosses } from './cluster-losses';
import type { Dice, Happening, Subject } from './engine';

const healingSeconds = 600;

/** A ValkeyCluster without an operator, of 3 or 4 shards with 1 or 2 replicas. */
export class ClusterSubject implements Subject {
  private readonly cluster: RunningCluster;
  private readonly losses: ClusterLosses;
  private readonly partitions: Promise<unknown>[] = [];
  private filled: string[] = [];
  private writer?: Writer;
  /** The props from before the bad rollout, while the manifests have one. */
  private lastGood?: RunningCluster['props'];
  private hasRolled = false;

  constructor(namespace: string, hasVolumes: boolean) {
    const image = process.env.OPSYNTH_TEST_VALKEY_IMAGE;
    this.cluster = new RunningCluster(namespace, { persistence: hasVolumes && { size: '1Gi' }, image });
    this.losses = new ClusterLosses(this.cluster);
  }

  get allowances() {
    return this.losses.allowances;
  }

  async start() {
    await this.cluster.createNamespace();
    await this.cluster.apply();
    await this.cluster.settled();
    this.filled = await eventually(() => fill(this.cluster, 5000), 15);
    await sleep(2000);
    this.writer = await Writer.start(this.cluster, 'written');
  }

  happenings(): Happening[] {
    const back = this.lastGood ? [this.revert, this.undo] : [this.badRollout, this.badRollout];
    const undoing = this.hasRolled ? [this.undo] : [];
    return [this.goodRollout, ...back, ...undoing, this.lostPod, this.lostPod, this.scaling, this.partition];
  }

  private goodRollout: Happening = async (dice) => {
    this.hasRolled = true;
    const backlog = dice.between(1000, 9000);
    if (backlog % 2 === 0 && !this.lastGood) return restart(this.cluster).then(() => 'a restart');
    const { image } = this.lastGood ?? this.cluster.props;
    this.lastGood = undefined;
    await this.cluster.apply({ image, config: { 'tcp-backlog': backlog, maxclients: backlog } });
    return 'a good rollout';
  };

  private badRollout: Happening = async (dice) => {
    const kind = dice.pick(['setting', 'image'] as const);
    this.hasRolled = true;
    this.lastGood = this.cluster.props;
    await this.cluster.apply(badChanges[kind]);
    return `a bad ${kind}`;
  };

  // It fails for a new shard, which has no earlier revision, and still undoes the others.
  private undo: Happening = () =>
    undo(this.cluster).then(
      () => 'an undo',
      () => 'an undo of the older shards',
    );

  private revert = async () => {
    this.cluster.props = this.lastGood ?? this.cluster.props;
    this.lastGood = undefined;
    await this.cluster.apply();
    return 'a revert';
  };

  private scaling: Happening = async (dice) => {
    const { shards, replicas = 1 } = this.cluster.props;
    const change = dice.pick([{ shards: 7 - shards }, { replicas: 3 - replicas }]);
    await this.cluster.apply(change);
    return `scaling to ${JSON.stringify(change)}`;
  };

  private podName(dice: Dice) {
    const { shards, replicas = 1 } = this.cluster.props;
    return `${name}-${dice.between(0, shards - 1)}-${dice.between(0, replicas)}`;
  }

  private lostPod: Happening = async (dice) => {
    const [podName, way] = [this.podName(dice), dice.pick(['deleted', 'crashed', 'lost with its machine'])];
    const remove = (...flags: string[]) =>
      this.cluster.kubectl(['delete', 'pod', podName, '--wait=false', '--ignore-not-found', ...flags]);
    const pod = (await this.cluster.pods()).find((each) => each.name === podName);
    if (way === 'deleted' || !pod?.ip) return remove().then(() => `${podName} deleted`);
    const signal = await signaller(this.cluster, { pod: podName, ip: pod.ip }).catch(() => undefined);
    const remark = await this.losses.crash(pod, async () => {
      await signal?.(way === 'crashed' ? 'KILL' : 'STOP').catch(() => {});
      if (way !== 'crashed') await remove('--grace-period=1');
    });
    return `${podName} ${way}${remark ?? ''}`;
  };

  private partition: Happening = async (dice) => {
    const names = Array.from({ length: dice.between(1, 2) }, () => this.podName(dice));
    const seconds = dice.between(8, 30);
    const pods = (await this.cluster.pods()).filter(({ ip }) => ip);
    const side = pods.filter((pod) => names.includes(pod.name));
    const rest = pods.filter((pod) => !side.includes(pod));
    if (side.length === 0 || rest.length === 0) return `${names} had no address to cut off`;
    await this.losses.cut(side, seconds);
    const end = await partition(
      side.map(({ ip }) => ip),
      rest.map(({ ip }) => ip),
    );
    this.partitions.push(sleep(seconds * 1000).then(end));
    return `${names} cut off for ${seconds} s`;
  };

  /** The StatefulSets of shards that have left the manifests. */
  private async removedShards() {
    const { items } = JSON.parse(await this.cluster.kubectl(['get', 'statefulsets', '-o', 'json']));
    return items.slice(this.cluster.props.shards) as { metadata: { name: string } }[];
  }

  /** Whether a removed shard still has its slots when no pod of it can start. */
  private async isStranded(shard?: string) {
    if (!shard) return false;
    return eventually(async () => {
      const pods = await this.cluster.pods();
      const members = await this.cluster.members(pods[0]?.ip ?? '');
      assert.match(await this.cluster.call(pods[0]?.ip ?? '', 'CLUSTER', 'INFO'), /cluster_slots_assigned:16384/);
      if (!members.some(({ pod, slots }) => slots > 0 && pod.startsWith(shard))) return false;
      const own = pods.filter((pod) => pod.name.startsWith(shard));
      const template = await this.cluster.kubectl(['get', 'statefulset', shard, '-o', 'jsonpath={.spec.template}']);
      assert.ok(/missing/.test(template) && own.every(({ waiting }) => /BackOff/.test(waiting ?? '')), 'not drained');
      return true;
    }, healingSeconds);
  }

  async finish() {
    await Promise.all(this.partitions);
    // An undo may have brought a bad revision back, so the last good manifests are applied in any case.
    await this.revert();
    const { shards } = this.cluster.props;
    const removed = await this.removedShards();
    if (await this.isStranded(removed[0]?.metadata.name)) {
      // As the manual says: a revert reaches only the shards that are in the manifests.
      console.log(`${this.cluster.namespace}: the removed shard has slots and no good pod, so it is added again`);
      await this.cluster.apply({ shards: shards + removed.length });
      await this.cluster.settled(healingSeconds);
      await this.cluster.apply({ shards });
    }
    for (const { metadata } of removed) {
      await eventually(async () => {
        const logs = await this.cluster.kubectl(['logs', `--selector=opsynth.dev/shard=${shards}`, '--tail=-1']);
        const [{ ip = '' } = {}] = await this.cluster.pods();
        const hasSlots = (await this.cluster.members(ip)).some(
          ({ pod, slots }) => slots > 0 && pod.startsWith(metadata.name),
        );
        if (hasSlots || !logs.includes('is drained')) throw new Error(`${metadata.name} is not drained`);
      }, healingSeconds);
      await this.cluster.kubectl(['delete', 'statefulset', metadata.name, '--wait=false']);
    }
    await eventually(async () => {
      await this.cluster.checkSettled();
      await this.cluster.kubectl(['rollout', 'status', 'statefulset', '--timeout=5s']);
      await this.cluster.checkSettled();
    }, healingSeconds);
  }

  async count() {
    await this.writer?.stop();
    const acknowledged = new Map([
      ...this.filled.map((key) => [key, 0] as const),
      ...(this.writer?.acknowledged ?? []),
    ]);
    return { acknowledged, lost: await eventually(() => missing(this.cluster, [...acknowledged.keys()]), 30) };
  }

  saveLogs() {
    return this.cluster.saveLogs();
  }

  async remove() {
    await Promise.all([this.writer?.stop(), ...this.partitions]);
    await this.cluster.remove();
  }
}
