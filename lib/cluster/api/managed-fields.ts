import { isNamedBy } from '../../diff/owned';
import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord, own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';

// The server's record of who has set which field. In a set of fields, `f:NAME` is a key of a mapping, `k:KEYS` and
// `v:VALUE` are items of a list, and `.` is the holder itself. A node without children stands for its whole value.

export type FieldSet = JsonRecord;
export type Manager = NonNullable<NonNullable<KubernetesObject['metadata']>['managedFields']>[number];

export function fieldsOf({ fieldsV1 }: Manager): FieldSet {
  return isRecord(fieldsV1) ? fieldsV1 : {};
}

export function isLeaf(fields: FieldSet): boolean {
  return Object.keys(fields).length === 0;
}

export function unionOf(left: FieldSet, right: FieldSet): FieldSet {
  if (isLeaf(left) !== isLeaf(right)) return { '.': {}, ...left, ...right };
  const keys = [...new Set([...Object.keys(left), ...Object.keys(right)])];
  const merged = (key: string): unknown => {
    const [one, other] = [left[key], right[key]];
    return isRecord(one) && isRecord(other) ? unionOf(one, other) : (one ?? other);
  };
  return Object.fromEntries(keys.map((key) => [key, merged(key)]));
}

/** The part of a set that covers one key or position of the value that the set describes. */
export function childOf(fields: FieldSet | undefined, value: unknown, part: string | number): FieldSet | undefined {
  const key = Array.isArray(value)
    ? Object.keys(fields ?? {}).find((each) => isNamedBy(each, value[part as number]))
    : `f:${part}`;
  const child = key === undefined ? undefined : own(fields, key);
  return isRecord(child) ? child : undefined;
}

/** The managers of a field of a live object, or of anything in it. An item of a list may be given as `name=NAME`. */
export function managersOf(live: KubernetesObject, path: FieldPath): Manager[] {
  const covers = (fields: FieldSet | undefined, value: unknown, [given, ...rest]: FieldPath): boolean => {
    if (!fields || value === undefined) return false;
    if (given === undefined || isLeaf(fields)) return true;
    if (!Array.isArray(value))
      return isRecord(value) && covers(childOf(fields, value, given), own(value, String(given)), rest);
    const index =
      typeof given === 'number'
        ? given
        : value.findIndex((item) => isRecord(item) && `name=${String(item.name)}` === given);
    return covers(childOf(fields, value, index), value[index], rest);
  };
  return (live.metadata?.managedFields ?? []).filter(
    (manager) => !isLeaf(fieldsOf(manager)) && covers(fieldsOf(manager), live, path),
  );
}
