import { own } from '../../kubernetes/json';
import type { Schema } from '../../kubernetes/schema';
import type { ListKey } from '../schema/shape';
import type { Outline } from '../schema/unknown-field';
import type { ExpectedType } from '../schema/wrong-type';
import { expectedTypeOf } from './constraints';

const structuralKeywords = /^(type|description|title|default|nullable|properties|items|additionalProperties|x-kub.*)$/;

/** A CRD's schema, prepared for many values. Its parts are prepared when a value first reaches them. */
export class SchemaNode {
  readonly type: ExpectedType | undefined;
  /** A whole object, with an apiVersion, a kind and metadata. */
  readonly isResource: boolean;
  readonly keepsUnknown: boolean;
  /** Whether server-side apply lets unknown fields by, to drop them later, where it would otherwise refuse them. */
  readonly overlooksUnknown: boolean;
  readonly hasConstraints: boolean;
  readonly hasRules: boolean;
  readonly keys: readonly ListKey[] | undefined;
  private readonly children = new Map<string, SchemaNode>();
  private elementNode?: SchemaNode;
  private defaulted?: readonly string[];

  constructor(
    readonly schema: Schema,
    isRoot = false,
    private readonly isBelowPreserved = false,
  ) {
    this.type = expectedTypeOf(schema);
    this.isResource = isRoot || schema['x-kubernetes-embedded-resource'] === true;
    this.keepsUnknown = schema['x-kubernetes-preserve-unknown-fields'] === true || schema.additionalProperties === true;
    this.overlooksUnknown = isBelowPreserved || (!this.isResource && isEmpty(schema.properties));
    this.hasConstraints = Object.keys(schema).some((keyword) => !structuralKeywords.test(keyword));
    this.hasRules = (schema['x-kubernetes-validations']?.length ?? 0) > 0;
    const listType = schema['x-kubernetes-list-type'];
    const names = listType === 'map' ? schema['x-kubernetes-list-map-keys'] : listType === 'set' ? [] : undefined;
    this.keys = names?.map((name) => ({ name, default: own(schema.items?.properties, name)?.default }));
  }

  property(name: string): SchemaNode | undefined {
    let child = this.children.get(name);
    const schema = child ? undefined : own(this.schema.properties, name);
    if (schema) this.children.set(name, (child = this.below(schema)));
    return child;
  }

  /** The items of a list, or the values of a map. */
  get element(): SchemaNode | undefined {
    const schema = this.type === 'array' ? this.schema.items : this.schema.additionalProperties;
    return typeof schema === 'object' ? (this.elementNode ??= this.below(schema)) : undefined;
  }

  /** The properties that have a default. */
  get defaults(): readonly string[] {
    const { properties = {} } = this.schema;
    return (this.defaulted ??= Object.keys(properties).filter((name) => properties[name]?.default !== undefined));
  }

  private below(schema: Schema): SchemaNode {
    return new SchemaNode(
      schema,
      false,
      this.isBelowPreserved || this.schema['x-kubernetes-preserve-unknown-fields'] === true,
    );
  }
}

export function isEmpty(record: object | undefined): boolean {
  return record === undefined || Object.keys(record).length === 0;
}

export const customOutline: Outline<SchemaNode> = {
  fieldsOf: (node) =>
    new Map(Object.keys(node.schema.properties ?? {}).map((name) => [name, node.property(name) as SchemaNode])),
  elementOf: (node) => node.element,
  isList: (node) => node.type === 'array',
};
