import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import type { NameFormat } from '../kubernetes/names';
import type { Problem } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';

// Types do not help a program in JavaScript, or props read from a file. Each check passes an absent value.

/** Keys that the props do not have. The values are left out, since a stray key may well hold a password. */
export function checkKnownKeys(path: FieldPath, value: unknown, known: readonly string[]): Problem[] {
  if (value === undefined) return [];
  if (!isRecord(value)) return [{ path, message: `use an object with any of ${known.join(', ')}` }];
  return Object.keys(value)
    .filter((key) => !known.includes(key) && value[key] !== undefined)
    .map((key) => ({ path: [...path, key], message: `there is no such prop; ${suggestName(key, known)}` }));
}

export function checkWholeNumber(path: FieldPath, value: unknown, minimum: number, maximum = 2 ** 31 - 1): Problem[] {
  if (value === undefined) return [];
  if (typeof value === 'number' && Number.isInteger(value) && value >= minimum && value <= maximum) return [];
  const range =
    maximum < 2 ** 31 - 1 || Number(value) > maximum ? `from ${minimum} to ${maximum}` : `of ${minimum} or more`;
  return [{ path, value, message: `use a whole number ${range}` }];
}

export function checkOneOf(path: FieldPath, value: unknown, choices: readonly string[]): Problem[] {
  if (value === undefined || choices.includes(value as string)) return [];
  return [{ path, value, message: suggestName(String(value), choices) }];
}

export function checkName(path: FieldPath, value: unknown, format: NameFormat): Problem[] {
  if (value === undefined || (typeof value === 'string' && format.test(value))) return [];
  return [{ path, value, message: `use ${format.description}` }];
}

/** Checks each item of a list, or says that it is none. */
export function checkList(
  path: FieldPath,
  value: unknown,
  checkItem: (path: FieldPath, item: unknown) => Problem[] = () => [],
): Problem[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) return [{ path, message: 'use a list' }];
  return value.flatMap((item: unknown, index) =>
    item == null
      ? [{ path: [...path, index], message: 'the item is empty; remove it' }]
      : checkItem([...path, index], item),
  );
}

export function checkText(path: FieldPath, value: unknown): Problem[] {
  return typeof value === 'string' && value !== '' ? [] : [{ path, value, message: 'use text that is not empty' }];
}

export function checkFlag(path: FieldPath, value: unknown): Problem[] {
  return value === undefined || typeof value === 'boolean' ? [] : [{ path, value, message: 'use true or false' }];
}
