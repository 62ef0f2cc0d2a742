import { isRecord, type JsonRecord, own } from '../kubernetes/json';
import { type Identify, orderMerged } from './list-order';
import type { MergePlace } from './merge-place';

export type MergeRecords = (base: JsonRecord, patch: JsonRecord, place: MergePlace) => JsonRecord;

export interface MergedList {
  readonly items: unknown[];
  /** The base as Kubernetes sees it afterwards. It edits that list in place, and `$setElementOrder` then reads it. */
  readonly baseAfterwards: readonly unknown[];
}

export function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'list' : typeof value;
}

export function hasPatchDirective(value: unknown): value is JsonRecord {
  return isRecord(value) && Object.hasOwn(value, '$patch');
}

/** Whether the lists hold objects rather than scalars; fails unless all items have one type. */
export function holdRecords(items: readonly unknown[], place: MergePlace): boolean {
  const types = [...new Set(items.map(typeOf))];
  if (types.length === 0) place.fail('there are no items to put in order; leave $setElementOrder out');
  if (types.length > 1 || types[0] === 'list' || types[0] === 'null') {
    place.fail(`a list merges only if its items are all objects or all scalars of one type, not ${types.join(', ')}`);
  }
  return types[0] === 'object';
}

/** Identifies items by the list's merge key, and fails on an item that has none. */
export function identifier(place: MergePlace): Identify {
  const { mergeKey } = place;
  if (mergeKey === undefined) return (item) => item;
  return (item) => {
    const identity = isRecord(item) ? own(item, mergeKey) : undefined;
    if (identity === undefined || (typeof identity === 'object' && identity !== null)) {
      place.fail(`every item needs a '${mergeKey}', by which this list merges`);
    }
    return identity;
  };
}

/** Kubernetes fills the gap of a repeated scalar with the last one. */
function withoutRepeats(scalars: readonly unknown[]): unknown[] {
  const unique = [...scalars];
  for (let first = 0; first < unique.length; first++) {
    for (let repeat; (repeat = unique.indexOf(unique[first], first + 1)) >= 0; unique.pop()) {
      unique[repeat] = unique.at(-1);
    }
  }
  return unique;
}

function mergeScalars(base: readonly unknown[], patch: readonly unknown[], place: MergePlace): MergedList {
  const merged = withoutRepeats([...base, ...patch]);
  // Go's list has room up to a power of two. If the patch fits in it, removing the base's repeats reorders the base.
  const sharesMemory = base.length > 0 && base.length + patch.length <= 2 ** Math.ceil(Math.log2(base.length));
  const baseAfterwards = sharesMemory ? merged.slice(0, base.length) : base;
  return { items: orderMerged(merged, patch, baseAfterwards, identifier(place)), baseAfterwards };
}

function mergeKeyed(base: JsonRecord[], patch: JsonRecord[], place: MergePlace, merge: MergeRecords): MergedList {
  const mergeKey = place.mergeKey ?? place.fail('this list has no merge key, so its items cannot be objects');
  const identify = identifier(place);
  const kept = [...base];
  // Deleting from a Go list shifts the later items down, and leaves the last slot as it was.
  const vacated: JsonRecord[] = [];
  const changes = patch.filter((item) => !hasPatchDirective(item));
  patch.forEach((item, index) => {
    if (!hasPatchDirective(item) || item.$patch === 'replace') return;
    if (item.$patch !== 'delete') place.fail("use 'delete' or 'replace'", index, '$patch');
    const identity = identify(item);
    for (let at; (at = kept.findIndex((other) => own(other, mergeKey) === identity)) >= 0; kept.splice(at, 1)) {
      vacated.unshift(kept.at(-1) as JsonRecord);
    }
  });
  if (patch.some((item) => item.$patch === 'replace')) {
    return { items: orderMerged(changes, [], changes, identify), baseAfterwards: [...kept, ...vacated] };
  }
  const merged = [...kept];
  for (const change of changes) {
    const identity = identify(change);
    const at = merged.findIndex((other) => own(other, mergeKey) === identity);
    if (at < 0) merged.push(change);
    else merged[at] = merge(merged[at] as JsonRecord, change, place.item(patch.indexOf(change)));
  }
  return { items: orderMerged(merged, changes, kept, identify), baseAfterwards: merged.slice(0, base.length) };
}

/** Merges two lists of a field whose strategy is `merge`. */
export function mergeLists(base: unknown[], patch: unknown[], place: MergePlace, merge: MergeRecords): MergedList {
  if (base.length + patch.length === 0) return { items: base, baseAfterwards: base };
  if (!holdRecords([...base, ...patch], place)) return mergeScalars(base, patch, place);
  return mergeKeyed(base as JsonRecord[], patch as JsonRecord[], place, merge);
}

/** Fails unless `order` names the patch's items, and in the same order. An empty list on either side passes. */
export function checkElementOrder(patch: readonly unknown[], order: readonly unknown[], place: MergePlace): void {
  if (order.length === 0) return;
  const identify = identifier(place);
  const items = patch.filter((item) => !(place.mergeKey && isRecord(item) && item.$patch === 'delete'));
  let next = 0;
  for (const item of items) {
    if (hasPatchDirective(item) && next < order.length) continue;
    next = order.findIndex((entry, index) => index >= next && identify(entry) === identify(item)) + 1;
    if (next === 0) place.fail('$setElementOrder must name every item of this list, in the same order');
  }
}
