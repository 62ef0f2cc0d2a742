import { groupKindOf, type KubernetesObject } from '../../../kubernetes/object';
import { podCli, serverContainer, serverLabels } from '../../server/layout';

// The pods move slots by themselves, and are ready meanwhile. This tells from outside how far they are.

const allSlots = 16384;

export interface Shard {
  /** The cluster's name. */
  readonly cluster: string;
  readonly index: number;
}

/** Undefined unless the object is the StatefulSet of a shard. */
export function tryShardOf(object: KubernetesObject): Shard | undefined {
  const { name, labels = {} } = object.metadata ?? {};
  const [cluster = '', index] = [labels['app.kubernetes.io/instance'], Number(labels['opsynth.dev/shard'])];
  const isOurs = Object.entries(serverLabels(cluster)).every(([key, value]) => labels[key] === value);
  const isShard = groupKindOf(object) === 'apps/StatefulSet' && isOurs && name === `${cluster}-${index}`;
  return isShard ? { cluster, index } : undefined;
}

/** What to run in the first pod of a shard, for `tryReadSlots`. */
export function slotQuery({ cluster, index }: Shard): { pod: string; container: string; command: string[] } {
  return {
    pod: `${cluster}-${index}-0`,
    container: serverContainer,
    command: ['sh', '-c', `cat /config/shards; echo; ${podCli} CLUSTER NODES`],
  };
}

/** One pod's view of its cluster. */
export interface SlotView {
  /** The number of shards that it works towards. */
  readonly shards: number;
  /** How many slots each shard has. A node that has not told its name yet is in none. */
  readonly slots: ReadonlyMap<number, number>;
}

export function countSlots(ranges: readonly string[]): number {
  return ranges.reduce((count, range) => {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
    return first === undefined ? count : count + Number(last) - Number(first) + 1;
  }, 0);
}

/** Undefined if the server has not answered. */
export function tryReadSlots(cluster: string, output: string): SlotView | undefined {
  const [size = '', ...lines] = output.split(/\r?\n/);
  const nodes = lines.filter((line) => /^[\da-f]{40} /.test(line)).map((line) => line.split(' '));
  if (nodes.length === 0) return undefined;
  const slots = new Map<number, number>();
  for (const [, address = '', ...rest] of nodes) {
    const [, owner, shard] = /^[^,]*,([^.,]+)-(\d+)-\d+\./.exec(address) ?? [];
    if (owner === cluster) slots.set(Number(shard), (slots.get(Number(shard)) ?? 0) + countSlots(rest.slice(6)));
  }
  return { shards: Number(size), slots };
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** How many slots must still move until the first `shards` shards have all, in even shares. */
export function slotsToMove({ slots }: SlotView, shards: number): number {
  const counts = Array.from({ length: shards }, (_, shard) => slots.get(shard) ?? 0);
  const [least, most] = [Math.floor(allSlots / shards), Math.ceil(allSlots / shards)];
  const lacking = sum(counts.map((count) => Math.max(0, least - count)));
  return Math.max(lacking, allSlots - sum(counts.map((count) => Math.min(count, most))));
}

/** Undefined once the slots are even over `shards` shards, and will stay so. */
export function whyUneven(view: SlotView, shards: number): string | undefined {
  const left = slotsToMove(view, shards);
  const isTold = view.shards === shards;
  if (left === 0 && isTold) return undefined;
  const shown = [...view.slots].filter(([shard, count]) => shard < shards || count > 0);
  const shares = shown.sort(([one], [other]) => one - other).map(([shard, count]) => `${shard}: ${count}`);
  const waits = isTold ? '' : `; the pods have yet to see that there are ${shards} shards, which takes up to 90 s`;
  return `${left} slots are left to move (by shard, ${shares.join(', ')})${waits}`;
}

/** Undefined if the shard is removed and the others have every slot, so that deleting it loses nothing. */
export function whyNeeded({ shards, slots }: SlotView, { index }: Shard): string | undefined {
  const own = slots.get(index) ?? 0;
  if (own > 0) return `it still has ${own} slots`;
  if (!(index >= shards)) return 'its cluster still counts it as a shard';
  return sum([...slots.values()]) === allSlots ? undefined : 'the other shards do not have all slots';
}
