import { type FieldPath, formatPath, valueAt } from '../../../lib/kubernetes/field-path';
import { isRecord, type JsonRecord } from '../../../lib/kubernetes/json';
import type { KubernetesObject } from '../../../lib/kubernetes/object';
import { type ApiDescription, dereference, type Schema } from '../../../lib/kubernetes/schema';
import { editExpression, expressions, holdsExpression } from './expressions';
import { anyValues, counts, integers, lengths, quantities, texts, times } from './values';

interface Place {
  readonly path: FieldPath;
  readonly schema: Schema;
  readonly value: unknown;
}

export interface Mutant {
  readonly object: KubernetesObject;
  /** What was changed, for a person to read. */
  readonly change: string;
}

// The request's address, and what ties an object to a stored one.
const untouched = /^(apiVersion|kind|metadata\.(namespace|uid|resourceVersion|managedFields))$/;

function abridged(text = 'nothing') {
  return text.length > 400 ? `${text.slice(0, 200)}… (${text.length} characters)` : text;
}

/** Changes valid objects at random. It knows their schemas and the samples' values, and none of the server's rules. */
export class Mutator {
  private state: number;
  private turn = 0;
  private readonly byKind: KubernetesObject[][];
  private readonly onceForEachField: KubernetesObject[];
  /** Values that the samples hold, by type or by the name of the field. */
  private readonly seen = new Map<string, unknown[]>();

  constructor(
    private readonly api: ApiDescription,
    private readonly samples: readonly KubernetesObject[],
    seed: number,
  ) {
    this.state = seed;
    const kindOf = ({ apiVersion, kind }: KubernetesObject) => `${apiVersion}/${kind}`;
    this.byKind = [...new Set(samples.map(kindOf))].map((kind) => samples.filter((each) => kindOf(each) === kind));
    const places = samples.map((sample) => this.placesIn(sample));
    this.onceForEachField = samples.flatMap((sample, index) => places[index].map(() => sample));
    for (const { path, schema, value } of places.flat()) {
      const key = this.keyOf(path, schema);
      this.seen.set(key, [...(this.seen.get(key) ?? []), value]);
    }
  }

  next(): Mutant {
    // Half by object and half by field, so that neither small kinds nor large ones are starved.
    return this.mutantOf(this.chance(0.5) ? this.pick(this.samples) : this.pick(this.onceForEachField));
  }

  /** Takes the kinds in turn, so that each gets the same number of mutants. */
  nextOfEachKind(): Mutant {
    return this.mutantOf(this.pick(this.byKind[this.turn++ % this.byKind.length]));
  }

  private mutantOf(sample: KubernetesObject): Mutant {
    const object = structuredClone(sample);
    const changes = [this.mutate(object)];
    if (this.chance(0.2)) changes.push(this.mutate(object));
    return { object, change: `${sample.kind} ${sample.metadata?.name}: ${changes.join(' and ')}` };
  }

  private random() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }

  private chance(odds: number) {
    return this.random() < odds;
  }

  private pick<T>(choices: readonly T[]) {
    return choices[Math.floor(this.random() * choices.length)] as T;
  }

  private keyOf(path: FieldPath, schema: Schema) {
    return schema.$ref ?? `${schema.type} ${schema.items?.$ref} ${path.findLast((part) => typeof part === 'string')}`;
  }

  private placesIn(object: KubernetesObject) {
    const places: Place[] = [];
    const visit = (value: unknown, schema: Schema | undefined, path: FieldPath) => {
      if (!schema || untouched.test(path.join('.'))) return;
      places.push({ path, schema, value });
      const { items, properties, additionalProperties } = dereference(this.api, schema);
      if (Array.isArray(value)) value.forEach((item, index) => visit(item, items, [...path, index]));
      if (!isRecord(value)) return;
      for (const key of Object.keys(value))
        visit(value[key], properties?.[key] ?? (additionalProperties as Schema), [...path, key]);
    };
    visit(object, { $ref: this.api.kinds[`${object.apiVersion}/${object.kind}`]?.definition }, []);
    return places;
  }

  private text(old: unknown) {
    if (this.chance(0.15)) return 'a'.repeat(this.pick(lengths));
    if (typeof old !== 'string' || this.chance(0.6)) return this.pick(texts);
    const at = Math.floor(this.random() * (old.length + 1));
    const edited = old.slice(0, at) + this.pick([...'-._/: *9Z', '']) + old.slice(at + this.pick([0, 1]));
    return this.pick([edited, edited, old.toUpperCase(), old.toLowerCase(), `${old} `, old + old]);
  }

  /** A value of the schema's type. Inside a new structure, values are more often sound, so that it gets past its first field. */
  private generate(schema: Schema, path: FieldPath, old?: unknown, depth = 0): unknown {
    const known = this.seen.get(this.keyOf(path, schema));
    if (known && this.chance(depth === 0 ? 0.3 : 0.7)) return structuredClone(this.pick(known));
    if (schema.$ref?.endsWith('Time') && this.chance(0.8)) return this.pick(times);
    if (schema.$ref?.endsWith('Quantity')) return this.pick(quantities);
    if (schema.$ref?.endsWith('IntOrString'))
      return this.chance(0.5) ? this.pick(integers) : this.pick([this.text(old), '0%', '101%']);
    const {
      type,
      items,
      properties,
      additionalProperties,
      required = [],
      enum: choices,
    } = dereference(this.api, schema);
    if (choices && this.chance(0.7)) return this.pick(choices);
    if (type === 'boolean') return old === undefined ? this.chance(0.7) : !old;
    if (type === 'integer') return this.pick(integers);
    if (type === 'string' && holdsExpression(path) && this.chance(0.8)) {
      const start = typeof old === 'string' && this.chance(0.5) ? old : this.pick(expressions);
      return start === old || this.chance(0.5) ? editExpression(start, (choices) => this.pick(choices)) : start;
    }
    if (type === 'string') return depth > 0 && this.chance(0.6) ? 'a' : this.text(old);
    if (items)
      return Array.from({ length: this.pick([0, 1, 1, 2]) }, (_, index) =>
        this.generate(items, [...path, index], undefined, depth + 1),
      );
    if (isRecord(additionalProperties))
      return { [this.text('cpu')]: this.generate(additionalProperties, path, undefined, depth + 1) };
    const chosen = Object.entries(properties ?? {}).filter(([key]) =>
      this.chance(required.includes(key) ? 0.9 : 0.4 / (depth + 1)),
    );
    const allowed = chosen.filter(([key]) => !untouched.test([...path, key].join('.')));
    return Object.fromEntries(
      allowed.map(([key, property]) => [key, this.generate(property, [...path, key], undefined, depth + 1)]),
    );
  }

  /** Like the value, with a number added to what may have to be unique. */
  private numbered(value: unknown, index: number): unknown {
    if (typeof value === 'string') return `${value}${index}`;
    const key = isRecord(value) && ['name', 'key', 'ip'].find((each) => typeof value[each] === 'string');
    return key ? { ...structuredClone(value), [key]: this.numbered(value[key], index) } : structuredClone(value);
  }

  /** A list or a map with many more entries, which are like its last. */
  private grown(value: unknown[] | JsonRecord) {
    const entries = Object.entries(value);
    const [key, last] = entries.at(-1);
    const added = Array.from({ length: this.pick(counts) - entries.length }, (_, index) => index);
    return Array.isArray(value)
      ? [...value, ...added.map((index) => this.numbered(last, index))]
      : { ...value, ...Object.fromEntries(added.map((index) => [`${key}${index}`, structuredClone(last)])) };
  }

  private mutate(object: KubernetesObject): string {
    const before = JSON.stringify(object);
    const places = this.placesIn(object);
    for (;;) {
      const change = this.tryChange(object, this.pick(places), places);
      if (JSON.stringify(object) !== before) return change;
    }
  }

  private tryChange(object: KubernetesObject, { path, schema, value }: Place, places: readonly Place[]): string {
    const set = (at: FieldPath, next: unknown) => {
      const parent = valueAt(object, at.slice(0, -1)) as JsonRecord;
      const key = at.at(-1) as string;
      if (next !== undefined) parent[key] = next;
      else if (Array.isArray(parent)) parent.splice(Number(key), 1);
      else Reflect.deleteProperty(parent, key);
      return `${formatPath(at)} = ${abridged(JSON.stringify(next))}`;
    };
    const { items, properties, additionalProperties } = dereference(this.api, schema);
    if (isRecord(value) && properties && (path.length === 0 || this.chance(0.7))) {
      if (this.chance(0.05)) return set([...path, 'surplus'], 1);
      const [key, property] = this.pick(Object.entries(properties));
      const at = [...path, key];
      return key in value || untouched.test(at.join('.')) ? '' : set(at, this.generate(property, at));
    }
    if (this.chance(0.2)) return set(path, undefined);
    if (this.chance(0.05)) return set(path, structuredClone(this.pick(anyValues)));
    if ((items || additionalProperties) && typeof value === 'object' && Object.keys(value ?? {}).length > 0) {
      if (this.chance(0.1)) return set(path, this.grown(value as JsonRecord));
    }
    if (Array.isArray(value) && items && this.chance(0.7)) {
      const added =
        value.length > 0 && this.chance(0.5) ? structuredClone(this.pick(value)) : this.generate(items, [...path, 0]);
      return set([...path, value.length], added);
    }
    if (isRecord(value) && isRecord(additionalProperties) && this.chance(0.7)) {
      const key = this.pick(Object.keys(value));
      return set([...path, this.text(key)], value[key] ?? 'a');
    }
    // Another value of the same object, to provoke clashes and wrong references.
    const peers = places.filter((other) => typeof other.value === typeof value && typeof value !== 'object');
    if (peers.length > 0 && this.chance(0.15)) return set(path, this.pick(peers).value);
    return set(path, this.generate(schema, path, value));
  }
}
