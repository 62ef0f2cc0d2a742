import { qualifiedName } from '../../../kubernetes/names';
import { nanosPerUnit, parseQuantity } from '../../../kubernetes/quantity';
import type { ObjectFieldSelector, Quantity, ResourceFieldSelector } from '../../../kubernetes/types';
import { oneOf, required, requireOneOf } from '../expect';
import type { Field } from '../field';

const identityFields = ['metadata.name', 'metadata.namespace', 'metadata.uid'];

const podFields = {
  env: [
    ...identityFields,
    'spec.nodeName',
    'spec.serviceAccountName',
    'status.hostIP',
    'status.hostIPs',
    'status.podIP',
    'status.podIPs',
  ],
  volume: [...identityFields, 'metadata.labels', 'metadata.annotations'],
};

const resourceFields = ['limits', 'requests'].flatMap((side) =>
  ['cpu', 'memory', 'ephemeral-storage'].map((name) => `${side}.${name}`),
);

export function checkFieldRef(reference: Field<ObjectFieldSelector>, use: 'env' | 'volume'): void {
  oneOf(reference.filled('apiVersion'), ['v1']);
  const path = reference.get('fieldPath');
  // An old name for spec.nodeName.
  if (use === 'env' && path.value === 'spec.host') return;
  const [, map, key = ''] = /^metadata\.(labels|annotations)\['(.*)'\]$/s.exec(path.value ?? '') ?? [];
  if (!map) requireOneOf(path, podFields[use]);
  else if (!qualifiedName.test(map === 'labels' ? key : key.toLowerCase())) {
    path.refuse('invalid-value', 'the key in brackets is not valid', `use ${qualifiedName.description}`);
  }
}

/** The server compares a divisor's canonical text, so 1000 passes as 1k, but 1024 is not 1Ki. */
function isUnit(divisor: Quantity, resource: string): boolean {
  const nanos = parseQuantity(divisor) ?? 0n;
  if (nanos === 0n || nanos === nanosPerUnit) return true;
  if (typeof divisor === 'string' && /[eE][+-]?\d/.test(divisor)) return false;
  if (resource.endsWith('.cpu')) return nanos * 1000n === nanosPerUnit;
  const base = String(divisor).endsWith('i') ? 1024n : 1000n;
  return [1n, 2n, 3n, 4n, 5n, 6n].some((power) => nanos === nanosPerUnit * base ** power);
}

export function checkResourceFieldRef(reference: Field<ResourceFieldSelector>, use: 'env' | 'volume'): void {
  const { resource = '', divisor } = reference.value ?? {};
  if (use === 'volume') required(reference.get('containerName'));
  if (!/^(limits|requests)\.hugepages-/.test(resource)) requireOneOf(reference.get('resource'), resourceFields);
  if (divisor !== undefined && !isUnit(divisor, resource)) {
    const fix = resource.endsWith('.cpu') ? 'use 1 or 1m' : 'use 1, or one unit such as 1k, 1M, 1Ki or 1Mi';
    reference.get('divisor').refuse('unsupported-value', 'not a unit of this resource', fix);
  }
}
