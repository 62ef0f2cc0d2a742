import { type CelInput, type CelList, celList, type CelMap, celMap, type CelValue } from '@bufbuild/cel';
import { isCelList, isCelMap, isCelType, isCelUint } from '@bufbuild/cel';
import { create } from '@bufbuild/protobuf';
import { isReflectMessage, reflect, type ReflectMessage } from '@bufbuild/protobuf/reflect';
import { DurationSchema, type Timestamp, TimestampSchema } from '@bufbuild/protobuf/wkt';
import { isRecord, type JsonRecord, own } from '../../kubernetes/json';
import type { Schema } from '../../kubernetes/schema';
import { tryParseDuration } from '../custom/duration';
import { celNamesOf, visibleProperties } from './types';

/** What the value of a library's type, such as a quantity or an optional, holds. */
interface Opaque {
  readonly type: string;
  readonly content: unknown;
  /** Equal for equal values. An optional is compared by what it holds. */
  readonly identity: string;
}

// The evaluator has no place for new types, so each such value is an empty map that stands for it.
const opaques = new WeakMap<object, Opaque>();
const unordered = new WeakSet<CelList>();

export function opaque(type: string, content: unknown, identity = ''): CelMap {
  const handle = celMap(new Map<string, CelInput>());
  opaques.set(handle, { type, content, identity });
  return handle;
}

export function opaqueTypeOf(value: CelValue): string | undefined {
  return opaques.get(value as object)?.type;
}

export function contentOf(value: CelValue, type: string): unknown {
  const found = opaques.get(value as object);
  if (found?.type !== type) throw new Error(`no matching overload: a ${type} is needed`);
  return found.content;
}

export function optional(value?: CelValue): CelMap {
  return opaque('optional', value);
}

export function valueOfOptional(value: CelValue): CelValue | undefined {
  return contentOf(value, 'optional') as CelValue | undefined;
}

const nanosPerSecond = 1_000_000_000n;

export function duration(nanos: bigint): CelValue {
  const parts = { seconds: nanos / nanosPerSecond, nanos: Number(nanos % nanosPerSecond) };
  return reflect(DurationSchema, create(DurationSchema, parts));
}

/** The nanoseconds of a duration or a timestamp. */
export function nanosOf(value: CelValue): bigint | undefined {
  if (!isReflectMessage(value)) return undefined;
  const { seconds, nanos } = value.message as unknown as { seconds: bigint; nanos: number };
  return seconds * nanosPerSecond + BigInt(nanos);
}

/** The offsets with which times were written, which Go keeps for printing them. */
const zones = new WeakMap<object, { readonly zone: string; readonly offset: number }>();

export function timestamp(text: string): CelValue {
  const fraction = /[.,](\d+)/.exec(text)?.[1] ?? '';
  const [zone = '', sign = '', hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)$/.exec(text.slice(10)) ?? [];
  // Go takes an hour of one digit and an offset of 24 hours, which JavaScript does not.
  const local = text
    .toUpperCase()
    .replace(zone, zone && 'Z')
    .replace(/[.,]\d+/, '')
    .replace(/T(?=\d:)/, 'T0');
  const offset = Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
  const seconds = BigInt(Date.parse(local) / 1000 - offset);
  const message = create(TimestampSchema, { seconds, nanos: Number(fraction.padEnd(9, '0').slice(0, 9)) });
  if (offset !== 0) zones.set(message, { zone, offset });
  return reflect(TimestampSchema, message);
}

export function formatTimestamp({ message }: ReflectMessage): string {
  const { seconds, nanos } = message as Timestamp;
  const { zone = 'Z', offset = 0 } = zones.get(message) ?? {};
  const fraction = `.${String(nanos).padStart(9, '0')}`.replace(/\.?0+$/, '');
  return new Date((Number(seconds) + offset) * 1000).toISOString().slice(0, 19) + fraction + zone;
}

/** CEL's equality, in which the order of a set or of a list with keys does not count. */
export function equals(left: CelValue | undefined, right: CelValue | undefined): boolean {
  if (left === right) return true;
  const [a, b] = [isCelUint(left) ? left.value : left, isCelUint(right) ? right.value : right];
  const isNumber = (value: unknown): value is number => typeof value === 'number' || typeof value === 'bigint';
  if (isNumber(a) && isNumber(b)) return a <= b && a >= b;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  const [first, second] = [opaques.get(a), opaques.get(b)];
  if (first || second) {
    if (first?.type !== second?.type || first?.identity !== second?.identity) return false;
    return first?.type !== 'optional' || equals(first.content as CelValue, second?.content as CelValue);
  }
  if (isCelList(a) && isCelList(b)) {
    const others = [...b];
    const isMatched = (item: CelValue, index: number): boolean =>
      equals(item, others[index]) || (unordered.has(a) && others.some((other) => equals(item, other)));
    return a.size === b.size && [...a].every(isMatched);
  }
  if (isCelMap(a) && isCelMap(b))
    return a.size === b.size && [...a.keys()].every((key) => equals(a.get(key), b.get(key)));
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b) === 0;
  if (isCelType(a) && isCelType(b)) return a.name === b.name;
  return isReflectMessage(a) && isReflectMessage(b) && a.desc === b.desc && nanosOf(a) === nanosOf(b);
}

/** An object whose fields are converted when a rule reads them, since most rules read few. */
class LazyFields extends Map<string, CelInput> {
  private readonly pending = new Map<string, readonly [unknown, Schema | undefined]>();

  constructor(record: JsonRecord, schema: Schema | undefined, isResource: boolean) {
    super();
    const properties = schema && visibleProperties(schema, isResource);
    const values = typeof schema?.additionalProperties === 'object' ? schema.additionalProperties : undefined;
    for (const key of Object.keys(record)) {
      const property = own(properties, key);
      // A null counts as an absent field, though not as an absent entry of a map.
      if (record[key] === undefined || (property && record[key] === null)) continue;
      const names = property ? celNamesOf(key) : [];
      for (const name of names.length > 0 ? names : [key]) {
        super.set(name, null);
        this.pending.set(name, [record[key], property ?? values]);
      }
    }
  }

  override get(name: string): CelInput | undefined {
    const source = this.pending.get(name);
    if (source) super.set(name, toCelValue(...source));
    this.pending.delete(name);
    return super.get(name);
  }

  override entries(): MapIterator<[string, CelInput]> {
    for (const name of [...this.pending.keys()]) this.get(name);
    return super.entries();
  }
}

/** Data as rules see it under a schema. Without one, whole numbers are ints. */
export function toCelValue(
  value: unknown,
  schema?: Schema,
  isResource = schema?.['x-kubernetes-embedded-resource'] === true,
): CelValue {
  if (typeof value === 'number') return schema?.type !== 'number' && Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value === 'string' && schema?.type === 'string') {
    if (schema.format === 'byte') return new Uint8Array(Buffer.from(value, 'base64'));
    if (schema.format === 'duration') return duration(tryParseDuration(value) ?? 0n);
    if (schema.format === 'date' || schema.format === 'date-time') return timestamp(value);
  }
  if (isRecord(value)) return celMap(new LazyFields(value, schema, isResource));
  if (!Array.isArray(value)) return (value ?? null) as CelValue;
  const list = celList(value.map((item) => toCelValue(item, schema?.items)));
  if ((schema?.['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic') unordered.add(list);
  return list;
}
