import { nanosPerUnit, parseQuantity } from '../../../kubernetes/quantity';
import type { Quantity } from '../../../kubernetes/types';
import { atMostItems, atMostOne, required, unique } from '../expect';
import type { Field } from '../field';

interface RequestPolicy {
  readonly default?: Quantity;
  readonly validValues?: readonly Quantity[];
  readonly validRange?: Partial<Record<'min' | 'max' | 'step', Quantity>>;
}

export interface Capacity {
  readonly value?: Quantity;
  readonly requestPolicy?: RequestPolicy;
}

function atMost(amount: Field<Quantity>, limit: Quantity | undefined, what: string): void {
  const [value, most] = [parseQuantity(amount.value), parseQuantity(limit)];
  if (value !== undefined && most !== undefined && value > most)
    amount.refuse('out-of-range', `above ${what}`, `use at most ${limit}`);
}

function checkValues(policy: Field<RequestPolicy>, total: Quantity | undefined): void {
  const choices = policy.items('validValues');
  const seen = new Set<bigint>();
  atMostItems(policy.get('validValues'), 10);
  choices.forEach((choice, index) => {
    atMost(choice, total, "the device's capacity");
    atMost(choice, choices[index + 1]?.value, 'the next value');
    unique(choice.holding(parseQuantity(choice.value)), seen, 'amount');
  });
  const usual = parseQuantity(policy.value?.default);
  if (usual !== undefined && !seen.has(usual))
    policy.get('default').refuse('unsupported-value', 'not among validValues', 'use one of them');
}

function checkRange(policy: Field<RequestPolicy>, total: Quantity | undefined): void {
  const [usual, range] = [policy.get('default'), policy.get('validRange')];
  const [min, max, step] = [required(range.get('min')), range.get('max'), range.get('step')];
  atMost(min, usual.value, 'default');
  atMost(usual, max.value, 'max');
  atMost(max.value === undefined ? min : max, total, "the device's capacity");
  const [start, stride, end] = [min.value, step.value, total].map(parseQuantity);
  if (start === undefined || stride === undefined) return;
  if (stride === 0n) return step.refuse('out-of-range', 'zero', 'use a positive amount');
  if (end !== undefined && start + stride > end)
    step.refuse('out-of-range', "one step from min passes the device's capacity", 'use a smaller one');
  for (const amount of [usual, max]) {
    const value = parseQuantity(amount.value) ?? start;
    // How the server rounds a fraction depends on a feature gate.
    const isWhole = [value, start, stride].every((each) => each % nanosPerUnit === 0n);
    if (isWhole && (value - start) % stride !== 0n)
      amount.refuse('invalid-value', 'lies between two steps', `use ${min.value} plus a multiple of ${step.value}`);
  }
}

/** The amounts in which several claims may share one capacity of a device. */
export function checkRequestPolicy(capacity: Field<Capacity>): void {
  const policy = capacity.get('requestPolicy');
  if (atMostOne(policy, ['validValues', 'validRange']) !== 1) return;
  required(policy.get('default'), 'set the amount for a claim that names none');
  (policy.value?.validRange ? checkRange : checkValues)(policy, capacity.value?.value);
}
