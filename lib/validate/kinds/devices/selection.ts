import { isRecord } from '../../../kubernetes/json';
import { type CelType, celType, objectType } from '../../cel/types';
import { atMostBytes, atMostItems, matches, required } from '../expect';
import { checkExpression } from '../expression';
import type { Field } from '../field';
import { csiDriverName } from '../formats';
import { isOn } from '../gates';

export interface DeviceConfiguration {
  readonly requests?: readonly string[];
  readonly opaque?: { readonly driver?: string; readonly parameters?: unknown };
}

export interface Selecting {
  readonly selectors?: readonly { readonly cel?: { readonly expression?: string } }[];
}

const maxBytes = 10 * 1024;
const maxCost = 1_000_000;

/** With the bounds from which the server estimates a selector's cost. */
function deviceType(where: Field): CelType {
  const mapOf = (value: CelType): CelType => ({ ...celType('map', celType('string'), value), maxSize: 32 });
  const fields = {
    driver: { ...celType('string'), maxSize: 63 },
    attributes: mapOf(mapOf(celType('protobuf.any'))),
    capacity: mapOf(mapOf(celType('quantity'))),
    ...(isOn('DRAConsumableCapacity', where) && { allowMultipleAllocations: celType('bool') }),
  };
  return { ...objectType(fields), maxSize: 0 };
}

export function checkSelectors(owner: Field<Selecting>): void {
  atMostItems(owner.get('selectors'), 32);
  for (const selector of owner.items('selectors')) {
    if (!required(selector.get('cel')).value) continue;
    const expression = selector.get('cel').get('expression');
    atMostBytes(expression, maxBytes);
    checkExpression(expression, { device: deviceType(owner), cel: celType('bindings') }, ['bool'], maxCost);
  }
}

export function checkConfigurations(owner: Field<{ readonly config?: readonly DeviceConfiguration[] }>): void {
  atMostItems(owner.get('config'), 32);
  for (const configuration of owner.items('config')) {
    const opaque = required(configuration.get('opaque'));
    if (!opaque.value) continue;
    matches(required(opaque.get('driver')), csiDriverName);
    const parameters = required(opaque.get('parameters'));
    if (parameters.value === undefined) continue;
    if (isRecord(parameters.value)) atMostBytes(parameters.holding(JSON.stringify(parameters.value)), maxBytes);
    else parameters.refuse('invalid-value', 'not an object', 'give a mapping');
  }
}
