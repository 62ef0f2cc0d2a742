import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'iovalkey';
import { type Pod, type RunningCluster, shardOf } from '../../cluster/valkey-cluster/running-cluster';
import type { Allowance } from './engine';

/** What a replica may lag, on a busy machine. */
const lagMs = 2000;

/** The losses that docs/topologies.md allows, worked out from what the servers say just before each blow. */
export class ClusterLosses {
  readonly allowances: Allowance[] = [];
  private readonly cuts: { shards: string[]; from: number; to: number }[] = [];

  constructor(private readonly cluster: RunningCluster) {}

  /** Undefined for a pod without a server that answers. */
  private stateOf(pod: Pod) {
    const read = async () => {
      const members = await this.cluster.members(pod.ip);
      const self = members.find(({ flags }) => flags.includes('myself'));
      const { ranges = [] } = members.find(({ id }) => id === self?.primary) ?? self ?? {};
      const isPrimary = self?.primary === '-';
      const hasSynced = isPrimary || (await this.cluster.info(pod.ip, 'master_link_down_since_seconds')) !== '-1';
      return { ranges, isPrimary, hasKeys: ranges.length > 0 && hasSynced };
    };
    return pod.ip ? Promise.race([read().catch(() => undefined), sleep(3000, undefined)]) : undefined;
  }

  private allow(ranges: number[][], from: number, to: number) {
    const covers = (key: string) => {
      const slot = new Command('get', [key]).getSlot() ?? -1;
      return ranges.some(([first = 0, last = first]) => first <= slot && slot <= last);
    };
    this.allowances.push({ covers, from, to });
  }

  /** A crash loses what the replicas lacked. Without volumes, a crash of the only copy loses the shard: then it says so. */
  async crash(victim: Pod, strike: () => Promise<unknown>) {
    const shard = shardOf(victim.name);
    const mates = (await this.cluster.pods()).filter(({ name }) => name !== victim.name && shardOf(name) === shard);
    const [state, ...others] = await Promise.all([victim, ...mates].map((pod) => this.stateOf(pod)));
    const began = Date.now();
    await strike();
    if (!state?.hasKeys) return;
    // A replica that has been told to stop may already have decided to go.
    const copies = others.filter((other, index) => other?.hasKeys && (other.isPrimary || !mates[index]?.terminating));
    if (copies.length === 0 && !this.cluster.props.persistence) {
      this.allow(state.ranges, 0, Date.now());
      // A mate that was only slow to answer would excuse too much, so the reader is told.
      const silent = mates.filter((mate, index) => mate.ready && !others[index]).map(({ name }) => name);
      return `, with its shard's only copy${silent.length > 0 ? `, though ${silent} is ready and silent` : ''}`;
    }
    if (!state.isPrimary && copies.some((copy) => copy?.isPrimary)) return;
    // A replica that was cut off lacks the writes since then.
    const cuts = this.cuts.filter(({ shards, to }) => shards.includes(shard) && to > began - 15_000);
    this.allow(state.ranges, Math.min(began, ...cuts.map(({ from }) => from)) - lagMs, Date.now());
  }

  /** A primary that is cut off takes writes for a while, and loses them if the others have replaced it. */
  async cut(pods: Pod[], seconds: number) {
    const states = await Promise.all(pods.map((pod) => this.stateOf(pod)));
    const [from, to] = [Date.now(), Date.now() + seconds * 1000];
    this.cuts.push({ shards: pods.map(({ name }) => shardOf(name)), from, to });
    for (const state of states) if (state?.isPrimary) this.allow(state.ranges, from - lagMs, to + lagMs);
  }
}
