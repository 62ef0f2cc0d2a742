import { type ApiObject, type App, Lazy, resolve } from 'cdk8s';
import { type JsonRecord, setOwn } from '../kubernetes/json';

// cdk8s's App always ends its list with the resolvers for Lazy, tokens and unions.
const builtInResolvers = 3;

function unwrap(instance: object): unknown {
  if (Object.hasOwn(instance, '__pulumiOutput')) {
    throw new Error(
      "a prop holds a Pulumi Output; list it in the component's inputs, and take it from define's second argument",
    );
  }
  if (instance instanceof Lazy) return instance.produce();
  if ('resolve' in instance && typeof instance.resolve === 'function') return instance.resolve();
  // IntOrString and Quantity, as `cdk8s import` generates them.
  if ('value' in instance && ['string', 'number'].includes(typeof instance.value)) return instance.value;
  throw new Error(`an instance of ${instance.constructor.name} cannot be written to a manifest; use plain data`);
}

function copyPlain(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyPlain);
  const prototype = Object.getPrototypeOf(value) as object | null;
  // Not compared with Object.prototype, because Jest gives each test file one of its own.
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return copyPlain(unwrap(value));
  const copy: JsonRecord = {};
  for (const key of Object.keys(value)) {
    const field = copyPlain((value as JsonRecord)[key]);
    if (field !== undefined) setOwn(copy, key, field);
  }
  return copy;
}

/** A deep copy with cdk8s's late values filled in. Unlike cdk8s's own, it keeps key order, nulls and every key. */
export function toPlainData(value: JsonRecord, owner: ApiObject): JsonRecord {
  const hasOwnResolvers = (owner.node.root as App).resolvers.length > builtInResolvers;
  return copyPlain(hasOwnResolvers ? resolve([], value, owner) : value) as JsonRecord;
}
