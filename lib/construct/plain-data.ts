import { type ApiObject, type App, Lazy, resolve } from 'cdk8s';
import type { Construct } from 'constructs';
import { formatPath } from '../kubernetes/field-path';
import { isPlainRecord, type JsonRecord, setOwn } from '../kubernetes/json';
import { readLimits } from '../yaml/read-limits';

// cdk8s's App always ends its list with the resolvers for Lazy, tokens and unions.
const builtInResolvers = 3;

export function hasOwnResolvers(owner: Construct): boolean {
  return (owner.node.root as App).resolvers.length > builtInResolvers;
}

/** The path to the value in hand. One list serves a whole object, and is read only to say where a mistake is. */
type Trail = (string | number)[];

function refuse(trail: Trail, message: string): never {
  throw new Error(`${formatPath(trail)}: ${message}`);
}

function unwrap(instance: object, trail: Trail): unknown {
  if (Object.hasOwn(instance, '__pulumiOutput')) {
    refuse(
      trail,
      "a prop holds a Pulumi Output; list it in the component's inputs, and take it from define's second argument",
    );
  }
  if (instance instanceof Lazy) return instance.produce();
  if ('resolve' in instance && typeof instance.resolve === 'function') return instance.resolve();
  // IntOrString and Quantity, as `cdk8s import` generates them.
  if ('value' in instance && ['string', 'number'].includes(typeof instance.value)) return instance.value;
  return refuse(trail, `an instance of ${instance.constructor.name} cannot be written to a manifest; use plain data`);
}

function plainPart(value: unknown, key: string | number, trail: Trail): unknown {
  if (trail.push(key) > readLimits.depth)
    refuse(trail.slice(0, 4), `it is nested over ${readLimits.depth} deep; does it contain itself?`);
  const part = plainValue(value, trail);
  trail.pop();
  return part;
}

function plainList(list: readonly unknown[], trail: Trail): readonly unknown[] {
  let copy: unknown[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const item = plainPart(list[index], index, trail);
    if (item !== list[index]) (copy ??= [...list])[index] = item;
  }
  return copy ?? list;
}

function plainRecord(record: JsonRecord, trail: Trail): JsonRecord {
  const keys = Object.keys(record);
  let copy: JsonRecord | undefined;
  for (const key of keys) {
    const given = record[key];
    const field = typeof given === 'string' ? given : plainPart(given, key, trail);
    if (!copy && (field !== given || field === undefined)) {
      copy = {};
      for (const earlier of keys.slice(0, keys.indexOf(key))) setOwn(copy, earlier, record[earlier]);
    }
    if (copy && field !== undefined) setOwn(copy, key, field);
  }
  return copy ?? record;
}

function plainValue(value: unknown, trail: Trail): unknown {
  if (typeof value === 'function')
    refuse(trail, 'a function cannot be written to a manifest; did you mean to call it?');
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return plainList(value, trail);
  return isPlainRecord(value) ? plainRecord(value, trail) : plainValue(unwrap(value, trail), trail);
}

/**
 * The value with cdk8s's late values filled in. Unlike cdk8s's own copy, it keeps key order, nulls and every key. It
 * shares each part that was plain already, so the shards of a store hold one pod between them: do not change it.
 */
export function toPlainData(value: JsonRecord, owner: Construct): JsonRecord {
  return plainValue(hasOwnResolvers(owner) ? resolve([], value, owner as ApiObject) : value, []) as JsonRecord;
}
