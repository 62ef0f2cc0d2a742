import { type FieldPath, formatPath } from '../kubernetes/field-path';
import { isRecord, type JsonRecord, own } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import type { Schema } from '../kubernetes/schema';
import { nearest, suggestName } from '../kubernetes/suggest';
import type { EnvVar } from '../kubernetes/types';
import { orderByReferences } from './env-order';
import { type Identify, orderMerged } from './list-order';

export interface KeyedListMerge {
  readonly base: readonly unknown[];
  readonly patch: readonly unknown[];
  readonly schema: Schema;
  readonly path: FieldPath;
  readonly problems: Problem[];
  readonly mergeItem: (base: unknown, patch: JsonRecord, index: number) => unknown;
}

/** The lists that keep the base's order and put new items last. Init containers run in this order. */
const nouns = new Map<string | undefined, string>([
  ['core.v1.Container', 'container'],
  ['core.v1.Volume', 'volume'],
]);

/** `{ $patch: 'replace' }` on its own, which empties the list that it is in. */
export function isReplaceMarker(item: unknown): boolean {
  return isRecord(item) && item.$patch === 'replace' && Object.keys(item).length === 1;
}

/** A port is its number and its protocol, as it is to the kubelet. */
export function identifierFor(list: Schema): Identify {
  const key = list['x-kubernetes-patch-merge-key'];
  return (item) => {
    if (key === undefined || !isRecord(item)) return item;
    return key === 'containerPort' ? `${String(item[key])}/${String(item.protocol ?? 'TCP')}` : own(item, key);
  };
}

function describeMissingImage(name: string, existing: readonly string[]): string {
  const closest = nearest(name, existing, Infinity);
  if (closest === undefined) return 'a new container needs an image';
  const choices = existing.length > 1 ? ` (there are ${existing.join(', ')})` : '';
  return `no container has this name, and a new one needs an image; did you mean '${closest}'?${choices}`;
}

/** Merges the items that share a key. `$patch: replace` beside a key replaces that item alone. */
export function mergeKeyedList({ base, patch, schema, path, problems, mergeItem }: KeyedListMerge): unknown[] {
  const key = schema['x-kubernetes-patch-merge-key'] ?? '';
  const itemType = schema.items?.$ref;
  const noun = nouns.get(itemType);
  const identify = identifierFor(schema);
  const names = (): string[] => base.map((item) => String(identify(item)));
  const isDeletion = (item: unknown): boolean => isRecord(item) && item.$patch === 'delete';
  const deleted = new Set(patch.filter(isDeletion).map(identify));
  const kept = patch.some(isReplaceMarker) ? [] : base.filter((item) => !deleted.has(identify(item)));
  const merged = [...kept];
  const seen = new Map<unknown, number>();

  patch.forEach((item, index) => {
    if (isReplaceMarker(item)) return;
    const report = (message: string): void => {
      problems.push({ path: [...path, index, key], value: isRecord(item) ? item[key] : undefined, message });
    };
    if (!isRecord(item)) return void problems.push({ path: [...path, index], message: `use an object with a ${key}` });
    const keyType = key === 'containerPort' ? 'number' : 'string';
    if (typeof item[key] !== keyType || item[key] === '')
      return report(`give a ${keyType}, since the list merges by it`);
    const identity = identify(item);
    if (isDeletion(item)) {
      if (!noun || names().includes(String(identity))) return;
      return report(`there is no such ${noun} to delete; ${suggestName(String(identity), names())}`);
    }
    const earlier = seen.get(identity);
    // Two spread constraints may share a topology key.
    if (earlier !== undefined && key !== 'topologyKey') {
      return report(`${formatPath([...path, earlier])} has the same ${key}; join the two into one`);
    }
    seen.set(identity, index);
    // Of variables that the base repeats, the last is the one that counts.
    const at = earlier === undefined ? kept.findLastIndex((other) => identify(other) === identity) : -1;
    const result = mergeItem(kept[at], item, index);
    const needsImage = noun === 'container' && isRecord(result) && !result.image;
    if (needsImage && at < 0 && !names().includes(String(identity))) {
      return report(describeMissingImage(String(identity), names()));
    }
    if (needsImage && (at < 0 || (kept[at] as JsonRecord).image)) {
      problems.push({
        path: [...path, index, 'image'],
        message: 'this leaves the container without an image; give one',
      });
    } else if (result !== undefined) merged[at < 0 ? merged.length : at] = result;
  });

  if (noun) return merged;
  const ordered = orderMerged(
    merged,
    patch.filter((item) => !isDeletion(item)),
    kept,
    identify,
  );
  return itemType === 'core.v1.EnvVar' ? orderByReferences(ordered as EnvVar[], base as EnvVar[]) : ordered;
}
