import { qualifiedName } from '../../../kubernetes/names';
import { suggestName } from '../../../kubernetes/suggest';
import type { MatchCondition, RuleWithOperations } from '../../../kubernetes/types';
import { freeSelections, parseCel, tryFindCelSyntaxError } from '../../cel/syntax';
import { atMostItems, matches, oneOf, required } from '../expect';
import type { Field } from '../field';

export const failurePolicies = ['Fail', 'Ignore'];
export const matchPolicies = ['Equivalent', 'Exact'];

function checkWildcardAlone(list: Field<readonly string[]>): void {
  required(list, "list one, or '*' for all");
  if (list.value && list.value.length > 1 && list.value.includes('*')) {
    list.refuse('conflicting-fields', "'*' already stands for the others", 'list it alone');
  }
}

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
  for (const key of ['operations', 'apiGroups', 'apiVersions'] as const) checkWildcardAlone(rule.get(key));
  for (const operation of rule.items('operations')) oneOf(operation, ['CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*']);
  for (const version of rule.items('apiVersions')) required(version);
  checkResources(rule);
  oneOf(rule.get('scope'), ['Cluster', 'Namespaced', '*']);
}

const variables = ['object', 'oldObject', 'request', 'authorizer', 'namespaceObject', 'params', 'variables'];
const requestFields = [
  ...['kind', 'resource', 'subResource', 'requestKind', 'requestResource', 'requestSubResource'],
  ...['name', 'namespace', 'operation', 'userInfo', 'dryRun', 'options'],
];

function checkNames(expression: Field<string>, text: string): void {
  const term = parseCel(text);
  for (const { name, field } of term instanceof Error ? [] : freeSelections(term)) {
    // Types have dots in their names, and those of a mutation start with a capital.
    if (/\.|^[A-Z]/.test(name)) continue;
    if (!variables.includes(name)) {
      expression.refuse('invalid-value', `there is no variable ${name}`, suggestName(name, variables));
    } else if (name === 'request' && !requestFields.includes(field)) {
      const fix = variables.includes(field) ? `write ${field} by itself` : suggestName(field, requestFields);
      expression.refuse('invalid-value', `request has no field ${field}`, fix);
    }
  }
}

/** The syntax of a CEL expression, and the variables that it reads. Its types are left to the server. */
export function checkExpression(expression: Field<string>): void {
  const text = required(expression.holding(expression.value?.trim())).value;
  const fault = text && tryFindCelSyntaxError(text);
  if (fault) expression.refuse('invalid-value', `not valid CEL: ${fault}`, 'correct the expression');
  else if (text) checkNames(expression, text);
}

export function checkMatchConditions(owner: Field<{ readonly matchConditions?: readonly MatchCondition[] }>): void {
  atMostItems(owner.get('matchConditions'), 64);
  for (const condition of owner.items('matchConditions')) {
    matches(required(condition.get('name')), qualifiedName);
    checkExpression(condition.get('expression'));
  }
}
