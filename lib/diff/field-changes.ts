import type { FieldPath } from '../kubernetes/field-path';
import { equalJson, isRecord, own } from '../kubernetes/json';
import type { FieldChange } from './model';

function tryByName(list: readonly unknown[]): Map<string, unknown> | undefined {
  const named = new Map(
    list.flatMap((item) => (isRecord(item) && typeof item.name === 'string' ? [[item.name, item] as const] : [])),
  );
  return named.size === list.length ? named : undefined;
}

function listChanges(before: readonly unknown[], after: readonly unknown[], path: FieldPath): FieldChange[] {
  const [old, now] = [tryByName(before), tryByName(after)];
  if (old && now) {
    const changes = [...new Set([...old.keys(), ...now.keys()])].flatMap((name) =>
      fieldChanges(old.get(name), now.get(name), [...path, `name=${name}`]),
    );
    const [oldOrder, newOrder] = [
      [...old.keys()].filter((name) => now.has(name)),
      [...now.keys()].filter((name) => old.has(name)),
    ];
    return equalJson(oldOrder, newOrder) ? changes : [{ path, before: oldOrder, after: newOrder }, ...changes];
  }
  if (![...before, ...after].every(isRecord)) return [{ path, before, after }];
  return (before.length > after.length ? before : after).flatMap((_, index) =>
    fieldChanges(before[index], after[index], [...path, index]),
  );
}

/** The smallest parts in which two values differ. */
export function fieldChanges(before: unknown, after: unknown, path: FieldPath = []): FieldChange[] {
  if (equalJson(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after)) return listChanges(before, after, path);
  if (!isRecord(before) || !isRecord(after)) return [{ path, before, after }];
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => fieldChanges(own(before, key), own(after, key), [...path, key]));
}
