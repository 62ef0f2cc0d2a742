import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord, own, setOwn } from '../../kubernetes/json';
import type { ObjectReporter } from '../object-reporter';
import type { Report } from '../report';
import { decodeMetadata } from '../schema/decode';
import { checkListKeys } from '../schema/list-keys';
import { reportUnknownField } from '../schema/unknown-field';
import { wrongType } from '../schema/wrong-type';
import { checkConstraints, hasType, type Refuse } from './constraints';
import { checkEmbeddedResource } from './embedded';
import { checkRules } from './rules';
import { customOutline, type SchemaNode } from './schema-node';

export interface CustomDecoding {
  /** Whether the CRD has the status subresource, so that the server drops the status after a look at its types. */
  readonly dropsStatus?: boolean;
  readonly skipsRules?: boolean;
  /** For a default in a CRD: where it stands. It is taken as it is, and may have no unknown field at all. */
  readonly defaultAt?: FieldPath;
}

/** Checks a custom resource as the server does on create. What it returns has its defaults and no unknown fields. */
export class CustomDecoder {
  private readonly path: (string | number)[];
  private isInDroppedStatus = false;
  /** Counts the mistakes that would make the rules above them fail for no fault of their own. */
  private faults = 0;

  constructor(
    private readonly reporter: ObjectReporter,
    private readonly root: SchemaNode,
    private readonly options: CustomDecoding = {},
  ) {
    this.path = [...(options.defaultAt ?? [])];
  }

  decode(given: unknown, node: SchemaNode = this.root): unknown {
    const { schema, type } = node;
    const value = given ?? (schema.nullable || this.options.defaultAt ? null : (schema.default ?? null));
    if (this.isInDroppedStatus) return this.decodeDropped(value, node);
    if (value === null ? type !== undefined && !schema.nullable : !hasType(value, type)) {
      this.fault(wrongType(this.path, type ?? 'object', value));
      this.reporter.mute(this.path);
      return value;
    }
    const faults = this.faults;
    const decoded = this.decodeParts(value, node);
    if (node.hasConstraints) checkConstraints(decoded, schema, this.refuse);
    if (node.hasRules && decoded !== null && this.faults === faults && !this.options.skipsRules) {
      checkRules({ value: decoded, schema, path: this.path, isResource: node.isResource }, this.reporter);
    }
    return decoded;
  }

  private decodeParts(value: unknown, node: SchemaNode): unknown {
    if (typeof value !== 'object' || value === null) return value;
    return Array.isArray(value) ? this.decodeList(value, node) : this.decodeRecord(value as JsonRecord, node);
  }

  /** Only server-side apply sees this value, and it tells no kind of number from another. */
  private decodeDropped(value: unknown, node: SchemaNode): unknown {
    const { type } = node;
    if (value === null || type === 'int-or-string') return value;
    if (hasType(value, type === 'integer' ? 'number' : type)) return this.decodeParts(value, node);
    this.reporter.error(wrongType(this.path, type ?? 'object', value));
    return value;
  }

  private decodeList(items: readonly unknown[], node: SchemaNode): readonly unknown[] {
    const { element, keys } = node;
    if (!element) return items;
    let copy: unknown[] | undefined;
    for (let index = 0; index < items.length; index++) {
      this.path.push(index);
      if (keys && items[index] == null) this.fault(wrongType(this.path, element.type ?? 'object', null));
      const decoded = this.decode(items[index], element);
      this.path.pop();
      if (decoded !== items[index]) (copy ??= [...items])[index] = decoded;
    }
    if (keys && !this.options.defaultAt) checkListKeys(copy ?? items, keys, this.path, this.reporter);
    return copy ?? items;
  }

  private decodeRecord(record: JsonRecord, node: SchemaNode): JsonRecord {
    let result = record;
    const put = (key: string, value: unknown): void => {
      if (result === record) result = { ...record };
      if (value === undefined) Reflect.deleteProperty(result, key);
      else setOwn(result, key, value);
    };
    for (const key in record) {
      const decoded = record[key] === undefined ? undefined : this.decodeField(record, key, record[key], node);
      if (decoded !== record[key] || decoded === undefined) put(key, decoded);
    }
    if (this.isInDroppedStatus) return result;
    for (const key of this.options.defaultAt ? [] : node.defaults) {
      if (own(record, key) === undefined)
        put(key, this.decodeField(record, key, node.property(key)?.schema.default, node));
    }
    if (node.isResource && this.path.length > 0) checkEmbeddedResource(result, this.path, this.reporter);
    return result;
  }

  /** Undefined for a field that the server does not keep. */
  private decodeField(record: JsonRecord, key: string, value: unknown, node: SchemaNode): unknown {
    const child = node.property(key) ?? node.element;
    let decoded: unknown;
    this.path.push(key);
    if (node.isResource && key === 'metadata') decoded = this.decodeResourceMetadata(value, child);
    else if (key === 'status' && this.path.length === 1 && child && this.options.dropsStatus) {
      this.isInDroppedStatus = true;
      this.decode(value, child);
      this.isInDroppedStatus = false;
    } else if (child) decoded = this.decode(value, child);
    else if (node.keepsUnknown || (node.isResource && (key === 'apiVersion' || key === 'kind'))) decoded = value;
    else this.refuseField(record, node);
    this.path.pop();
    return decoded;
  }

  /** Metadata has Kubernetes' own type, and a schema may only narrow its fields. */
  private decodeResourceMetadata(value: unknown, node: SchemaNode | undefined): unknown {
    const metadata = decodeMetadata(value, this.path, this.reporter);
    if (!isRecord(metadata) || !node) return metadata;
    for (const key of Object.keys(metadata)) {
      const child = node.property(key);
      this.path.push(key);
      if (child) this.decode(metadata[key], child);
      this.path.pop();
    }
    return metadata;
  }

  private refuseField(record: JsonRecord, node: SchemaNode): void {
    const { path, reporter } = this;
    if (this.options.defaultAt)
      this.fault({ rule: 'unknown-field', path, message: 'the schema has no such field', fix: 'remove it' });
    else if (node.overlooksUnknown) {
      reporter.warning({
        rule: 'unknown-field',
        path,
        message: 'unknown field, which the server drops',
        fix: 'remove it',
      });
    } else {
      reportUnknownField(reporter, customOutline, this.root, path, record);
      this.faults++;
    }
  }

  private fault(report: Report): void {
    this.reporter.error(report);
    this.faults++;
  }

  private readonly refuse: Refuse = (rule, message, fix, key) => {
    const path = key === undefined ? this.path : [...this.path, key];
    if (!this.reporter.willMute(path)) this.reporter.error({ rule, path, message, fix });
    if (rule !== 'out-of-range' || message.endsWith('too many')) this.faults++;
  };
}
