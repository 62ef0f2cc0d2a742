import { append, own } from '../../kubernetes/json';
import { parseQuantity } from '../../kubernetes/quantity';
import type { Container, LimitRange, LimitRangeItem, ResourceQuota } from '../../kubernetes/types';
import type { Field } from '../kinds/field';
import { containersOf, describeEntry, type Entry, type Inventory } from './inventory';

const rule = 'namespace-refuses-pod';

// A namespace has a few of these. Reading no more keeps the whole linear.
const maxPolicies = 20;

interface Range extends LimitRangeItem {
  readonly owner: string;
}

const isAbove = (left: unknown, right: unknown): boolean => {
  const [high, low] = [left, right].map(parseQuantity);
  return high !== undefined && low !== undefined && high > low;
};

function checkRange(container: Field<Container>, { owner, min, max, default: defaults }: Range): void {
  const { requests, limits } = container.value?.resources ?? {};
  for (const [side, amounts] of Object.entries({ requests, limits })) {
    for (const [resource, amount] of Object.entries(amounts ?? {})) {
      const warn = (message: string, fix: string): void =>
        container.below(['resources', side, resource]).warn(rule, `${owner} ${message}, so the pods are refused`, fix);
      const [least, most, given] = [min, max, defaults].map((each) => own(each, resource));
      if (isAbove(amount, most)) warn(`allows at most ${most}`, 'lower it');
      else if (isAbove(least, amount)) warn(`asks for at least ${least}`, 'raise it');
      else if (own(limits, resource) === undefined && isAbove(amount, given))
        warn(`sets a lower limit of ${given}`, 'state a limit');
    }
  }
}

/** Under a quota on CPU or memory, every container must state its share. */
function checkQuota(container: Field<Container>, quota: Entry<ResourceQuota>): void {
  const { hard = {}, scopes, scopeSelector } = quota.object.spec ?? {};
  if (scopes?.length || scopeSelector) return;
  const { requests, limits } = container.value?.resources ?? {};
  const lacking = Object.keys(hard).filter((key) => {
    const [, side, resource] = /^(?:(requests|limits)\.)?(cpu|memory)$/.exec(key) ?? [];
    return (
      resource && (own(limits, resource) ?? (side === 'limits' ? undefined : own(requests, resource))) === undefined
    );
  });
  if (lacking.length === 0) return;
  const message = `${describeEntry(quota)} counts ${lacking.join(' and ')}, and refuses pods that state none`;
  container.get('resources').warn(rule, message, 'set it here, or add a LimitRange with defaults');
}

/** Pods that a LimitRange or a ResourceQuota among the objects keeps out of their namespace. */
export function checkNamespaceLimits(inventory: Inventory): void {
  const ranges = new Map<string, Range[]>();
  const quotas = new Map<string, Entry<ResourceQuota>[]>();
  for (const entry of inventory.ofKind<LimitRange>('/LimitRange')) {
    for (const item of entry.object.spec?.limits ?? []) {
      if (item.type === 'Container') append(ranges, entry.namespace, { ...item, owner: describeEntry(entry) });
    }
  }
  for (const entry of inventory.ofKind<ResourceQuota>('/ResourceQuota')) append(quotas, entry.namespace, entry);
  for (const workload of inventory.workloads) {
    const [ownRanges = [], ownQuotas = []] = [ranges.get(workload.namespace), quotas.get(workload.namespace)];
    if (ownRanges.length + ownQuotas.length === 0 || workload.template.spec?.resources) continue;
    for (const container of containersOf(inventory.podSpecOf(workload))) {
      for (const range of ownRanges.slice(0, maxPolicies)) checkRange(container, range);
      // A LimitRange fills in what is missing.
      if (ownRanges.length === 0) for (const quota of ownQuotas.slice(0, maxPolicies)) checkQuota(container, quota);
    }
  }
}
