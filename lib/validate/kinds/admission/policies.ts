import { dnsSubdomain, labelValue, type NameFormat, serviceName } from '../../../kubernetes/names';
import type {
  MatchResources,
  ParamKind,
  ParamRef,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
  ValidatingAdmissionPolicySpec,
  Validation,
} from '../../../kubernetes/types';
import { type CelType, celType, reservedWords } from '../../cel/types';
import {
  atMostBytes,
  atMostItems,
  exactlyOne,
  forbidden,
  matches,
  oneOf,
  onlyFieldFor,
  required,
  requireOneOf,
  unique,
} from '../expect';
import { checkExpression, type Variables } from '../expression';
import type { Field } from '../field';
import { pathSegment } from '../formats';
import { checkSelector } from '../labels';
import { checkMatchConditions, checkRuleWithOperations, failurePolicies, matchPolicies } from './matching';
import { admissionVariables, asVariable } from './variables';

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
  test: (name) => /^[_a-zA-Z]\w*$/.test(name) && !reservedWords.has(name),
  description: 'letters, digits and underscores, not starting with a digit, and no word that CEL reserves',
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

function checkValidation(validation: Field<Validation>, variables: Variables): void {
  checkExpression(validation.get('expression'), variables, ['bool']);
  const { authorizer, 'authorizer.requestResource': check, ...forMessages } = variables;
  if (validation.value?.messageExpression)
    checkExpression(validation.get('messageExpression'), forMessages, ['string']);
  matches(validation.filled('message'), oneLine, 'invalid-value');
  oneOf(validation.get('reason'), ['Forbidden', 'Invalid', 'RequestEntityTooLarge', 'Unauthorized']);
}

/** What validating and mutating policies share. Returns all that their expressions can read. */
function checkPolicy(spec: Field<ValidatingAdmissionPolicySpec>, libraries: Variables = {}): Variables {
  const hasParams = spec.value?.paramKind !== undefined;
  oneOf(spec.get('failurePolicy'), failurePolicies);
  spec.with('paramKind', checkParamKind);
  required(spec.get('matchConstraints').get('resourceRules'), 'add a rule');
  checkMatchResources(spec.get('matchConstraints'));
  checkMatchConditions(spec, hasParams);
  // Each variable sees only those before it.
  const declared = new Map<string, CelType>();
  const variables = {
    ...admissionVariables(hasParams),
    ...libraries,
    ...(spec.value?.variables?.length && { variables: { ...celType('object'), fields: () => declared } }),
  };
  for (const variable of spec.items('variables')) {
    const name = required(variable.get('name'));
    matches(name, identifier);
    declared.set(name.value ?? '', asVariable(checkExpression(variable.get('expression'), variables, [])));
  }
  return variables;
}

export function checkAdmissionPolicy(policy: Field<ValidatingAdmissionPolicy>): void {
  const spec = policy.get('spec');
  const variables = checkPolicy(spec);
  if (!spec.value?.auditAnnotations?.length)
    required(spec.get('validations'), 'add a validation or an audit annotation');
  for (const validation of spec.items('validations')) checkValidation(validation, variables);
  atMostItems(spec.get('auditAnnotations'), 20);
  const keys = new Set<string>();
  for (const annotation of spec.items('auditAnnotations')) {
    const key = required(annotation.get('key'));
    matches(key, labelValue);
    unique(key, keys);
    const expression = annotation.get('valueExpression');
    atMostBytes(expression.holding(expression.value?.trim()), 5 * 1024);
    checkExpression(expression, variables, ['string', 'null']);
  }
}

interface Mutation {
  readonly patchType?: string;
  readonly applyConfiguration?: { readonly expression?: string };
  readonly jsonPatch?: { readonly expression?: string };
}

type MutatingSpec = ValidatingAdmissionPolicySpec & {
  readonly mutations?: readonly Mutation[];
  readonly reinvocationPolicy?: string;
};

export function checkMutatingPolicy(policy: Field<{ readonly spec?: MutatingSpec }>): void {
  const spec = policy.get('spec');
  const variables = checkPolicy(spec, { jsonPatch: celType('jsonPatch') });
  requireOneOf(spec.get('reinvocationPolicy'), ['Never', 'IfNeeded']);
  for (const rule of spec.get('matchConstraints').items('resourceRules')) {
    for (const operation of rule.items('operations')) {
      if (operation.value === 'DELETE') forbidden(operation, 'in a policy that changes objects');
    }
  }
  required(spec.get('mutations'), 'add a mutation');
  const keys = { ApplyConfiguration: 'applyConfiguration', JSONPatch: 'jsonPatch' } as const;
  for (const mutation of spec.items('mutations')) {
    onlyFieldFor(mutation, mutation.get('patchType'), keys);
    for (const key of Object.values(keys))
      mutation.with(key, (patch) => checkExpression(patch.get('expression'), variables, []));
  }
}

function checkParamRef(reference: Field<ParamRef>): void {
  exactlyOne(reference, ['name', 'selector']);
  matches(reference.filled('name'), pathSegment);
  checkSelector(reference.get('selector'));
  requireOneOf(reference.get('parameterNotFoundAction'), ['Allow', 'Deny']);
}

/** What the bindings of validating and mutating policies share. */
export function checkPolicyBinding(binding: Field<ValidatingAdmissionPolicyBinding>): void {
  const spec = binding.get('spec');
  matches(required(spec.get('policyName')), dnsSubdomain);
  spec.with('paramRef', checkParamRef);
  checkMatchResources(spec.get('matchResources'));
}

export function checkAdmissionPolicyBinding(binding: Field<ValidatingAdmissionPolicyBinding>): void {
  const spec = binding.get('spec');
  checkPolicyBinding(binding);
  const list = required(spec.get('validationActions'), 'list Deny, Warn or Audit');
  const actions = new Set<string>();
  for (const action of spec.items('validationActions')) {
    oneOf(action, ['Deny', 'Warn', 'Audit']);
    actions.add(action.value ?? '');
  }
  if (actions.has('Deny') && actions.has('Warn'))
    list.refuse('conflicting-fields', 'Deny and Warn exclude each other', 'keep one of them');
}
