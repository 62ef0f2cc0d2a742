import { dnsSubdomain } from '../../kubernetes/names';
import type { ClusterRole, PolicyRule, Role, RoleBinding, Subject } from '../../kubernetes/types';
import { forbidden, matches, oneOf, required, requireOneOf } from './expect';
import type { Field } from './field';
import { pathSegment } from './formats';
import { checkSelector } from './labels';

const rbacGroup = 'rbac.authorization.k8s.io';

function checkRule(rule: Field<PolicyRule>, isNamespaced: boolean): void {
  required(rule.get('verbs'), 'list a verb, such as get');
  if (!rule.value?.nonResourceURLs?.length) {
    required(rule.get('apiGroups'), "list a group; the core group is ''");
    required(rule.get('resources'), 'list a resource, such as pods');
  } else if (isNamespaced) {
    forbidden(rule.get('nonResourceURLs'), 'in a Role', 'move it to a ClusterRole');
  } else {
    for (const key of ['apiGroups', 'resources', 'resourceNames'] as const) {
      forbidden(rule.get(key), 'beside nonResourceURLs', 'split the rule in two');
    }
  }
}

export function checkRole(role: Field<Role>): void {
  for (const rule of role.items('rules')) checkRule(rule, true);
}

export function checkClusterRole(role: Field<ClusterRole>): void {
  for (const rule of role.items('rules')) checkRule(rule, false);
  role.with('aggregationRule', (aggregation) => {
    required(aggregation.get('clusterRoleSelectors'), 'add a selector');
    aggregation.items('clusterRoleSelectors').forEach(checkSelector);
  });
}

function checkSubject(subject: Field<Subject>, isNamespaced: boolean): void {
  const name = required(subject.get('name'));
  requireOneOf(subject.get('kind'), ['ServiceAccount', 'User', 'Group']);
  if (subject.value?.kind !== 'ServiceAccount') return oneOf(subject.filled('apiGroup'), [rbacGroup]);
  matches(name, dnsSubdomain);
  forbidden(subject.get('apiGroup'), 'for a ServiceAccount, which is in the core group');
  if (!isNamespaced) required(subject.get('namespace'), "set it to the account's namespace");
}

export function checkBinding(binding: Field<RoleBinding>): void {
  const isNamespaced = binding.value?.kind === 'RoleBinding';
  const role = binding.get('roleRef');
  oneOf(role.filled('apiGroup'), [rbacGroup]);
  requireOneOf(role.get('kind'), isNamespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']);
  matches(required(role.get('name')), pathSegment);
  for (const subject of binding.items('subjects')) checkSubject(subject, isNamespaced);
}
