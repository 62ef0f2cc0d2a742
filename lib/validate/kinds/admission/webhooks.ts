import { dnsSubdomain, type NameFormat, serviceName } from '../../../kubernetes/names';
import type { MutatingWebhook, MutatingWebhookConfiguration, WebhookClientConfig } from '../../../kubernetes/types';
import { checkPortNumber } from '../addresses';
import { inRange, matches, oneOf, required, requireAll, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { checkSelector } from '../labels';
import { checkMatchConditions, checkRuleWithOperations, failurePolicies, matchPolicies } from './matching';

const webhookName: NameFormat = {
  test: (name) => dnsSubdomain.test(name) && name.split('.').length >= 3,
  description: 'a lower-case domain name of at least three parts, such as pods.example.com',
};

const webhookUrl: NameFormat = {
  test: (url) =>
    /^https:\/\/(\[[^\]\s]+\]|[^\s/?#@:[\]\\^`{|}]+)(:\d*)?(\/[^?#\p{Cc}]*)?\??#?$/iu.test(url) &&
    !/%(?![\da-f]{2})/i.test(url),
  description: 'an https URL with no user, query or fragment',
};

const servicePath: NameFormat = {
  test: (path) =>
    path === '/' || (path.startsWith('/') && path.slice(1).replace(/\/$/, '').split('/').every(dnsSubdomain.test)),
  description: "a path that starts with '/', and whose steps are lower-case letters, digits, dashes and dots",
};

function checkClientConfig(config: Field<WebhookClientConfig>): void {
  const { url, service } = config.value ?? {};
  if (url !== undefined && service)
    config.refuse('conflicting-fields', 'url and service exclude each other', 'keep one of them');
  if (url === undefined && !service) config.refuse('required-field', 'incomplete', 'set url or service');
  matches(config.get('url'), webhookUrl, 'invalid-value');
  config.with('service', (reference) => {
    requireAll(reference, 'name', 'namespace');
    checkPortNumber(reference.get('port'));
    matches(reference.filled('path'), servicePath, 'invalid-path');
  });
}

function checkReviewVersions(webhook: Field<MutatingWebhook>): void {
  const versions = new Set<string>();
  for (const version of webhook.items('admissionReviewVersions')) {
    matches(version, serviceName);
    unique(version, versions, 'version');
  }
  if (!versions.has('v1') && !versions.has('v1beta1')) {
    webhook.get('admissionReviewVersions').refuse('required-field', 'has no version that the server speaks', 'list v1');
  }
}

/** Mutating and validating configurations alike. */
export function checkWebhookConfiguration(configuration: Field<MutatingWebhookConfiguration>): void {
  const names = new Set<string>();
  for (const webhook of configuration.items('webhooks')) {
    const name = required(webhook.get('name'));
    matches(name, webhookName);
    unique(name, names);
    requireOneOf(webhook.get('sideEffects'), ['None', 'NoneOnDryRun']);
    oneOf(webhook.get('failurePolicy'), failurePolicies);
    oneOf(webhook.get('matchPolicy'), matchPolicies);
    oneOf(webhook.get('reinvocationPolicy'), ['Never', 'IfNeeded']);
    inRange(webhook.get('timeoutSeconds'), 1, 30);
    checkSelector(webhook.get('namespaceSelector'));
    checkSelector(webhook.get('objectSelector'));
    webhook.items('rules').forEach(checkRuleWithOperations);
    checkClientConfig(webhook.get('clientConfig'));
    checkReviewVersions(webhook);
    checkMatchConditions(webhook);
  }
}
