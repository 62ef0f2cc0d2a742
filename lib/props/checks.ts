import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import type { NameFormat } from '../kubernetes/names';
import type { Problem } from '../kubernetes/problem';
import { checkKnownKeys, checkName, checkOneOf, checkWholeNumber } from './value-checks';

// The checks of value-checks.ts, as parts from which to describe nested props and files.

/** Checks a value that is given. Whoever holds the value decides whether it may be absent. */
export type Check = (path: FieldPath, value: unknown) => Problem[];

export function satisfying(test: (value: unknown) => boolean, message: string): Check {
  return (path, value) => (test(value) ? [] : [{ path, value, message }]);
}

export const flag = satisfying((value) => typeof value === 'boolean', 'use true or false');
export const text = satisfying((value) => typeof value === 'string', 'use text');
/** A piece of Kubernetes' own API. Its inside is checked in the objects that it ends up in. */
export const fragment = satisfying(isRecord, 'use an object');

export function matching(pattern: RegExp, message: string): Check {
  return satisfying((value) => typeof value === 'string' && pattern.test(value), message);
}

export function wholeNumber(minimum: number, maximum?: number): Check {
  return (path, value) => checkWholeNumber(path, value, minimum, maximum);
}

export function oneOf(...choices: string[]): Check {
  return (path, value) => checkOneOf(path, value, choices);
}

export function named(format: NameFormat): Check {
  return (path, value) => checkName(path, value, format);
}

export function listOf(item: Check): Check {
  return (path, value) =>
    Array.isArray(value)
      ? Array.from(value, (each: unknown, index) => item([...path, index], each ?? null)).flat()
      : [{ path, message: 'use a list' }];
}

export function mapOf(key: Check, item: Check): Check {
  return (path, value) =>
    isRecord(value)
      ? Object.entries(value).flatMap(([name, each]) =>
          each === undefined ? [] : [...key(path, name), ...item([...path, name], each)],
        )
      : [{ path, message: 'use an object' }];
}

export function objectOf(fields: Readonly<Record<string, Check>>, ...required: string[]): Check {
  return (path, value) => {
    const problems = checkKnownKeys(path, value, Object.keys(fields));
    if (!isRecord(value)) return problems;
    for (const [key, check] of Object.entries(fields)) {
      if (value[key] !== undefined) problems.push(...check([...path, key], value[key]));
      else if (required.includes(key)) problems.push({ path: [...path, key], message: 'this is required' });
    }
    return problems;
  };
}

export function someOf(item: Check): Check {
  const list = listOf(item);
  return (path, value) =>
    Array.isArray(value) && value.length === 0 ? [{ path, value, message: 'give at least one' }] : list(path, value);
}

export const anything: Check = () => [];
