import { own } from '../../kubernetes/json';
import type { Schema } from '../../kubernetes/schema';

/** A type of CEL, with the bounds that the server takes from a schema to estimate cost. */
export interface CelType {
  /**
   * `list`, `map`, `object`, `optional`, a scalar or a library's type. `dyn` is CEL's own; `any` stands where we do not
   * know what the server would infer, and fits everything. `protobuf.any` is a device's attribute, which is like `dyn`
   * but may be the result of any expression.
   */
  readonly name: string;
  /** Of a list, a map (key and value) or an optional. */
  readonly parameters: readonly CelType[];
  /** Of an object, by their names in CEL. */
  readonly fields?: () => ReadonlyMap<string, CelType>;
  /** The most items or bytes that a value can have. */
  readonly maxSize?: number;
  /** The fewest bytes that a value takes in JSON. */
  readonly minBytes?: number;
}

export const maxRequestBytes = 3 * 1024 * 1024;

export function celType(name: string, ...parameters: CelType[]): CelType {
  return { name, parameters };
}

export function objectType(fields: Readonly<Record<string, CelType>>): CelType {
  const byName = new Map(Object.entries(fields));
  return { ...celType('object'), fields: () => byName };
}

export function formatType({ name, parameters }: CelType): string {
  return parameters.length === 0 ? name : `${name}(${parameters.map(formatType).join(', ')})`;
}

export const reservedWords = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
);
const escapes: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/** The names by which a rule can reach a property: none if it has characters that cannot be escaped. */
export function celNamesOf(property: string): string[] {
  if (reservedWords.has(property)) return [`__${property}__`, property];
  if (!/^[A-Za-z_./-][\w./-]*$/.test(property)) return [];
  return [property.replace(/__|[./-]/g, (found) => `__${escapes[found]}__`)];
}

const text: Schema = { type: 'string' };

/** The properties that rules see. Of a resource's metadata that is only the name, unless the schema says more. */
export function visibleProperties(schema: Schema, isResource: boolean, name = text): Readonly<Record<string, Schema>> {
  const properties = schema.properties ?? {};
  if (!isResource) return properties;
  const { apiVersion, kind, metadata } = properties;
  if (apiVersion && kind && metadata?.properties?.name && metadata.properties.generateName) return properties;
  const names: Schema = { type: 'object', properties: { name, generateName: name } };
  return { ...properties, apiVersion: text, kind: text, metadata: names };
}

function sized(name: string, minBytes: number, maxSize = 0, ...parameters: CelType[]): CelType {
  return { name, parameters, minBytes, maxSize: Math.max(0, Math.floor(maxSize)) };
}

function stringType({ format, maxLength, enum: choices }: Schema): CelType {
  if (format === 'byte') return sized('bytes', 2, maxLength ?? maxRequestBytes - 2);
  if (format === 'duration') return sized('duration', 3, 32);
  if (format === 'date') return sized('timestamp', 12, 12);
  if (format === 'date-time') return sized('timestamp', 21, 32);
  if (maxLength !== undefined) return sized('string', 2, maxLength * 4);
  const longest = (most: number, choice: unknown): number =>
    Math.max(most, typeof choice === 'string' ? choice.length : 0);
  return sized('string', 2, choices?.length ? choices.reduce(longest, 0) : maxRequestBytes - 2);
}

/** Gives each schema one type, since two objects are of one type only if they stand at the same place. */
export class SchemaTypes {
  private readonly known = new Map<Schema, CelType | undefined>();

  constructor(private readonly minor: number) {}

  /** Undefined for a schema whose values rules cannot see, such as one with no type. */
  of(schema: Schema, isResource = schema['x-kubernetes-embedded-resource'] === true): CelType | undefined {
    if (!this.known.has(schema)) this.known.set(schema, this.convert(schema, isResource));
    return this.known.get(schema);
  }

  private convert(schema: Schema, isResource: boolean): CelType | undefined {
    if (schema['x-kubernetes-int-or-string']) {
      return sized('dyn', 1, schema.maxLength === undefined ? maxRequestBytes - 2 : schema.maxLength * 4);
    }
    if (schema.type === 'string') return stringType(schema);
    if (schema.type === 'boolean') return sized('bool', 4);
    if (schema.type === 'integer' || schema.type === 'number')
      return sized(schema.type === 'integer' ? 'int' : 'double', 1);
    const fitting = (element: CelType, overhead: number): number =>
      (maxRequestBytes - 2) / ((element.minBytes ?? 0) + overhead);
    if (schema.type === 'array') {
      const item = schema.items && this.of(schema.items);
      return item && sized('list', 2, schema.maxItems ?? fitting(item, 1), item);
    }
    if (schema.type !== 'object') return undefined;
    if (typeof schema.additionalProperties !== 'object') return this.objectType(schema, isResource);
    const value = this.of(schema.additionalProperties);
    return value && sized('map', 2, schema.maxProperties ?? fitting(value, 6), sized('string', 2), value);
  }

  private objectType(schema: Schema, isResource: boolean): CelType {
    // From 1.37 on, the estimate of cost knows that a name has a bound.
    const maxLength = Math.min(252, schema.properties?.metadata?.properties?.name?.maxLength ?? Infinity);
    const properties = visibleProperties(schema, isResource, this.minor >= 37 ? { ...text, maxLength } : text);
    let minBytes = 2;
    for (const name of new Set(schema.required)) {
      const property = own(properties, name);
      const type = property && property.default === undefined ? this.of(property) : undefined;
      if (type) minBytes += Buffer.byteLength(name) + (type.minBytes ?? 0) + 4;
    }
    let fields: Map<string, CelType> | undefined;
    const list = (): (readonly [string, CelType])[] =>
      Object.entries(properties).flatMap(([name, property]) => {
        const type = this.of(property);
        return type ? celNamesOf(name).map((escaped) => [escaped, type] as const) : [];
      });
    return { ...sized('object', minBytes), fields: () => (fields ??= new Map(list())) };
  }
}
