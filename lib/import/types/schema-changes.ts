import { type FieldPath, formatPath } from '../../kubernetes/field-path';
import { equalJson, isRecord, own } from '../../kubernetes/json';
import { formatValue } from '../../kubernetes/problem';
import type { Schema } from '../../kubernetes/schema';
import { enumOf } from './interfaces';
import { sortedEntries } from './names';

/** A change that may break a resource that was fine before. */
export interface Change {
  readonly sort: 'removed' | 'renamed' | 'narrowed' | 'changed';
  readonly text: string;
}

interface Place {
  readonly path: FieldPath;
  readonly schema: Schema;
}

const upperBounds = ['maximum', 'maxLength', 'maxItems', 'maxProperties'] as const;
const lowerBounds = ['minimum', 'minLength', 'minItems', 'minProperties'] as const;
const exactKeywords = ['pattern', 'format', 'multipleOf', 'exclusiveMinimum', 'exclusiveMaximum'] as const;
const keepsUnknown = 'x-kubernetes-preserve-unknown-fields';

const typeOf = (schema: Schema): string =>
  schema['x-kubernetes-int-or-string'] ? 'integer or string' : (schema.type ?? 'anything');

function elementOf({ items, additionalProperties }: Schema): Schema | undefined {
  return [items, additionalProperties].find(isRecord);
}

function takesAllOf(wide: string, narrow: string): boolean {
  if (wide === narrow || wide === 'anything') return true;
  return wide === 'number' ? narrow === 'integer' : wide === 'integer or string' && /^(integer|string)$/.test(narrow);
}

function requiredOf({ required = [], properties }: Schema, isRoot: boolean): string[] {
  // A class always writes the head of its resource.
  const head = ['apiVersion', 'kind', 'metadata'];
  return required.filter((key) => own(properties, key)?.default === undefined && !(isRoot && head.includes(key)));
}

/** What one value may no longer be, apart from its parts. */
function narrowings(old: Schema, now: Schema): string[] {
  const found: string[] = [];
  const [before, after] = [enumOf(old), enumOf(now)];
  const lost = before?.filter((value) => after?.every((each) => !equalJson(each, value))) ?? [];
  if (after && !before) found.push(`takes only ${after.map(formatValue).join(', ')}`);
  if (lost.length > 0) found.push(`no longer takes ${lost.map(formatValue).join(', ')}`);
  if (old.nullable && !now.nullable) found.push('no longer takes null');
  if ((old[keepsUnknown] || elementOf(old)) && !now[keepsUnknown] && !elementOf(now))
    found.push('no longer takes fields that it does not list');
  const keywords = [
    ...upperBounds.filter((key) => (now[key] ?? Infinity) < (old[key] ?? Infinity)),
    ...lowerBounds.filter((key) => (now[key] ?? -Infinity) > (old[key] ?? (key === 'minimum' ? -Infinity : 0))),
    ...exactKeywords.filter(
      (key) => now[key] && now[key] !== old[key] && !(key === 'format' && /^int(32|64)$/.test(now.format ?? '')),
    ),
  ];
  found.push(...keywords.map((key) => `has the ${key} ${formatValue(now[key])}`));
  const listType = now['x-kubernetes-list-type'] ?? 'atomic';
  const keysOf = (list: Schema): unknown => [list['x-kubernetes-list-type'], list['x-kubernetes-list-map-keys']];
  if (listType !== 'atomic' && !equalJson(keysOf(old), keysOf(now)))
    found.push(`takes each ${now['x-kubernetes-list-map-keys']?.join(' and ') ?? 'item'} only once`);
  for (const key of now['x-kubernetes-int-or-string'] ? [] : (['allOf', 'anyOf', 'oneOf', 'not'] as const))
    if (now[key] && !equalJson(old[key], now[key])) found.push(`has a new ${key}`);
  const flat = (rule: string): string => rule.replace(/\s+/g, ' ').trim();
  const rules = new Set(old['x-kubernetes-validations']?.map(({ rule }) => flat(rule)));
  for (const { rule, message } of now['x-kubernetes-validations'] ?? [])
    if (!rules.has(flat(rule))) found.push(`has a new rule: ${flat(message ?? rule)}`);
  return found;
}

/** A field and all that are in it. */
function placesIn({ path, schema }: Place): Place[] {
  const element = elementOf(schema);
  const inner = sortedEntries((element ?? schema).properties).flatMap(([key, field]) =>
    placesIn({ path: [...path, ...(element ? ['*'] : []), key], schema: field }),
  );
  return [{ path, schema }, ...inner];
}

/** Whether a field could hold what another did: it has the same type, and most of the same fields. */
function isAlike(old: Schema, now: Schema): boolean {
  const [before, after] = [old, now].map((schema) => Object.keys((elementOf(schema) ?? schema).properties ?? {}));
  const kept = before?.filter((key) => after?.includes(key)).length ?? 0;
  return typeOf(old) === typeOf(now) && (before?.length ? kept * 2 > before.length : !after?.length);
}

/** A CRD does not say what became of a field, so this looks for the one new field that fits. */
function tryFindSuccessor(gone: Place, removed: readonly Place[], added: readonly Place[]): Place | undefined {
  const only = (places: readonly Place[]): Place | undefined => (places.length === 1 ? places[0] : undefined);
  const isAlikeSibling = ({ path, schema }: Place): boolean =>
    equalJson(path.slice(0, -1), gone.path.slice(0, -1)) && isAlike(gone.schema, schema);
  const alike = added.flatMap(placesIn).filter(({ schema }) => isAlike(gone.schema, schema));
  return (
    only(alike.filter(({ path }) => path.at(-1) === gone.path.at(-1))) ??
    (only(removed.filter(isAlikeSibling)) && only(added.filter(isAlikeSibling))) ??
    (gone.schema.properties && only(alike))
  );
}

/** Two plain values of one type have only their names to show that they are the same field. */
function isLikely(gone: Place, successor: Place): boolean {
  const wordsOf = ({ path }: Place): string[] =>
    String(path.at(-1))
      .split(/[-_.]|(?<=[a-z])(?=[A-Z])/)
      .map((word) => word.toLowerCase().replace(/s$/, ''));
  const [before, after] = [wordsOf(gone), wordsOf(successor)];
  const shared = before.filter((word) => after.includes(word));
  return (elementOf(gone.schema) ?? gone.schema).properties !== undefined || shared.length * 2 >= before.length;
}

const shown = (path: FieldPath): string => formatPath(path) || 'the resource';

/** What the new schema of a kind no longer takes. The status is the operator's, and is left out. */
export function schemaChanges(oldRoot: Schema, newRoot: Schema): Change[] {
  const changes: Change[] = [];
  const [removed, added]: [Place[], Place[]] = [[], []];
  function compare(old: Schema, now: Schema, path: FieldPath): void {
    const narrowed = (at: FieldPath, text: string): void =>
      void changes.push({ sort: 'narrowed', text: `${shown(at)} ${text}` });
    if (!takesAllOf(typeOf(now), typeOf(old))) return narrowed(path, `is of type ${typeOf(now)}, not ${typeOf(old)}`);
    for (const text of narrowings(old, now)) narrowed(path, text);
    const [wasRequired = [], isRequired = []] = [old, now].map((schema) => requiredOf(schema, path.length === 0));
    for (const key of isRequired) if (!wasRequired.includes(key)) narrowed([...path, key], 'is required');
    const [oldElement, newElement] = [elementOf(old), elementOf(now)];
    if (oldElement && newElement) compare(oldElement, newElement, [...path, '*']);
    for (const [key, schema] of sortedEntries(old.properties)) {
      if (path.length === 0 && ['apiVersion', 'kind', 'status'].includes(key)) continue;
      const next = own(now.properties, key) ?? newElement;
      if (next) compare(schema, next, [...path, key]);
      else if (!now[keepsUnknown]) removed.push({ path: [...path, key], schema });
    }
    for (const [key, schema] of sortedEntries(now.properties))
      if (!own(old.properties, key) && (path.length > 0 || key !== 'status'))
        added.push({ path: [...path, key], schema });
  }
  compare(oldRoot, newRoot, []);

  const fates = removed.map((gone) => ({ gone, successor: tryFindSuccessor(gone, removed, added) }));
  for (const { gone, successor } of fates) {
    if (!successor) changes.push({ sort: 'removed', text: shown(gone.path) });
    else if (!isLikely(gone, successor))
      changes.push({ sort: 'removed', text: `${shown(gone.path)}, unless it was renamed to ${shown(successor.path)}` });
    else changes.push({ sort: 'renamed', text: `${shown(gone.path)}, probably to ${shown(successor.path)}` });
  }
  // What was lost on the way is named at its new place.
  const known = removed.length;
  for (const { gone, successor } of fates) if (successor) compare(gone.schema, successor.schema, successor.path);
  return [...changes, ...removed.slice(known).map(({ path }): Change => ({ sort: 'removed', text: shown(path) }))];
}
