import type { ResourceQuota } from '../../../kubernetes/types';
import { oneOf, requireOneOf } from '../expect';
import type { Field } from '../field';
import { checkOperator } from '../labels';
import { checkAmount, checkResourceName, isHugePages, quotaResources } from '../resources';

const podResources = ['pods', 'cpu', 'memory', 'requests.cpu', 'requests.memory', 'limits.cpu', 'limits.memory'];

/** The standard resources that each scope can count. */
const scopeResources = new Map([
  ['Terminating', podResources],
  ['NotTerminating', podResources],
  ['BestEffort', ['pods']],
  ['NotBestEffort', podResources],
  ['PriorityClass', podResources],
  ['CrossNamespacePodAffinity', podResources],
  ['VolumeAttributesClass', ['persistentvolumeclaims', 'requests.storage']],
]);

function checkScopes(scopes: readonly Field<string>[], resources: readonly string[]): void {
  const seen = new Set<string>();
  for (const scope of scopes) {
    const name = scope.value ?? '';
    requireOneOf(
      scope,
      [...scopeResources.keys()].filter((known) => known !== 'VolumeAttributesClass' || scope.since(33)),
    );
    const stray = resources.find((resource) => scopeResources.get(name)?.includes(resource) === false);
    if (stray)
      scope.refuse(
        'conflicting-fields',
        `this scope cannot count ${stray}`,
        'move that resource to a quota of its own',
      );
    const opposite = name.startsWith('Not') ? name.slice(3) : `Not${name}`;
    if (seen.has(opposite)) scope.refuse('conflicting-fields', `contradicts ${opposite}`, 'keep one of them');
    seen.add(name);
  }
}

export function checkResourceQuota(quota: Field<ResourceQuota>): void {
  const spec = quota.get('spec');
  const hard = spec.get('hard').entries();
  for (const entry of hard) {
    checkResourceName(entry, entry.key, quotaResources);
    checkAmount(entry, entry.key);
  }
  const standard = hard
    .map(({ key }) => key)
    .filter((name) => quotaResources.includes(name) || isHugePages(name.replace(/^requests\./, '')));
  const expressions = spec.get('scopeSelector').items('matchExpressions');
  checkScopes(spec.items('scopes'), standard);
  checkScopes(
    expressions.map((expression) => expression.get('scopeName')),
    standard,
  );
  for (const expression of expressions) {
    checkOperator(expression);
    if (!expression.value?.scopeName?.endsWith('Class')) oneOf(expression.filled('operator'), ['Exists']);
  }
}
