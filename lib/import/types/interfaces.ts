import { isRecord } from '../../kubernetes/json';
import type { Schema } from '../../kubernetes/schema';
import type { KindClass } from './classes';
import { type Names, pascalCase, sortedEntries, stableJson } from './names';

// A CRD repeats a type wherever it is used. This finds the repeats, and gives each type one name.

/** The type of a value. An interface is named by its position in the list of all. */
export type ValueType =
  | { readonly is: 'code'; readonly code: string }
  | { readonly is: 'scalar'; readonly types: readonly ('string' | 'number' | 'boolean')[] }
  | { readonly is: 'enum'; readonly values: readonly (string | number | boolean)[] }
  | { readonly is: 'list' | 'map' | 'nullable'; readonly of: ValueType }
  | { readonly is: 'interface'; readonly index: number };

export interface Member {
  readonly key: string;
  readonly type: ValueType;
  readonly isRequired: boolean;
  readonly description?: string;
  /** As JSON. */
  readonly default?: string;
}

export interface Interface {
  readonly name: string;
  readonly members: readonly Member[];
  /** It also takes fields that it does not list. */
  readonly isOpen: boolean;
}

interface Draft extends Omit<Interface, 'name'> {
  /** The class and the fields by which it is reached soonest. */
  path: readonly string[];
  readonly kinds: Set<unknown>;
}

const code = (text: string): ValueType => ({ is: 'code', code: text });
const optional = (key: string, type: ValueType): Member => ({ key, type, isRequired: false });
const isScalar = (value: unknown): value is string | number | boolean => typeof value !== 'object';

/** controller-gen writes a second enum of one field under `allOf`. */
export function enumOf(schema: Schema): readonly unknown[] | undefined {
  const [first, ...others] = [schema, ...(schema.allOf ?? [])].flatMap((each) =>
    each.enum?.length ? [each.enum] : [],
  );
  return first?.filter((value) => !isScalar(value) || others.every((other) => other.includes(value)));
}

class Collector {
  readonly drafts: Draft[] = [];
  private readonly indexes = new Map<string, number>();
  private owner?: KindClass;

  /** The props of a class, which are the whole object. */
  addProps(owner: KindClass): number {
    this.owner = owner;
    const { crd, version, name } = owner;
    const root = version.schema?.openAPIV3Schema ?? {};
    const head = [
      optional('apiVersion', { is: 'enum', values: [`${crd.spec.group}/${version.name}`] }),
      optional('kind', { is: 'enum', values: [crd.spec.names.kind] }),
      optional('metadata', code('opsynth.ImportedMetadata')),
    ];
    if (version.subresources?.status) {
      const description = 'The operator writes this. The server ignores what is given here.';
      head.push({ ...optional('status', { is: 'nullable', of: code('object') }), description });
    }
    return this.add(root, head, [name]);
  }

  private add(schema: Schema, head: readonly Member[], path: readonly string[]): number {
    const members = sortedEntries(schema.properties)
      .filter(([key]) => !head.some((member) => member.key === key))
      .map(([key, field]) => ({
        key,
        type: this.typeOf(field, [...path, key]),
        // The server fills in a default before it looks for what is missing.
        isRequired: (schema.required?.includes(key) ?? false) && field.default === undefined,
        description: field.description,
        default: field.default === undefined ? undefined : stableJson(field.default),
      }));
    const isOpen = schema['x-kubernetes-preserve-unknown-fields'] === true || schema.additionalProperties === true;
    const draft: Draft = { members: [...head, ...members], isOpen, path, kinds: new Set() };
    // Each class has its own props and spec, whose names a program may rely on.
    const key = JSON.stringify([draft.members, isOpen, path.length <= 2 && path]);
    const index = this.indexes.get(key) ?? this.drafts.push(draft) - 1;
    this.indexes.set(key, index);
    const known = this.drafts[index] as Draft;
    known.kinds.add(this.owner?.crd);
    if (path.length < known.path.length) known.path = path;
    return index;
  }

  private typeOf(schema: Schema, path: readonly string[]): ValueType {
    const type = this.filledTypeOf(schema, path);
    return schema.nullable ? { is: 'nullable', of: type } : type;
  }

  /** `anyOf`, `oneOf` and `not` only narrow values in a CRD, so the synth checks them and the types do not. */
  private filledTypeOf(schema: Schema, path: readonly string[]): ValueType {
    const { type, items, properties, additionalProperties } = schema;
    const values = enumOf(schema)?.filter((value) => value !== null);
    if (values?.length && values.every(isScalar)) return { is: 'enum', values };
    if (schema['x-kubernetes-int-or-string']) return { is: 'scalar', types: ['string', 'number'] };
    if (type === 'integer') return { is: 'scalar', types: ['number'] };
    if (type === 'string' || type === 'number' || type === 'boolean') return { is: 'scalar', types: [type] };
    if (type === 'array') return { is: 'list', of: isRecord(items) ? this.typeOf(items, path) : code('unknown') };
    if (Object.keys(properties ?? {}).length > 0) {
      const text: ValueType = { is: 'scalar', types: ['string'] };
      const head = [
        ...['apiVersion', 'kind'].map((key) => ({ key, type: text, isRequired: true })),
        optional('metadata', code('opsynth.ImportedMetadata')),
      ];
      return { is: 'interface', index: this.add(schema, schema['x-kubernetes-embedded-resource'] ? head : [], path) };
    }
    if (isRecord(additionalProperties)) return { is: 'map', of: this.typeOf(additionalProperties, path) };
    return code(type === 'object' ? 'object' : 'unknown');
  }
}

/** Every interface that the classes need, and for each class that of its props. */
export function interfacesOf(
  classes: readonly KindClass[],
  names: Names,
): { interfaces: Interface[]; propsOf: Map<KindClass, Interface> } {
  const collector = new Collector();
  const roots = classes.map((each) => collector.addProps(each));
  const nameOf = ({ path, kinds }: Draft): string => {
    if (path.length === 1) return pascalCase(...path, 'props');
    return kinds.size === 1 ? pascalCase(...path) : pascalCase('shared', ...path.slice(2));
  };
  const byDepth = collector.drafts.toSorted((left, right) => left.path.length - right.path.length);
  const given = new Map(byDepth.map((draft) => [draft, names.take(nameOf(draft))]));
  const interfaces = collector.drafts.map((draft) => ({ ...draft, name: given.get(draft) as string }));
  return {
    interfaces,
    propsOf: new Map(classes.map((each, at) => [each, interfaces[roots[at] as number] as Interface])),
  };
}
