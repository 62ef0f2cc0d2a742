import { isRecord, type JsonRecord, setOwn } from '../kubernetes/json';

/** Patches nested deeper than this are refused. No Kubernetes type comes near it. */
const maxPatchDepth = 200;

/** False for class instances, such as cdk8s's Lazy and Quantity, which a merge passes on untouched. */
export function isPlainRecord(value: unknown): value is JsonRecord {
  if (!isRecord(value)) return false;
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A deep copy without undefined fields. Class instances are shared. */
export function copyPlain<T>(value: T, depth = 0): T {
  if (depth > maxPatchDepth) throw new Error(`the value is nested over ${maxPatchDepth} deep; does it contain itself?`);
  if (Array.isArray(value)) return value.map((item: unknown) => copyPlain(item, depth + 1)) as T;
  if (!isPlainRecord(value)) return value;
  const copy: JsonRecord = {};
  for (const key of Object.keys(value)) {
    if (value[key] !== undefined) setOwn(copy, key, copyPlain(value[key], depth + 1));
  }
  return copy as T;
}

export function removeKey(record: JsonRecord, key: string): void {
  Reflect.deleteProperty(record, key);
}
