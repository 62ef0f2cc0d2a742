import { own } from '../../../kubernetes/json';
import { qualifiedName } from '../../../kubernetes/names';
import { nanosPerUnit } from '../../../kubernetes/quantity';
import type { LimitRange, LimitRangeItem } from '../../../kubernetes/types';
import { forbidden, matches, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { amountOf, canOvercommit, checkResourceName, containerResources, quotaResources } from '../resources';

/** From the least to the most. */
const bounds = ['min', 'defaultRequest', 'default', 'max'] as const;

function checkResource(item: Field<LimitRangeItem>, name: string): void {
  const amounts = bounds.map((bound) => amountOf(own(item.value?.[bound], name)));
  bounds.forEach((bound, index) => {
    const amount = amounts[index];
    const above = amounts.findIndex(
      (other, at) => at > index && amount !== undefined && other !== undefined && amount > other,
    );
    if (above >= 0)
      item
        .get(bound)
        .get(name)
        .refuse('invalid-resources', `more than ${bounds[above]}`, `lower it, or raise ${bounds[above]}`);
  });
  const [min, request, limit, max] = amounts;
  // A container's default limit is its max, unless stated.
  const defaultLimit = limit ?? (item.value?.type === 'Container' ? max : undefined);
  if (!canOvercommit(name) && request !== undefined && defaultLimit !== undefined && request < defaultLimit) {
    item
      .get('defaultRequest')
      .get(name)
      .refuse('invalid-resources', `${name} needs a limit equal to its request`, 'make it equal to default');
  }
  const ratioField = item.get('maxLimitRequestRatio').get(name);
  const ratio = amountOf(own(item.value?.maxLimitRequestRatio, name));
  if (ratio === undefined) return;
  if (ratio < nanosPerUnit) ratioField.refuse('out-of-range', 'out of range', 'use 1 or more');
  else if (min !== undefined && max !== undefined && min !== 0n && ratio > (max * nanosPerUnit) / min) {
    ratioField.refuse('out-of-range', 'more than max divided by min', 'lower it');
  }
}

function checkItem(item: Field<LimitRangeItem>): void {
  const type = item.value?.type;
  if (type?.includes('/')) matches(item.get('type'), qualifiedName);
  else requireOneOf(item.get('type'), ['Container', 'Pod', 'PersistentVolumeClaim']);
  const standard = type === 'Container' || type === 'Pod' ? containerResources : [...quotaResources, 'storage'];
  const names = new Set<string>();
  for (const key of [...bounds, 'maxLimitRequestRatio'] as const) {
    for (const entry of item.get(key).entries()) {
      if (type === 'Pod' && key.startsWith('default'))
        forbidden(entry, 'for a whole pod', 'move it to a limit of type Container');
      checkResourceName(entry, entry.key, standard);
      names.add(entry.key);
    }
  }
  if (type === 'PersistentVolumeClaim' && item.value?.min?.storage === undefined) {
    required(item.get('max').get('storage'), 'set storage in min or max');
  }
  for (const name of names) checkResource(item, name);
}

export function checkLimitRange(range: Field<LimitRange>): void {
  const types = new Set<string>();
  for (const item of range.get('spec').items('limits')) {
    checkItem(item);
    unique(item.get('type'), types);
  }
}
