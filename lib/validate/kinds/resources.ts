import { qualifiedName } from '../../kubernetes/names';
import { nanosPerUnit, parseQuantity } from '../../kubernetes/quantity';
import { nearest } from '../../kubernetes/suggest';
import type { Quantity } from '../../kubernetes/types';
import { listOf, matches } from './expect';
import type { Field } from './field';

export type ResourceList = Readonly<Record<string, Quantity>>;

export const containerResources = ['cpu', 'memory', 'ephemeral-storage', 'hugepages-'];

const countedResources = [
  'pods',
  'services',
  'replicationcontrollers',
  'resourcequotas',
  'secrets',
  'configmaps',
  'persistentvolumeclaims',
  'services.nodeports',
  'services.loadbalancers',
];

export const quotaResources = [
  ...containerResources,
  ...['cpu', 'memory', 'ephemeral-storage', 'storage', 'hugepages-'].map((name) => `requests.${name}`),
  ...['cpu', 'memory', 'ephemeral-storage'].map((name) => `limits.${name}`),
  ...countedResources,
];

const nanosPerMilli = 1_000_000n;

/** An amount in billionths, after the server has rounded it up to thousandths. */
export function amountOf(quantity: Quantity | undefined): bigint | undefined {
  const nanos = quantity === undefined ? undefined : parseQuantity(quantity);
  if (nanos === undefined || nanos <= 0n) return nanos;
  return ((nanos + nanosPerMilli - 1n) / nanosPerMilli) * nanosPerMilli;
}

export function isHugePages(name: string): boolean {
  return name.startsWith('hugepages-');
}

/** A resource that a device plugin or an administrator adds, such as nvidia.com/gpu. */
export function isExtended(name: string): boolean {
  return name.includes('/') && !name.includes('kubernetes.io/') && !name.startsWith('requests.');
}

export function canOvercommit(name: string): boolean {
  return !isHugePages(name) && (!name.includes('/') || name.includes('kubernetes.io/'));
}

/** A name with a domain, or one of `standard`, where a final dash stands for any page size. */
export function checkResourceName(entry: Field, name: string, standard: readonly string[]): void {
  if (standard.includes(name) && !name.endsWith('-')) return;
  if (!qualifiedName.test(name)) return matches(entry.holding(name), qualifiedName);
  if (name.includes('/') || standard.some((known) => known.endsWith('-') && name.startsWith(known))) return;
  const names = standard.map((known) => known.replace(/-$/, '-2Mi'));
  const close = nearest(name, names);
  const fix = close ? `did you mean '${close}'?` : `use ${listOf([...names, 'a name with a domain'], 'or')}`;
  entry.refuse('invalid-resources', `${name} is not a resource that can be set here`, fix);
}

/** Checks the amount of one resource, and returns it. */
export function checkAmount(entry: Field<Quantity>, name: string): bigint {
  const amount = amountOf(entry.value) ?? 0n;
  if (amount < 0n) entry.refuse('out-of-range', 'negative', 'use 0 or more');
  else if ((isExtended(name) || countedResources.includes(name)) && amount % nanosPerUnit !== 0n) {
    entry.refuse('invalid-resources', `${name} cannot be divided`, 'use a whole number');
  }
  return amount;
}
