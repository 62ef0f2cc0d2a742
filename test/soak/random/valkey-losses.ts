import { setTimeout as sleep } from 'node:timers/promises';
import type { Pod } from '../../cluster/running-store';
import { isSentinel, isServer, type RunningValkey } from '../../cluster/valkey/running-valkey';
import type { Allowance } from './engine';

/** What a replica may lag, on a busy machine. */
const lagMs = 2000;
/** How long after a cut the pods may take to find each other again. */
const mendingMs = 15_000;

/** The losses that docs/topologies.md allows, worked out from what the servers say just before each blow. */
export class ValkeyLosses {
  readonly allowances: Allowance[] = [];
  private readonly cuts: { from: number; to: number }[] = [];

  constructor(private readonly store: RunningValkey) {}

  /** The servers that answer and hold the keys. */
  private async holders() {
    const read = async (pod: Pod) => {
      const word = await this.store.call(pod.ip, 'CONFIG', 'GET', 'cluster-announce-human-nodename');
      return word.includes(',cold-')
        ? []
        : [{ ...pod, isPrimary: (await this.store.info(pod.ip, 'role')) === 'master' }];
    };
    const servers = (await this.store.pods()).filter((pod) => isServer(pod) && pod.ip);
    return (await Promise.all(servers.map((pod) => Promise.race([read(pod).catch(() => []), sleep(3000, [])])))).flat();
  }

  private allow(from: number, to: number) {
    this.allowances.push({ covers: () => true, from, to });
  }

  /** A crash loses what the replicas lacked. Without volumes, a crash of the only copy loses all. */
  async crash(victim: Pod, strike: () => Promise<unknown>) {
    const holders = await this.holders();
    const began = Date.now();
    await strike();
    if (!holders.some(({ name }) => name === victim.name)) return;
    // A replica that has been told to stop may already have decided to go.
    const copies = holders.filter(
      ({ name, isPrimary, terminating }) => name !== victim.name && (isPrimary || !terminating),
    );
    if (copies.length === 0 && !this.store.props.persistence) return this.allow(0, Date.now());
    if (copies.some(({ isPrimary }) => isPrimary)) return;
    // A replica that was cut off lacks the writes since then.
    const cuts = this.cuts.filter(({ to }) => to > began - mendingMs);
    this.allow(Math.min(began, ...cuts.map(({ from }) => from)) - lagMs, Date.now());
  }

  /** A primary that two Sentinels cannot reach takes writes for a while, and loses them if it is replaced. */
  async cut(side: Pod[], seconds: number) {
    const [from, to] = [Date.now(), Date.now() + seconds * 1000];
    const primary = (await this.holders()).find(({ isPrimary }) => isPrimary);
    if (side.some(isServer)) this.cuts.push({ from, to });
    const sentinels = side.filter(isSentinel).length;
    const isDeserted = side.some(({ name }) => name === primary?.name) ? sentinels < 2 : sentinels >= 2;
    if (isDeserted || !primary) this.allow(from - lagMs, to + lagMs);
  }
}
