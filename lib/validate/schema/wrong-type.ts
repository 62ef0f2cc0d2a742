import type { FieldPath } from '../../kubernetes/field-path';
import type { Report } from '../report';

/** The types of JSON Schema, and Kubernetes' two unions. */
export type ExpectedType =
  'string' | 'integer' | 'number' | 'boolean' | 'object' | 'array' | 'int-or-string' | 'quantity';

const names: Readonly<Record<ExpectedType, string>> = {
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  object: 'a mapping',
  array: 'a list',
  'int-or-string': 'a whole number or a string',
  quantity: 'a quantity',
};

function nameOf(value: unknown): string {
  if (value == null) return 'null';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'number' && !Number.isFinite(value)) return 'a value that JSON cannot hold';
  if (typeof value === 'number') return Number.isInteger(value) ? 'a number' : 'a fraction';
  return typeof value === 'object' ? 'a mapping' : `a ${typeof value}`;
}

function fixFor(expected: ExpectedType, value: unknown): string {
  if (value == null) return expected === 'array' ? 'leave it out, or write []' : 'leave it out, or give it a value';
  if (expected === 'string' || expected === 'int-or-string') {
    if (typeof value === 'boolean') return 'put it in quotes: yes, no, on, off, y and n are booleans too';
    if (typeof value === 'number') return 'put it in quotes';
  }
  if (typeof value === 'string') {
    const isNumber = (expected === 'integer' ? /^-?\d+$/ : /^-?\d+(\.\d+)?$/).test(value);
    if (expected === 'boolean' ? /^(true|false)$/i.test(value) : isNumber && ['integer', 'number'].includes(expected)) {
      return 'remove the quotes';
    }
  }
  if (expected === 'array') return "start each item with '- '";
  if (expected === 'object') return `write 'key: value' lines${Array.isArray(value) ? " without '- '" : ''}`;
  return `use ${names[expected]}`;
}

/** The message names only the type that was found, so it is safe for a Secret. */
export function wrongType(path: FieldPath, expected: ExpectedType, value: unknown): Report {
  return {
    rule: 'wrong-type',
    path,
    message: `must be ${names[expected]}, not ${nameOf(value)}`,
    fix: fixFor(expected, value),
  };
}
