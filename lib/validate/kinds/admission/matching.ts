import { qualifiedName } from '../../../kubernetes/names';
import type { MatchCondition, RuleWithOperations } from '../../../kubernetes/types';
import { atMostItems, matches, oneOf, required, wildcardAlone } from '../expect';
import { checkExpression } from '../expression';
import type { Field } from '../field';
import { admissionVariables } from './variables';

export const failurePolicies = ['Fail', 'Ignore'];
export const matchPolicies = ['Equivalent', 'Exact'];

function checkResources(rule: Field<RuleWithOperations>): void {
  const list = required(rule.get('resources'), "list one, or '*' for all");
  const earlier = new Set<string>();
  let lastPlain = '*';
  for (const item of rule.items('resources')) {
    const name = required(item).value;
    if (!name) continue;
    const slash = name.indexOf('/');
    if (slash < 0) lastPlain = name;
    else if (earlier.has(`${name.slice(0, slash)}/*`) || earlier.has(`*${name.slice(slash)}`)) {
      item.refuse('conflicting-fields', 'an earlier wildcard already covers this', 'remove it');
    }
    earlier.add(name);
  }
  // The server looks for company of '*' only in the last name without a subresource.
  if ((earlier.has('*/*') && list.value?.length !== 1) || (earlier.has('*') && lastPlain !== '*')) {
    list.refuse('conflicting-fields', 'the wildcard already stands for the others', 'list it alone');
  }
}

export function checkRuleWithOperations(rule: Field<RuleWithOperations>): void {
  for (const key of ['operations', 'apiGroups', 'apiVersions'] as const)
    wildcardAlone(required(rule.get(key), "list one, or '*' for all"));
  for (const operation of rule.items('operations')) oneOf(operation, ['CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*']);
  for (const version of rule.items('apiVersions')) required(version);
  checkResources(rule);
  oneOf(rule.get('scope'), ['Cluster', 'Namespaced', '*']);
}

export function checkMatchConditions(
  owner: Field<{ readonly matchConditions?: readonly MatchCondition[] }>,
  hasParams = false,
): void {
  atMostItems(owner.get('matchConditions'), 64);
  for (const condition of owner.items('matchConditions')) {
    matches(required(condition.get('name')), qualifiedName);
    checkExpression(condition.get('expression'), admissionVariables(hasParams), ['bool']);
  }
}
