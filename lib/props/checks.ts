import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import { dnsSubdomain, labelValue, type NameFormat, qualifiedName } from '../kubernetes/names';
import { isKubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { nanosPerUnit, parseQuantity } from '../kubernetes/quantity';
import { suggestName } from '../kubernetes/suggest';

// Types do not help a program in JavaScript, or props read from a file. Every export here is public, as `checks`.

/** The mistakes in one value, which stands at `path`. Each check of this file passes an absent value. */
export type Check = (path: FieldPath, value: unknown) => Problem[];

/** The check of each key that an object may have. */
export type Fields = Readonly<Record<string, Check>>;

/** `message` is the fix. As a function, it gets the value. */
export function satisfying(test: (value: unknown) => boolean, message: string | ((value: unknown) => string)): Check {
  return (path, value) =>
    value === undefined || test(value)
      ? []
      : [{ path, value, message: typeof message === 'string' ? message : message(value) }];
}

/** Leaves the value out of the message, for a place where someone may have put a password. */
export function concealed(check: Check): Check {
  return (path, given) => check(path, given).map(({ value, ...problem }) => problem);
}

export function allOf(...checks: Check[]): Check {
  return (path, value) => checks.flatMap((check) => check(path, value));
}

/** Passes one literal, such as `false` or `'all'`, and gives all else to `check`. */
export function or(literal: unknown, check: Check): Check {
  return (path, value) => (value === literal ? [] : check(path, value));
}

export const orFlag = (check: Check): Check => or(true, or(false, check));

export const anything: Check = () => [];
export const flag = satisfying((value) => typeof value === 'boolean', 'use true or false');
export const text = satisfying((value) => typeof value === 'string', 'use text');
export const filledText = matching(/./s, 'use text that is not empty');
/** A piece of Kubernetes' own API. Its inside is checked in the objects that it ends up in. */
export const fragment = satisfying(isRecord, 'use an object');
export const kubernetesObject = concealed(
  satisfying(isKubernetesObject, 'use a Kubernetes object with apiVersion and kind'),
);
/** The name of an object, or a resource that has one, such as a cdk8s-plus Secret. */
export const objectName: Check = (path, value) =>
  named(dnsSubdomain)(path, isRecord(value) ? (value.name ?? '') : value);
export const labels = mapOf(named(qualifiedName), named(labelValue));
// A bare number counts bytes, which is never what was meant.
export const volumeSize = satisfying(
  (value) => (parseQuantity(value) ?? 0n) >= 2n ** 20n * nanosPerUnit,
  "use a size of at least 1Mi, such as '1Gi'",
);

export function matching(pattern: RegExp, message: string): Check {
  return satisfying((value) => typeof value === 'string' && pattern.test(value), message);
}

export function wholeNumber(minimum: number, maximum = 2 ** 31 - 1): Check {
  const showsMaximum = (value: unknown): boolean => maximum < 2 ** 31 - 1 || Number(value) > maximum;
  return satisfying(
    (value) => Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum,
    (value) => `use a whole number ${showsMaximum(value) ? `from ${minimum} to ${maximum}` : `of ${minimum} or more`}`,
  );
}

export function oneOf(...choices: string[]): Check {
  return satisfying(
    (value) => choices.includes(value as string),
    (value) => suggestName(String(value), choices),
  );
}

export function named(format: NameFormat): Check {
  return satisfying((value) => typeof value === 'string' && format.test(value), `use ${format.description}`);
}

export function listOf(item: Check): Check {
  return (path, value = []) => {
    if (!Array.isArray(value)) return [{ path, message: 'use a list' }];
    return Array.from(value, (each: unknown, index) =>
      each == null
        ? [{ path: [...path, index], message: 'the item is empty; remove it' }]
        : item([...path, index], each),
    ).flat();
  };
}

/** A list that is not empty. */
export function someOf(item: Check, message = 'give at least one'): Check {
  return allOf(
    listOf(item),
    satisfying((value) => !Array.isArray(value) || value.length > 0, message),
  );
}

export function mapOf(key: Check, item: Check): Check {
  return (path, value = {}) =>
    isRecord(value)
      ? Object.entries(value).flatMap(([name, each]) =>
          each === undefined ? [] : [...key(path, name), ...item([...path, name], each)],
        )
      : [{ path, message: 'use an object' }];
}

/** An object with these fields, and any others. */
export function including(fields: Fields, ...required: string[]): Check {
  return (path, value) => {
    if (!isRecord(value)) return value === undefined ? [] : [{ path, message: 'use an object' }];
    return Object.keys(fields)
      .filter((key) => value[key] !== undefined || required.includes(key))
      .flatMap((key) =>
        value[key] === undefined
          ? [{ path: [...path, key], message: 'this is required' }]
          : (fields[key] as Check)([...path, key], value[key]),
      );
  };
}

/** An object with no fields but these. The value of a stray key is not shown, since it may well be a password. */
export function objectOf(fields: Fields, ...required: string[]): Check {
  const checkFields = including(fields, ...required);
  const known = (): string[] => Object.keys(fields).filter((key) => !('isRefused' in (fields[key] as Check)));
  return (path, value) => {
    if (!isRecord(value))
      return value === undefined ? [] : [{ path, message: `use an object with any of ${known().join(', ')}` }];
    const strays = Object.keys(value).filter((key) => !Object.hasOwn(fields, key) && value[key] !== undefined);
    return [
      ...strays.map((key) => ({
        path: [...path, key],
        message: `there is no such prop; ${suggestName(key, known())}`,
      })),
      ...checkFields(path, value),
    ];
  };
}

/** A field that people try and that does not exist. It is never suggested. */
export function refused(message: string): Check {
  return Object.assign(concealed(satisfying(() => false, message)), { isRefused: true });
}

/** Fields that something else checks: a base class, a merge, or the schema of the object that they end up in. */
export function passedOn(keys: readonly string[]): Fields {
  return Object.fromEntries(keys.map((key) => [key, anything]));
}
