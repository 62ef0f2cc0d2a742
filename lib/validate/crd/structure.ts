import { own } from '../../kubernetes/json';
import type { Schema } from '../../kubernetes/schema';
import { minorOf } from '../../kubernetes/versions';
import { SchemaTypes } from '../cel/types';
import { CustomDecoder } from '../custom/decode';
import { SchemaNode } from '../custom/schema-node';
import { walkTransitions } from '../custom/transitions';
import type { ObjectReporter } from '../object-reporter';
import { checkCelRules, costFix, maxSchemaCost } from './cel-rules';
import { checkChoices, checkKeywords, checkMergeTypes } from './keywords';
import { isSet, keywordsOf, type Site } from './site';

const [embedded, intOrString, preserves] = [
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-preserve-unknown-fields',
] as const;

const resourceFields = new Map([
  ['apiVersion', 'string'],
  ['kind', 'string'],
  ['metadata', 'object'],
]);

// With the status subresource the server checks the status alone, so the root may not tie it to the rest.
const barredBesideStatus =
  /^(allOf|anyOf|oneOf|not|enum|default|m(in|ax)Properties|x-kubernetes-(?!preserve|validations).*)$/;

/** What a schema inherits from those above it. */
interface Context {
  readonly count: number | undefined;
  readonly hasOldSelf: boolean;
  /** Whose apiVersion, kind or metadata this is a part of. */
  readonly inMetadataOf?: 'root' | 'embedded';
}

function checkType(schema: Schema, site: Site): void {
  const refuse = (keyword: string, message: string, fix: string): void =>
    site.at(keyword).refuse(message, fix, 'not-structural');
  if (schema[embedded]) {
    if (schema.type !== 'object') refuse('type', 'an embedded resource is an object', 'set it to object');
    if (schema.additionalProperties !== undefined)
      refuse('additionalProperties', 'an embedded resource is no map', 'remove it');
    if (!schema[preserves] && !isSet(schema, 'properties'))
      refuse('properties', 'is required', `add it, or ${preserves}: true`);
  } else if (!schema.type && !schema[intOrString] && !schema[preserves]) {
    refuse('type', 'every field and item needs a type', `add one, or ${preserves}: true`);
  }
  if (schema.type === 'array' && !schema.items) refuse('items', 'an array needs a schema for its items', 'add it');
  if (schema[intOrString] && (schema[preserves] || schema[embedded])) {
    refuse(schema[preserves] ? preserves : embedded, `cannot stand beside ${intOrString}`, 'remove one of them');
  }
}

function checkRoot(schema: Schema, hasStatus: boolean, site: Site): void {
  if (schema.type && schema.type !== 'object') site.at('type').refuse('the root must be an object', 'set it to object');
  for (const keyword of keywordsOf(schema)) {
    if (keyword === 'nullable' || keyword === 'additionalProperties')
      site.at(keyword).refuse('cannot stand at the root', 'remove it');
    else if (hasStatus && barredBesideStatus.test(keyword)) {
      site.at(keyword).refuse('cannot stand at the root of a CRD with the status subresource', 'move it to spec');
    }
  }
  const metadata = schema.properties?.metadata ?? {};
  const extras = [
    ...keywordsOf(metadata)
      .filter((keyword) => !/^(type|properties|default|example|externalDocs)$/.test(keyword))
      .map((keyword) => [keyword]),
    ...Object.keys(metadata.properties ?? {})
      .filter((name) => name !== 'name' && name !== 'generateName')
      .map((name) => ['properties', name]),
  ];
  for (const extra of extras) {
    site
      .at('properties', 'metadata', ...extra)
      .refuse('a CRD may describe only name and generateName of its metadata', 'remove it');
  }
}

/** Walks one version's schema. */
class StructureChecker {
  cost = 0;
  private readonly types: SchemaTypes;

  constructor(
    private readonly root: Schema,
    private readonly reporter: ObjectReporter,
  ) {
    this.types = new SchemaTypes(minorOf(reporter.kubernetesVersion));
  }

  check(schema: Schema, site: Site, context: Context): void {
    const isRoot = schema === this.root;
    checkKeywords(schema, site);
    checkType(schema, site);
    checkMergeTypes(schema, site);
    checkChoices(schema, isRoot ? schema : undefined, site);
    if (schema[embedded] && context.inMetadataOf) site.at(embedded).refuse('cannot stand inside metadata', 'remove it');
    if (schema.default !== undefined) this.checkDefault(schema, site.at('default'), context);
    if (schema['x-kubernetes-validations']?.length) {
      const self = this.types.of(schema, isRoot || schema[embedded] === true);
      this.cost += checkCelRules(schema, { ...context, self }, site.at('x-kubernetes-validations'));
    }
    this.checkParts(schema, site, context);
  }

  private checkParts(schema: Schema, site: Site, context: Context): void {
    const { properties, items, additionalProperties } = schema;
    const repeated = (most: number | undefined): number | undefined =>
      context.count === undefined || most === undefined ? undefined : context.count * Math.max(0, most);
    const resource = schema === this.root ? 'root' : schema[embedded] ? 'embedded' : undefined;
    const inObject =
      additionalProperties === undefined ? context : { ...context, count: repeated(schema.maxProperties) };
    for (const name in properties) {
      const [property, propertySite] = [own(properties, name) as Schema, site.at('properties', name)];
      const type = resource && resourceFields.get(name);
      if (type && property.type !== type) propertySite.at('type').refuse(`must be ${type}`, `set it to ${type}`);
      this.check(property, propertySite, type ? { ...inObject, inMetadataOf: resource } : inObject);
    }
    if (typeof additionalProperties === 'object')
      this.check(additionalProperties, site.at('additionalProperties'), inObject);
    if (items && !Array.isArray(items)) {
      const hasOldSelf = context.hasOldSelf && schema['x-kubernetes-list-type'] === 'map';
      this.check(items, site.at('items'), { ...context, count: repeated(schema.maxItems), hasOldSelf });
    }
  }

  private checkDefault(schema: Schema, site: Site, { inMetadataOf }: Context): void {
    if (inMetadataOf === 'root') return site.refuse('apiVersion, kind and metadata cannot have defaults', 'remove it');
    // The server does not look at the defaults for the values of a map, and takes any field of metadata.
    if (inMetadataOf || site.path.includes('additionalProperties')) return;
    const node = new SchemaNode(schema, schema === this.root);
    new CustomDecoder(this.reporter, node, { defaultAt: site.path }).decode(schema.default);
    walkTransitions(schema.default, schema.default, node, site.path, this.reporter);
  }
}

/** The server's rules for a version's openAPIV3Schema. */
export function checkSchema(schema: Schema, hasStatus: boolean, site: Site, reporter: ObjectReporter): void {
  checkRoot(schema, hasStatus, site);
  const checker = new StructureChecker(schema, reporter);
  checker.check(schema, site, { count: 1, hasOldSelf: true });
  if (checker.cost > maxSchemaCost) {
    site.refuse("the estimated cost of all its rules together is above the server's limit", costFix, 'cel-cost');
  }
}
