export type JsonRecord = Record<string, unknown>;

/** True for what YAML calls a mapping. */
export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** False for class instances, such as cdk8s's Lazy and Quantity. Jest gives each test an Object.prototype of its own. */
export function isPlainRecord(value: unknown): value is JsonRecord {
  if (!isRecord(value)) return false;
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

// These read past a value of the wrong shape, which something else reports.
export const recordOf = (value: unknown): JsonRecord => (isRecord(value) ? value : {});
export const itemsOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
export const recordsIn = (list: unknown): JsonRecord[] => itemsOf(list).filter(isRecord);

/** Looks up a key that a user chose, so that `constructor` finds nothing inherited. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record != null && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Sets a key that a user chose, so that `__proto__` is a key like any other. */
export function setOwn<T>(record: Record<string, T>, key: string, value: NoInfer<T>): void {
  if (key !== '__proto__') record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** No Kubernetes type comes near it. */
const maxDepth = 200;

/** A deep copy of plain data, without the keys whose value is undefined. Class instances are shared. */
export function copyJson<T>(value: T, depth = 0): T {
  if (depth > maxDepth) throw new Error(`the value is nested over ${maxDepth} deep; does it contain itself?`);
  if (Array.isArray(value)) return value.map((item: unknown) => copyJson(item, depth + 1)) as T;
  if (!isPlainRecord(value)) return value;
  const copy: JsonRecord = {};
  for (const key of Object.keys(value))
    if (value[key] !== undefined) setOwn(copy, key, copyJson(value[key], depth + 1));
  return copy as T;
}

/** Equality of plain data, whatever the order of keys. An undefined value counts as an absent key. */
export function equalJson(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equalJson(item, right[index]));
  }
  if (!isRecord(left) || !isRecord(right)) return false;
  return (
    Object.keys(left).every((key) => equalJson(left[key], own(right, key))) &&
    Object.keys(right).every((key) => right[key] === undefined || Object.hasOwn(left, key))
  );
}

/** Whether a text is part of any string or key of plain data. */
export function hasText(value: unknown, text: string): boolean {
  if (typeof value === 'string') return value.includes(text);
  if (Array.isArray(value)) {
    for (const item of value) if (hasText(item, text)) return true;
  } else if (isRecord(value)) {
    for (const key in value) if (key.includes(text) || hasText(value[key], text)) return true;
  }
  return false;
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
