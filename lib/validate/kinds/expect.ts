import type { NameFormat } from '../../kubernetes/names';
import { parseQuantity } from '../../kubernetes/quantity';
import { nearest } from '../../kubernetes/suggest';
import type { IntOrString, Quantity } from '../../kubernetes/types';
import type { Field } from './field';
import type { Rule } from './rules';

// Apart from `required`, these say nothing about an absent field.

export const maxInt32 = 2 ** 31 - 1;

function isEmpty(value: unknown): boolean {
  return value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
}

/** Refuses an absent or empty field. The result is then absent, so that further checks add nothing. */
export function required<T>(field: Field<T>, fix?: string): Field<T> {
  if (!isEmpty(field.value)) return field;
  field.refuse(
    'required-field',
    'a value is required',
    fix ?? `set ${typeof field.key === 'number' ? 'it' : field.key}`,
  );
  return field.holding<T>(undefined);
}

export function requireAll<T>(parent: Field<T>, ...keys: (keyof T & string)[]): void {
  for (const key of keys) required(parent.get(key));
}

/** Refuses a field that has a value; `reason` completes "not allowed …". */
export function forbidden(field: Field, reason: string, fix = 'remove it'): void {
  if (!isEmpty(field.value)) field.refuse('forbidden-field', `not allowed ${reason}`, fix);
}

export function oneOf(field: Field<string>, choices: readonly string[]): void {
  const { value } = field;
  if (value === undefined || choices.includes(value)) return;
  const close = value === '' ? undefined : nearest(value, choices);
  const fix = close ? `did you mean '${close}'?` : `use ${listOf(choices.filter(Boolean), 'or')}`;
  field.refuse('unsupported-value', 'not a supported value', fix);
}

export function requireOneOf(field: Field<string>, choices: readonly string[]): void {
  if (field.value) oneOf(field, choices);
  else required(field, `use ${listOf(choices, 'or')}`);
}

/** `a, b or c` */
export function listOf(words: readonly string[], conjunction: 'and' | 'or'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

export function matches(field: Field<string>, format: NameFormat, rule: Rule = 'invalid-name'): void {
  if (field.value === undefined || format.test(field.value)) return;
  field.refuse(rule, rule === 'invalid-name' ? 'not a valid name' : 'not in a valid form', `use ${format.description}`);
}

export function inRange(field: Field<number>, min: number, max = Infinity): void {
  if (field.value === undefined || (field.value >= min && field.value <= max)) return;
  field.refuse('out-of-range', 'out of range', max === Infinity ? `use ${min} or more` : `use ${min} to ${max}`);
}

export function notNegative<Key extends string>(
  parent: Field<{ readonly [K in NoInfer<Key>]?: number }>,
  ...keys: Key[]
): void {
  for (const key of keys) if ((parent.value?.[key] ?? 0) < 0) inRange(parent.get(key), 0);
}

export function quantityNotNegative(field: Field<Quantity>): void {
  if ((parseQuantity(field.value) ?? 0n) < 0n) field.refuse('out-of-range', 'negative', 'use 0 or more');
}

export function quantityPositive(field: Field<Quantity>): void {
  if ((parseQuantity(field.value) ?? 1n) <= 0n) field.refuse('out-of-range', 'not above zero', 'use a positive amount');
}

/** Checks a count such as `2` or `'25%'`, and returns its number. */
export function countOrPercent(field: Field<IntOrString>, maxPercent = Infinity): number | undefined {
  const { value } = field;
  if (typeof value !== 'string') {
    inRange(field.holding(value), 0);
    return value;
  }
  if (!/^\d+%$/.test(value)) {
    field.refuse('invalid-value', 'neither a count nor a percentage', "use a number without quotes, or such as '25%'");
    return undefined;
  }
  const percent = parseInt(value, 10);
  if (percent > maxPercent) field.refuse('out-of-range', 'out of range', `use at most ${maxPercent}%`);
  return percent;
}

export function atMostItems(field: Field<readonly unknown[]>, max: number): void {
  const count = field.value?.length ?? 0;
  if (count > max) field.refuse('too-large', `has ${count} items`, `keep at most ${max}`);
}

export function atMostBytes(field: Field<string>, max: number): void {
  const size = Buffer.byteLength(field.value ?? '');
  if (size > max) field.refuse('too-large', `takes ${size} bytes`, `keep it to ${max}`);
}

/** A list in which `*` stands for everything. */
export function wildcardAlone(list: Field<readonly string[]>): void {
  if (list.value && list.value.length > 1 && list.value.includes('*')) {
    list.refuse('conflicting-fields', "'*' already stands for the others", 'list it alone');
  }
}

/** Refuses a value that is in `seen`, and adds it. */
export function unique<T>(field: Field<T>, seen: Set<T>, what: string = String(field.key)): void {
  if (field.value === undefined) return;
  if (seen.has(field.value))
    field.refuse('duplicate-value', `an earlier entry has the same ${what}`, 'change or remove one of them');
  seen.add(field.value);
}

export function atMostOne<T>(parent: Field<T>, keys: readonly (keyof T & string)[]): number {
  const set = keys.filter((key) => !isEmpty(parent.value?.[key]));
  const [, second] = set;
  if (second)
    parent.get(second).refuse('conflicting-fields', `${listOf(set, 'and')} exclude each other`, 'keep one of them');
  return set.length;
}

export function exactlyOne<T>(parent: Field<T>, keys: readonly (keyof T & string)[]): void {
  if (atMostOne(parent, keys) === 0) parent.refuse('required-field', 'incomplete', `set ${listOf(keys, 'or')}`);
}

/** A union: the field that `kind` names is required, and the others are refused. Says whether `kind` names one. */
export function onlyFieldFor<T>(
  parent: Field<T>,
  kind: Field<string>,
  keys: Readonly<Record<string, keyof T & string>>,
): boolean {
  requireOneOf(kind, Object.keys(keys));
  if (!kind.value || !Object.hasOwn(keys, kind.value)) return false;
  for (const [name, key] of Object.entries(keys)) {
    if (name === kind.value) required(parent.get(key));
    else forbidden(parent.get(key), `when ${kind.key} is ${kind.value}`);
  }
  return true;
}
