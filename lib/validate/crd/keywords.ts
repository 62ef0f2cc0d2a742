import { own } from '../../kubernetes/json';
import type { Schema } from '../../kubernetes/schema';
import { compilePattern } from '../regex';
import { isSet, keywordsOf, type Site } from './site';

const unsupported = new Set([
  'id',
  '$schema',
  '$ref',
  'additionalItems',
  'patternProperties',
  'definitions',
  'dependencies',
]);
const types = ['object', 'array', 'string', 'integer', 'number', 'boolean'];
const [listType, mapType, listKeys] = [
  'x-kubernetes-list-type',
  'x-kubernetes-map-type',
  'x-kubernetes-list-map-keys',
] as const;

/** The rules for every schema in a CRD, also for those inside allOf, anyOf, oneOf and not. */
export function checkKeywords(schema: Schema, site: Site): void {
  for (const keyword in schema) {
    if (unsupported.has(keyword) && isSet(schema, keyword)) {
      site
        .at(keyword)
        .refuse('CRDs do not support this keyword', keyword === '$ref' ? 'write the schema out in place' : 'remove it');
    }
  }
  if (schema.type && !types.includes(schema.type)) site.at('type').requireOneOf(schema.type, types);
  if (Array.isArray(schema.items)) site.at('items').refuse('must be one schema, not a list', "remove the '- '");
  if (schema.uniqueItems) site.at('uniqueItems').refuse('CRDs do not support it', `use ${listType}: set`);
  if (schema['x-kubernetes-preserve-unknown-fields'] === false) {
    site.at('x-kubernetes-preserve-unknown-fields').refuse('may only be true', 'remove it');
  }
  if (
    schema.additionalProperties !== undefined &&
    schema.additionalProperties !== true &&
    isSet(schema, 'properties')
  ) {
    const fix =
      schema.additionalProperties === false ? 'remove it: unknown fields are refused anyway' : 'keep one of them';
    site.at('additionalProperties').refuse('cannot stand beside properties', fix);
  }
  const pattern = schema.pattern && compilePattern(schema.pattern);
  if (pattern && typeof pattern === 'string') {
    site
      .at('pattern')
      .refuse(`is no pattern in Go's syntax: ${pattern}`, 'do without look-arounds and back-references');
  }
}

function checkKeyFields(keys: readonly string[], item: Schema, site: Site): void {
  if (keys.length === 0) site.at(listKeys).require(undefined, 'name the fields that tell the items apart');
  if (item.type !== 'object')
    return site.at('items', 'type').refuse('the items of a map list must be objects', `use ${listType}: set`);
  keys.forEach((key, index) => {
    const [field, keySite] = [own(item.properties, key), site.at(listKeys, index)];
    if (keys.indexOf(key) < index) keySite.refuse('is listed twice', 'remove one');
    else if (!field) keySite.refuse('is no property of the items', 'name one of them');
    else if (field.type === 'object' || field.type === 'array')
      keySite.refuse('a key must be a scalar', 'choose another field');
    else if (field.nullable) keySite.refuse('a key cannot be nullable', 'remove nullable from it');
    else if (field.default === undefined && !item.required?.includes(key)) {
      keySite.refuse('a key must always be there', 'make it required, or give it a default');
    }
  });
}

/** How server-side apply is to merge a list or a map. */
export function checkMergeTypes(schema: Schema, site: Site): void {
  const { items, [listType]: list, [mapType]: map, [listKeys]: keys = [] } = schema;
  if (map !== undefined) {
    site.at(mapType).requireOneOf(map, ['atomic', 'granular']);
    if (schema.type !== 'object') site.at(mapType).refuse('is only for type: object', 'remove it');
  }
  if (keys.length > 0 && list !== 'map') site.at(listType).refuse(`must be map beside ${listKeys}`, 'set it to map');
  if (list === undefined) return;
  site.at(listType).requireOneOf(list, ['atomic', 'set', 'map']);
  if (schema.type !== 'array') return site.at(listType).refuse('is only for type: array', 'remove it');
  if (!items || list === 'atomic') return;
  if (items.nullable) site.at('items', 'nullable').refuse(`the items of a ${list} cannot be null`, 'remove it');
  if (list === 'map') return checkKeyFields(keys, items, site);
  const keyword = items.type === 'object' ? mapType : listType;
  if ((items[keyword] ?? (items.type === 'object' ? 'granular' : 'atomic')) !== 'atomic') {
    site.at('items', keyword).refuse('the items of a set must be atomic', 'set it to atomic');
  }
}

const structuralOnly = /^(type|additionalProperties|default|title|description|nullable|x-kubernetes-.*)$/;

/** The one place where a choice may name types: `anyOf: [{ type: integer }, { type: string }]`. */
function isIntOrString(choices: readonly Schema[] | undefined): boolean {
  const isOnly = (choice: Schema, type?: string): boolean => choice.type === type && keywordsOf(choice).length === 1;
  return choices?.length === 2 && choices.every((choice, index) => isOnly(choice, ['integer', 'string'][index]));
}

function checkChoice(choice: Schema, outer: Schema | undefined, site: Site, mayNameTypes: boolean): void {
  checkKeywords(choice, site);
  for (const keyword of keywordsOf(choice).filter((each) => structuralOnly.test(each))) {
    if (keyword === 'additionalProperties' && choice.additionalProperties === false) continue;
    site
      .at(keyword)
      .refuse('cannot stand inside allOf, anyOf, oneOf or not', 'move it to the schema outside', 'not-structural');
  }
  const checkPart = (part: Schema, declared: Schema | undefined, partSite: Site): void => {
    if (outer && !declared)
      partSite.refuse('is declared only inside a choice', 'declare it outside too', 'not-structural');
    checkChoice(part, declared, partSite, false);
  };
  if (choice.items && !Array.isArray(choice.items)) checkPart(choice.items, outer?.items, site.at('items'));
  for (const [name, property] of Object.entries(choice.properties ?? {})) {
    const propertySite = site.at('properties', name);
    if (name === 'metadata') propertySite.refuse('cannot stand inside a choice', 'remove it', 'not-structural');
    checkPart(property, own(outer?.properties, name), propertySite);
  }
  checkChoices(choice, outer, site, mayNameTypes, false);
}

/**
 * Checks that allOf, anyOf, oneOf and not only narrow values, and declare nothing. `outer` is the schema that must
 * declare their fields; the server asks that only of the choices at the root.
 */
export function checkChoices(
  schema: Schema,
  outer: Schema | undefined,
  site: Site,
  mayNameTypes = true,
  isOutermost = true,
): void {
  if (schema.not) checkChoice(schema.not, outer, site.at('not'), false);
  for (const keyword of ['allOf', 'anyOf', 'oneOf'] as const) {
    if (keyword === 'anyOf' && mayNameTypes && isIntOrString(schema.anyOf)) continue;
    schema[keyword]?.forEach((choice, index) => {
      checkChoice(choice, outer, site.at(keyword, index), isOutermost && keyword === 'allOf' && index === 0);
    });
  }
}
