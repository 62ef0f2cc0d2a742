import { dnsSubdomain, labelValue, qualifiedName } from '../../../kubernetes/names';
import type { NodeSelector, NodeSelectorRequirement, NodeSelectorTerm } from '../../../kubernetes/types';
import { matches, required, requireOneOf } from '../expect';
import type { Field } from '../field';
import { checkOperator } from '../labels';

function checkSingleValue(requirement: Field<NodeSelectorRequirement>): void {
  if (requirement.value?.values?.length === 1) return;
  requirement.get('values').refuse('invalid-selector', 'this requirement takes exactly one value', 'list one');
}

export function checkNodeSelectorTerm(term: Field<NodeSelectorTerm>, checksValues: boolean): void {
  for (const expression of term.items('matchExpressions')) {
    matches(required(expression.get('key')), qualifiedName, 'invalid-selector');
    checkOperator(expression, ['Gt', 'Lt']);
    if (expression.value?.operator === 'Gt' || expression.value?.operator === 'Lt') checkSingleValue(expression);
    if (checksValues) for (const value of expression.items('values')) matches(value, labelValue, 'invalid-selector');
  }
  for (const requirement of term.items('matchFields')) {
    requireOneOf(requirement.get('key'), ['metadata.name']);
    requireOneOf(requirement.get('operator'), ['In', 'NotIn']);
    checkSingleValue(requirement);
    for (const value of requirement.items('values')) matches(value, dnsSubdomain);
  }
}

export function checkNodeSelector(selector: Field<NodeSelector>): void {
  required(selector.get('nodeSelectorTerms'), 'add a term');
  for (const term of selector.items('nodeSelectorTerms')) checkNodeSelectorTerm(term, selector.since(33));
}
