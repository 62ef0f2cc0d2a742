import { dnsLabel, dnsSubdomain, type NameFormat } from '../../../kubernetes/names';
import type { PodDNSConfig, PodSpec } from '../../../kubernetes/types';
import { checkAddress } from '../addresses';
import { atMostBytes, atMostItems, forbidden, matches, oneOf, required } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';

const strictSearch: NameFormat = {
  test: (name) => dnsSubdomain.test(name.replace(/\.$/, '')),
  description: dnsSubdomain.description,
};

const relaxedSearch: NameFormat = {
  test(name) {
    const domain = name.replace(/\.$/, '');
    return (
      name === '.' ||
      (domain.length <= 253 && domain.split('.').every((part) => /^_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?$/.test(part)))
    );
  },
  description: 'a lower-case domain name, in which underscores are allowed',
};

function checkDnsConfig(config: Field<PodDNSConfig>): void {
  atMostItems(config.get('nameservers'), 3);
  for (const server of config.items('nameservers')) checkAddress(server);
  atMostItems(config.get('searches'), 32);
  for (const search of config.items('searches')) matches(search, config.since(33) ? relaxedSearch : strictSearch);
  if ((config.value?.searches?.join(' ').length ?? 0) > 2048) {
    config
      .get('searches')
      .refuse('too-large', 'the search list is too long', 'keep it to 2048 characters, with a space between names');
  }
  for (const option of config.items('options')) required(option.get('name'));
}

function checkHostnameOverride(spec: Field<PodSpec>): void {
  const name = gated(spec.get('hostnameOverride'), 'HostnameOverride');
  matches(name, dnsSubdomain);
  atMostBytes(name, 64);
  for (const key of ['hostNetwork', 'setHostnameAsFQDN'] as const)
    if (spec.value?.[key]) forbidden(name, `with ${key}`);
}

export function checkDns(spec: Field<PodSpec>): void {
  oneOf(spec.filled('dnsPolicy'), ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None']);
  if (spec.value?.dnsPolicy === 'None')
    required(spec.get('dnsConfig').get('nameservers'), 'list one, since dnsPolicy is None');
  spec.with('dnsConfig', checkDnsConfig);
  matches(spec.filled('hostname'), dnsLabel);
  matches(spec.filled('subdomain'), dnsLabel);
  checkHostnameOverride(spec);
  for (const alias of spec.items('hostAliases')) {
    checkAddress(required(alias.get('ip')));
    for (const hostname of alias.items('hostnames')) matches(hostname, dnsSubdomain);
  }
}
