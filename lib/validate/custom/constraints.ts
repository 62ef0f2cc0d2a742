import type { FieldPath } from '../../kubernetes/field-path';
import { equalJson, isRecord, type JsonRecord, own } from '../../kubernetes/json';
import { formatValue } from '../../kubernetes/problem';
import type { Schema } from '../../kubernetes/schema';
import { compilePattern } from '../regex';
import type { Report } from '../report';
import type { ExpectedType } from '../schema/wrong-type';
import { tryFindFormat } from './formats';

const types = new Set<unknown>(['string', 'integer', 'number', 'boolean', 'object', 'array']);

export function expectedTypeOf(schema: Schema): ExpectedType | undefined {
  if (schema['x-kubernetes-int-or-string']) return 'int-or-string';
  return types.has(schema.type) ? (schema.type as ExpectedType) : undefined;
}

export function hasType(value: unknown, type: ExpectedType | undefined): boolean {
  switch (type) {
    case 'string':
    case 'boolean':
      return typeof value === type;
    case 'integer':
      return Number.isInteger(value) && Math.abs(value as number) <= 2 ** 63;
    case 'number':
      return Number.isFinite(value);
    case 'object':
      return isRecord(value);
    case 'array':
      return Array.isArray(value);
    case 'int-or-string':
      return typeof value === 'string' || hasType(value, 'integer');
    default:
      return true;
  }
}

/** Takes a broken constraint. `key` is the field below the value that it is about. */
export type Refuse = (rule: string, message: string, fix: string, key?: string) => void;

function checkCount(
  count: number,
  min: number | undefined,
  max: number | undefined,
  unit: string,
  refuse: Refuse,
): void {
  const has = `has ${count} ${unit}${count === 1 ? '' : 's'}`;
  if (min !== undefined && count < min) refuse('out-of-range', `${has}, which is too few`, `give at least ${min}`);
  if (max !== undefined && count > max) refuse('out-of-range', `${has}, which is too many`, `give at most ${max}`);
}

function checkNumber(value: number, schema: Schema, refuse: Refuse): void {
  // The server compares a whole number with the whole part of each bound.
  const bound = (limit?: number): number | undefined => {
    if (!limit || !Number.isInteger(value)) return limit;
    // What it makes of a bound past 64 bits depends on its processor.
    return Math.abs(limit) < 2 ** 63 ? Math.trunc(limit) : undefined;
  };
  const [minimum, maximum, step] = [bound(schema.minimum), bound(schema.maximum), bound(schema.multipleOf)];
  if (Number.isInteger(value) && (schema.maximum ?? 0) >= 2 ** 63) {
    const message = "the CRD's maximum overflows in a server on amd64, which then refuses every whole number";
    refuse('out-of-range', message, 'remove that maximum from the CRD');
  }
  if (minimum !== undefined && (schema.exclusiveMinimum ? value <= minimum : value < minimum)) {
    refuse(
      'out-of-range',
      'is too small',
      schema.exclusiveMinimum ? `use more than ${minimum}` : `use ${minimum} or more`,
    );
  }
  if (maximum !== undefined && (schema.exclusiveMaximum ? value >= maximum : value > maximum)) {
    refuse(
      'out-of-range',
      'is too large',
      schema.exclusiveMaximum ? `use less than ${maximum}` : `use ${maximum} or less`,
    );
  }
  if (step === undefined) return;
  if (step === 0 && schema.multipleOf) {
    const message = `the server refuses every whole number under multipleOf: ${schema.multipleOf}`;
    return refuse('out-of-range', message, 'remove multipleOf from the CRD');
  }
  const times = value / step;
  if (step <= 0 || Math.abs(times - Math.round(times)) > (Number.isInteger(value) ? 0 : 1e-9 * Math.abs(times))) {
    refuse('out-of-range', `is no multiple of ${step}`, 'round it');
  }
}

function checkText(value: string, schema: Schema, refuse: Refuse): void {
  if (schema.minLength !== undefined || schema.maxLength !== undefined) {
    checkCount([...value].length, schema.minLength, schema.maxLength, 'character', refuse);
  }
  const pattern = schema.pattern && compilePattern(schema.pattern);
  if (typeof pattern === 'object' && !pattern.test(value)) {
    refuse('invalid-format', 'does not match the pattern in the CRD', `use text that matches ${schema.pattern}`);
  }
  const format = schema.format && tryFindFormat(schema.format);
  if (format && !format.test(value)) refuse('invalid-format', `is no ${schema.format}`, `use ${format.description}`);
}

function checkRecord(value: JsonRecord, schema: Schema, refuse: Refuse): void {
  for (const name of schema.required ?? []) {
    if (own(value, name) === undefined) refuse('required-field', 'is required', 'add it', name);
  }
  if (schema.minProperties !== undefined || schema.maxProperties !== undefined) {
    checkCount(Object.keys(value).length, schema.minProperties, schema.maxProperties, 'key', refuse);
  }
}

/** What a value breaks of a schema inside allOf, anyOf, oneOf or not, at any depth. */
function breachesOf(value: unknown, schema: Schema, path: FieldPath = []): Report[] {
  if (!hasType(value, expectedTypeOf(schema))) return [{ rule: 'wrong-type', path, message: `is no ${schema.type}` }];
  const found: Report[] = [];
  checkConstraints(value, schema, (rule, message, fix, key) => {
    found.push({ rule, path: key === undefined ? path : [...path, key], message, fix });
  });
  const { items, properties = {} } = schema;
  if (Array.isArray(value) && items) {
    return found.concat(value.flatMap((item, index) => breachesOf(item, items, [...path, index])));
  }
  const given = isRecord(value) ? Object.entries(properties).filter(([name]) => own(value, name) !== undefined) : [];
  return found.concat(
    given.flatMap(([name, inner]) => breachesOf((value as JsonRecord)[name], inner, [...path, name])),
  );
}

function checkAlternatives(value: unknown, { allOf, anyOf, oneOf, not }: Schema, refuse: Refuse): void {
  const firstBreach = (schema: Schema): string | undefined => {
    const [breach] = breachesOf(value, schema);
    return breach && `${breach.path.join('.') || 'it'} ${breach.message}`;
  };
  const refuseChoice = (message: string, fix: string): void => refuse('schema-choice', message, fix);
  for (const breach of allOf?.map(firstBreach) ?? []) {
    if (breach !== undefined) refuseChoice("breaks a part of the CRD's allOf", breach);
  }
  for (const choices of [anyOf, oneOf]) {
    const breaches = choices?.map(firstBreach) ?? [];
    const fitting = breaches.filter((breach) => breach === undefined).length;
    if (breaches.length > 0 && fitting === 0) refuseChoice('fits none of the forms in the CRD', breaches.join(', or '));
    if (choices === oneOf && fitting > 1) {
      const names = choices?.flatMap((choice, index) => (breaches[index] === undefined && choice.required) || []) ?? [];
      refuseChoice(
        'fits more than one of the forms in the CRD',
        `keep one${names.length > 1 ? ` of ${names.join(', ')}` : ''}`,
      );
    }
  }
  if (not && firstBreach(not) === undefined)
    refuseChoice('has a form that the CRD forbids', `avoid ${JSON.stringify(not)}`);
}

/** The keywords that bear on the value itself, which has the right type. Its fields and items are not looked into. */
export function checkConstraints(value: unknown, schema: Schema, refuse: Refuse): void {
  const choices = schema.enum;
  if (choices?.length && !choices.some((choice) => choice !== null && equalJson(choice, value))) {
    const names = choices.map((choice) => (typeof choice === 'string' && choice ? choice : formatValue(choice)));
    refuse(
      'unsupported-value',
      'is not among the values that the CRD allows',
      `use one of ${names.slice(0, 20).join(', ')}${names.length > 20 ? ', …' : ''}`,
    );
  }
  if (value === null) return;
  if (typeof value === 'string') checkText(value, schema, refuse);
  else if (typeof value === 'number') checkNumber(value, schema, refuse);
  else if (Array.isArray(value)) checkCount(value.length, schema.minItems, schema.maxItems, 'item', refuse);
  else if (isRecord(value)) checkRecord(value, schema, refuse);
  if (schema.allOf || schema.anyOf || schema.oneOf || schema.not) checkAlternatives(value, schema, refuse);
}
