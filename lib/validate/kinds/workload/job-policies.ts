import { qualifiedName } from '../../../kubernetes/names';
import type { JobSpec, PodFailurePolicyOnExitCodesRequirement, SuccessPolicyRule } from '../../../kubernetes/types';
import { atMostItems, exactlyOne, forbidden, inRange, matches, oneOf, required, requireOneOf } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';
import { checkReference } from '../references';

function checkExitCodes(
  requirement: Field<PodFailurePolicyOnExitCodesRequirement>,
  containers: ReadonlySet<string>,
): void {
  requireOneOf(requirement.get('operator'), ['In', 'NotIn']);
  checkReference(requirement.get('containerName'), containers, 'container');
  atMostItems(required(requirement.get('values')), 255);
  let previous = -Infinity;
  for (const code of requirement.items('values')) {
    const value = code.value ?? 0;
    if (value === 0 && requirement.value?.operator === 'In') forbidden(code, 'with In, since 0 is no failure');
    if (value <= previous)
      code.refuse('invalid-value', 'not above the code before it', 'list each code once, in rising order');
    previous = value;
  }
}

export function checkFailurePolicy(spec: Field<JobSpec>): void {
  const policy = spec.get('podFailurePolicy');
  if (!policy.value) return;
  const { containers = [], initContainers = [] } = spec.value?.template?.spec ?? {};
  const names = new Set([...containers, ...initContainers].map(({ name }) => name ?? ''));
  atMostItems(policy.get('rules'), 20);
  for (const rule of policy.items('rules')) {
    requireOneOf(rule.get('action'), ['FailJob', 'FailIndex', 'Ignore', 'Count']);
    if (rule.value?.action === 'FailIndex' && spec.value?.backoffLimitPerIndex === undefined) {
      forbidden(rule.get('action'), 'without backoffLimitPerIndex', 'set that, or use FailJob');
    }
    exactlyOne(rule, ['onExitCodes', 'onPodConditions']);
    rule.with('onExitCodes', (requirement) => checkExitCodes(requirement, names));
    atMostItems(rule.get('onPodConditions'), 20);
    for (const pattern of rule.items('onPodConditions')) {
      matches(required(pattern.get('type')), qualifiedName);
      oneOf(pattern.filled('status'), ['True', 'False', 'Unknown']);
    }
  }
}

/** How many indexes a list such as `0,2-4` names; undefined if it is not in rising order below `completions`. */
function countIndexes(text: string, completions: number): number | undefined {
  let count = 0;
  let previous = -1;
  for (const interval of text === '' ? [] : text.split(',')) {
    const [, from, to] = /^\+?(\d+)(?:-\+?(\d+))?$/.exec(interval) ?? [];
    const [first, last] = [Number(from), Number(to ?? from)];
    if (!(first > previous && last < completions && (to === undefined || last > first))) return undefined;
    count += last - first + 1;
    previous = last;
  }
  return count;
}

function checkSuccessRule(rule: Field<SuccessPolicyRule>, completions: number): void {
  const { succeededIndexes, succeededCount } = rule.value ?? {};
  if (succeededIndexes === undefined && succeededCount === undefined) {
    rule.refuse('required-field', 'incomplete', 'set succeededIndexes, succeededCount or both');
  }
  const count = succeededIndexes === undefined ? completions : countIndexes(succeededIndexes, completions);
  if (count === undefined) {
    rule
      .get('succeededIndexes')
      .refuse(
        'invalid-value',
        'not a list of indexes',
        `use rising numbers and ranges below ${completions}, such as 0,2-4`,
      );
  }
  inRange(rule.get('succeededCount'), 0, count ?? completions);
}

export function checkSuccessPolicy(spec: Field<JobSpec>): void {
  const policy = gated(spec.get('successPolicy'), 'JobSuccessPolicy');
  if (!policy.value) return;
  if (spec.value?.completionMode !== 'Indexed') return forbidden(policy, 'unless completionMode is Indexed');
  atMostItems(required(policy.get('rules')), 20);
  for (const rule of policy.items('rules')) checkSuccessRule(rule, spec.value.completions ?? Infinity);
}
