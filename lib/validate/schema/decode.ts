import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord, own, setOwn } from '../../kubernetes/json';
import { parseQuantity } from '../../kubernetes/quantity';
import { kubernetesApi } from '../../kubernetes/schema';
import { nearest } from '../../kubernetes/suggest';
import { isNewerThanKnown, kubernetesVersions, minorOf, newestKubernetesVersion } from '../../kubernetes/versions';
import type { ObjectReporter } from '../object-reporter';
import type { Report } from '../report';
import { isBase64, isTime } from './encodings';
import { checkListKeys } from './list-keys';
import { type Shape, type ShapeKind, shapeOf } from './shape';
import { type Outline, reportUnknownField } from './unknown-field';
import { type ExpectedType, wrongType } from './wrong-type';

const outline: Outline<Shape> = {
  fieldsOf: (shape) => shape.fields,
  elementOf: (shape) => (shape.kind.startsWith('schema-or') ? undefined : shape.element),
  isList: (shape) => shape.kind === 'list',
};

const commonQuantity = /^\d+(m|[KMGT]i)?$/;

/** What Go makes of a null in a list or a map. */
function zeroOf(kind: ShapeKind): unknown {
  if (kind === 'list') return [];
  if (kind === 'struct' || kind === 'map') return {};
  if (kind === 'boolean') return false;
  if (kind === 'quantity') return '0';
  return ['int32', 'int64', 'number', 'int-or-string'].includes(kind) ? 0 : '';
}

/**
 * Reads a value of a built-in type as strict server-side apply does. What it returns has the right types, no nulls and
 * no unknown fields, and is the value given wherever nothing had to change.
 */
export class Decoder {
  /** Above zero in the parts of a CRD's schema that the server decodes loosely: unknown keys are dropped there. */
  private looseDepth = 0;
  private readonly path: (string | number)[] = [];

  constructor(
    private readonly reporter: ObjectReporter,
    private readonly root: Shape,
    /** Where the value is, if it is not the whole object. */
    private readonly prefix: readonly (string | number)[] = [],
  ) {
    this.path.push(...prefix);
  }

  /** Undefined if the value is of no use at all. */
  decode(value: unknown, shape: Shape = this.root): unknown {
    switch (shape.kind) {
      case 'string':
        return typeof value === 'string' ? value : this.refuseType('string', value);
      case 'struct':
        return isRecord(value) ? this.decodeStruct(value, shape) : this.refuseType('object', value);
      case 'map':
        return isRecord(value) ? this.decodeMap(value, shape.element as Shape) : this.refuseType('object', value);
      case 'list':
        return Array.isArray(value) ? this.decodeList(value, shape) : this.refuseType('array', value);
      case 'int32':
      case 'int64':
        return this.decodeInteger(value, shape.kind === 'int32' ? 32 : 64);
      case 'boolean':
        return typeof value === 'boolean' ? value : this.refuseType('boolean', value);
      case 'number':
        return Number.isFinite(value) ? value : this.refuseType('number', value);
      case 'int-or-string':
        if (typeof value === 'string') return value;
        if (!Number.isInteger(value)) return this.refuseType('int-or-string', value);
        return ((value as number) | 0) === value ? value : this.refuse(this.overflow(32));
      case 'quantity':
        return this.decodeQuantity(value);
      case 'bytes':
        if (typeof value !== 'string') return this.refuseType('string', value, '');
        return isBase64(value) ? value : this.refuse(this.notBase64(), '');
      case 'time':
      case 'micro-time':
        return this.decodeTime(value, shape.kind === 'micro-time');
      case 'schema-or-boolean':
      case 'schema-or-list':
        return this.decodeNestedSchema(value, shape);
      case 'any':
        return value;
    }
  }

  private decodeStruct(record: JsonRecord, shape: Shape): JsonRecord {
    let result = record;
    for (const key in record) {
      const value = record[key];
      const field = shape.fields.get(key);
      let decoded: unknown;
      this.path.push(key);
      if (field && value != null) decoded = this.decode(value, field);
      else if (!field && value !== undefined) this.refuseField(record, shape, key);
      this.path.pop();
      if (decoded === value && value !== undefined) continue;
      if (result === record) result = { ...record };
      if (decoded === undefined) Reflect.deleteProperty(result, key);
      else result[key] = decoded;
    }
    return result;
  }

  private decodeMap(record: JsonRecord, element: Shape): JsonRecord {
    let result = record;
    for (const key in record) {
      const value = record[key];
      if (typeof value === 'string' && element.kind === 'string') continue;
      const decoded = value === undefined ? undefined : this.decodeElement(key, value, element);
      if (decoded === value && value !== undefined) continue;
      if (result === record) result = { ...record };
      if (decoded === undefined) Reflect.deleteProperty(result, key);
      else setOwn(result, key, decoded);
    }
    return result;
  }

  private decodeList(items: readonly unknown[], shape: Shape): readonly unknown[] {
    const keys = this.looseDepth > 0 ? undefined : shape.keys;
    let copy: unknown[] | undefined;
    for (let index = 0; index < items.length; index++) {
      const decoded = this.decodeElement(index, items[index], shape.element as Shape, keys !== undefined);
      if (decoded !== items[index]) (copy ??= [...items])[index] = decoded;
    }
    if (keys) checkListKeys(items, keys, this.path, this.reporter);
    return copy ?? items;
  }

  /** Always gives a value, so that the items after it keep their positions. */
  private decodeElement(key: string | number, value: unknown, shape: Shape, refusesNull = false): unknown {
    if (shape.kind === 'any') return value;
    let decoded: unknown;
    this.path.push(key);
    if (value != null) decoded = this.decode(value, shape);
    else {
      const report = { rule: 'null-value', path: this.path, fix: 'remove it, or give it a value' };
      if (refusesNull) this.refuse({ ...report, message: 'this list cannot hold an empty item' });
      else this.reporter.warning({ ...report, message: `it is stored as ${JSON.stringify(zeroOf(shape.kind))}` });
    }
    this.path.pop();
    return decoded ?? zeroOf(shape.kind);
  }

  private decodeInteger(value: unknown, bits: 32 | 64): unknown {
    if (typeof value !== 'number' || !Number.isInteger(value)) return this.refuseType('integer', value);
    if (bits === 32 ? (value | 0) === value : Math.abs(value) <= 2 ** 63) return value;
    if (this.looseDepth > 0) return this.refuse(this.overflow(bits));
    // Server-side apply cuts off the high bits, where every other way of applying refuses the number.
    const stored = Math.abs(value) <= 2 ** 63 ? value | 0 : bits === 32 ? 0 : -(2 ** 63);
    const report = this.overflow(bits);
    this.reporter.warning({ ...report, message: `${report.message}, so the server reads it as ${stored}` });
    return stored;
  }

  private decodeQuantity(value: unknown): unknown {
    if (Number.isFinite(value)) return value;
    if (typeof value !== 'string') return this.refuseType('quantity', value);
    // The server trims the text while it is still JSON, in which a tab or a line break is no white space.
    if (commonQuantity.test(value) || (!/\p{Cc}/u.test(value) && parseQuantity(value) !== undefined)) return value;
    const [, number, prefix] = /^([\d.]+) ?([kmgtp])i?b?$/i.exec(value) ?? [];
    const guess = prefix && (/^[\d.]+ m$/.test(value) ? 'm' : `${prefix.toUpperCase()}i`);
    const fix = guess ? `did you mean '${number}${guess}'?` : "use a number and a suffix, such as '500m' or '2Gi'";
    return this.refuse({ rule: 'invalid-quantity', path: this.path, message: 'is not a quantity', fix });
  }

  private decodeTime(value: unknown, micro: boolean): unknown {
    if (typeof value === 'string' && isTime(value, micro)) return value;
    const fix = `write it like '2024-01-31T12:00:00${micro ? '.000000' : ''}Z'`;
    return this.refuse({ rule: 'invalid-format', path: this.path, message: 'is not a time', fix });
  }

  private decodeNestedSchema(value: unknown, { kind, element }: Shape): unknown {
    if (kind === 'schema-or-boolean' && typeof value === 'boolean') return value;
    if (kind === 'schema-or-list' && typeof value !== 'object') return undefined;
    this.looseDepth++;
    const isTuple = kind === 'schema-or-list' && Array.isArray(value);
    const decoded = this.decode(
      value,
      isTuple ? { kind: 'list', name: '', fields: new Map(), element, keys: undefined } : element,
    );
    this.looseDepth--;
    return decoded;
  }

  private overflow(bits: number): Report {
    const fix = `use a number up to ${2n ** BigInt(bits - 1) - 1n}`;
    return { rule: 'integer-overflow', path: this.path, message: `does not fit in ${bits} bits`, fix };
  }

  private notBase64(): Report {
    const fix = `encode it, or put plain text under ${this.path[0] === 'data' ? 'stringData' : 'a field for text'}`;
    return { rule: 'invalid-base64', path: this.path, message: 'is not base64', fix };
  }

  /** A number or a boolean that should be text goes on as text, so that what refers to it still matches. */
  private refuseType(expected: ExpectedType, value: unknown, standIn?: unknown): unknown {
    const asText = expected === 'string' && typeof value !== 'object' ? String(value) : undefined;
    return this.refuse(wrongType(this.path, expected, value), standIn ?? asText);
  }

  private refuse(report: Report, standIn?: unknown): unknown {
    this.reporter.error(report);
    this.reporter.mute(this.path);
    if (standIn === undefined) this.reporter.muteOnceDecoded(this.path);
    return standIn;
  }

  private refuseField(record: JsonRecord, shape: Shape, key: string): void {
    const { path, reporter } = this;
    if (this.looseDepth > 0) {
      const fix = 'remove it, or check its spelling';
      return reporter.warning({ rule: 'unknown-field', path, message: 'unknown field, which the server drops', fix });
    }
    if (isNewerThanKnown(reporter.kubernetesVersion)) {
      const message = `unknown field in Kubernetes ${newestKubernetesVersion}, so it was not checked`;
      const close = nearest(key, shape.fields.keys());
      const fix = close ? `did you mean '${close}'?` : `make sure that ${reporter.kubernetesVersion} has it`;
      reporter.warning({ rule: 'unknown-field', path, message, fix });
      return reporter.muteOnceDecoded(path);
    }
    const later = kubernetesVersions.filter((version) => minorOf(version) > minorOf(reporter.kubernetesVersion));
    const since = later.find((version) => own(own(kubernetesApi(version).definitions, shape.name)?.properties, key));
    if (since === undefined) return reportUnknownField(reporter, outline, this.outlineRoot(), path, record);
    const message = `unknown field in Kubernetes ${reporter.kubernetesVersion}; it came with ${since}`;
    reporter.error({ rule: 'unknown-field', path, message, fix: `remove it, or target ${since} or later` });
    reporter.muteOnceDecoded(path);
  }

  /** The root, wrapped so that the whole path leads through it. */
  private outlineRoot(): Shape {
    return this.prefix.reduceRight<Shape>(
      (inner, part) => ({ ...inner, fields: new Map([[String(part), inner]]) }),
      this.root,
    );
  }
}

/** Decodes the metadata of an object that is not of a built-in kind. */
export function decodeMetadata(value: unknown, path: FieldPath, reporter: ObjectReporter): unknown {
  if (value == null) return undefined;
  return new Decoder(reporter, shapeOf(kubernetesApi(reporter.kubernetesVersion), 'meta.v1.ObjectMeta'), path).decode(
    value,
  );
}
