import { dnsSubdomain, labelValue, type NameFormat, serviceName } from '../../../kubernetes/names';
import type {
  MatchResources,
  ParamKind,
  ParamRef,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
  Validation,
} from '../../../kubernetes/types';
import { atMostItems, exactlyOne, matches, oneOf, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { pathSegment } from '../formats';
import { checkSelector } from '../labels';
import {
  checkExpression,
  checkMatchConditions,
  checkRuleWithOperations,
  failurePolicies,
  matchPolicies,
} from './matching';

const groupVersion: NameFormat = {
  test(text) {
    const [version = '', group, ...rest] = text.split('/').reverse();
    return rest.length === 0 && serviceName.test(version) && (!group || dnsSubdomain.test(group));
  },
  description: 'an API version such as v1 or example.com/v1',
};

const kindName: NameFormat = {
  test: (kind) => serviceName.test(kind.toLowerCase()),
  description: 'a kind such as ConfigMap',
};
const identifier: NameFormat = {
  test: (name) => /^[_a-zA-Z]\w*$/.test(name),
  description: 'letters, digits and underscores, not starting with a digit',
};
const oneLine: NameFormat = { test: (text) => /^[^\n]+$/.test(text.trim()), description: 'one line of text' };

function checkMatchResources(match: Field<MatchResources>): void {
  oneOf(match.get('matchPolicy'), matchPolicies);
  checkSelector(match.get('namespaceSelector'));
  checkSelector(match.get('objectSelector'));
  for (const rule of [...match.items('resourceRules'), ...match.items('excludeResourceRules')]) {
    checkRuleWithOperations(rule);
    const names = new Set<string>();
    for (const name of rule.items('resourceNames')) {
      matches(name, pathSegment);
      unique(name, names, 'name');
    }
  }
}

function checkParamKind(kind: Field<ParamKind>): void {
  matches(required(kind.get('apiVersion')), groupVersion);
  matches(required(kind.get('kind')), kindName);
}

function checkValidation(validation: Field<Validation>): void {
  checkExpression(validation.get('expression'));
  if (validation.value?.messageExpression) checkExpression(validation.get('messageExpression'));
  matches(validation.filled('message'), oneLine, 'invalid-value');
  oneOf(validation.get('reason'), ['Forbidden', 'Invalid', 'RequestEntityTooLarge', 'Unauthorized']);
}

export function checkAdmissionPolicy(policy: Field<ValidatingAdmissionPolicy>): void {
  const spec = policy.get('spec');
  oneOf(spec.get('failurePolicy'), failurePolicies);
  spec.with('paramKind', checkParamKind);
  required(spec.get('matchConstraints').get('resourceRules'), 'add a rule');
  checkMatchResources(spec.get('matchConstraints'));
  checkMatchConditions(spec);
  for (const variable of spec.items('variables')) {
    matches(required(variable.get('name')), identifier);
    checkExpression(variable.get('expression'));
  }
  if (!spec.value?.auditAnnotations?.length)
    required(spec.get('validations'), 'add a validation or an audit annotation');
  spec.items('validations').forEach(checkValidation);
  atMostItems(spec.get('auditAnnotations'), 20);
  const keys = new Set<string>();
  for (const annotation of spec.items('auditAnnotations')) {
    const key = required(annotation.get('key'));
    matches(key, labelValue);
    unique(key, keys);
    checkExpression(annotation.get('valueExpression'));
  }
}

function checkParamRef(reference: Field<ParamRef>): void {
  exactlyOne(reference, ['name', 'selector']);
  matches(reference.filled('name'), pathSegment);
  checkSelector(reference.get('selector'));
  requireOneOf(reference.get('parameterNotFoundAction'), ['Allow', 'Deny']);
}

export function checkAdmissionPolicyBinding(binding: Field<ValidatingAdmissionPolicyBinding>): void {
  const spec = binding.get('spec');
  matches(required(spec.get('policyName')), dnsSubdomain);
  spec.with('paramRef', checkParamRef);
  checkMatchResources(spec.get('matchResources'));
  const list = required(spec.get('validationActions'), 'list Deny, Warn or Audit');
  const actions = new Set<string>();
  for (const action of spec.items('validationActions')) {
    oneOf(action, ['Deny', 'Warn', 'Audit']);
    actions.add(action.value ?? '');
  }
  if (actions.has('Deny') && actions.has('Warn'))
    list.refuse('conflicting-fields', 'Deny and Warn exclude each other', 'keep one of them');
}
