import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, own } from '../../kubernetes/json';
import { minorOf } from '../../kubernetes/versions';
import type { ObjectReporter } from '../object-reporter';
import type { ListKey } from './shape';

// Before this version, server-side apply needs every key field of an item; from it on, any one of them.
const firstMinorWithPartialKeys = 33;

/** Equal for equal data, whatever the order of keys. */
export function fingerprint(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  if (!isRecord(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${fingerprint(value[key])}`)}}`;
}

function keyValue(item: Record<string, unknown>, key: ListKey): unknown {
  const value = own(item, key.name);
  return value === undefined ? key.default : value;
}

/** Checks that the items of a set, or of a list with key fields, can be told apart. */
export function checkListKeys(
  items: readonly unknown[],
  keys: readonly ListKey[],
  path: FieldPath,
  reporter: ObjectReporter,
): void {
  const seen = items.length > 1 ? new Map<string, number>() : undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (item == null) continue;
    let identity = '';
    if (keys.length === 0) identity = fingerprint(item);
    else if (!isRecord(item)) continue;
    else {
      let missing = 0;
      for (const key of keys) {
        const value = keyValue(item, key);
        if (value === undefined) missing++;
        if (seen) identity += `${fingerprint(value)},`;
      }
      if (missing === keys.length || (missing > 0 && minorOf(reporter.kubernetesVersion) < firstMinorWithPartialKeys)) {
        const field = [...path, index, keys.find((key) => keyValue(item, key) === undefined)?.name ?? ''];
        const message = 'is missing, and the items of this list are told apart by it';
        if (!reporter.willMute(field))
          reporter.error({ rule: 'missing-list-key', path: field, message, fix: 'add it' });
        reporter.mute(field);
        continue;
      }
    }
    const first = seen?.get(identity);
    if (first === undefined) seen?.set(identity, index);
    else reportDuplicate(keys, [...path, index], first, reporter);
  }
}

function reportDuplicate(keys: readonly ListKey[], item: FieldPath, first: number, reporter: ObjectReporter): void {
  const path = keys[0] ? [...item, keys[0].name] : item;
  const names = keys.map((key) => key.name).join(' and ');
  if (reporter.willMute(path)) return;
  reporter.error({
    rule: 'duplicate-list-key',
    path,
    message: `item ${first} of the list ${names ? `has the same ${names}` : 'is the same'}`,
    fix: 'change or remove one of them',
  });
  reporter.muteExactly(path);
}
