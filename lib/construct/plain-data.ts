import { type ApiObject, type App, Lazy, resolve } from 'cdk8s';
import type { Construct } from 'constructs';
import { formatPath } from '../kubernetes/field-path';
import { isPlainRecord, type JsonRecord, setOwn } from '../kubernetes/json';
import { readLimits } from '../yaml/read-limits';

// cdk8s's App always ends its list with the resolvers for Lazy, tokens and unions.
const builtInResolvers = 3;

/** The path to the value in hand. One list serves a whole copy, and is read only to say where a mistake is. */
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

function copyPart(value: unknown, key: string | number, trail: Trail): unknown {
  if (trail.push(key) > readLimits.depth)
    refuse(trail.slice(0, 4), `it is nested over ${readLimits.depth} deep; does it contain itself?`);
  const copy = copyPlain(value, trail);
  trail.pop();
  return copy;
}

function copyPlain(value: unknown, trail: Trail): unknown {
  if (typeof value === 'function')
    refuse(trail, 'a function cannot be written to a manifest; did you mean to call it?');
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => copyPart(item, index, trail));
  if (!isPlainRecord(value)) return copyPlain(unwrap(value, trail), trail);
  const copy: JsonRecord = {};
  for (const key of Object.keys(value)) {
    const field = copyPart(value[key], key, trail);
    if (field !== undefined) setOwn(copy, key, field);
  }
  return copy;
}

/** A deep copy with cdk8s's late values filled in. Unlike cdk8s's own, it keeps key order, nulls and every key. */
export function toPlainData(value: JsonRecord, owner: Construct): JsonRecord {
  const hasOwnResolvers = (owner.node.root as App).resolvers.length > builtInResolvers;
  return copyPlain(hasOwnResolvers ? resolve([], value, owner as ApiObject) : value, []) as JsonRecord;
}
