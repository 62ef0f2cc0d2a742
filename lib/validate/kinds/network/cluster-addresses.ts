import type { ServiceSpec } from '../../../kubernetes/types';
import { checkAddress } from '../addresses';
import { atMostItems, forbidden, oneOf, required, unique } from '../expect';
import type { Field } from '../field';

export function isHeadless(spec: ServiceSpec | undefined): boolean {
  return spec?.clusterIP === 'None';
}

function checkFamilies(spec: Field<ServiceSpec>): void {
  const { ipFamilyPolicy, ipFamilies = [], clusterIPs = [], selector = {} } = spec.value ?? {};
  oneOf(spec.get('ipFamilyPolicy'), ['SingleStack', 'PreferDualStack', 'RequireDualStack']);
  const seen = new Set<string>();
  for (const family of spec.items('ipFamilies')) {
    oneOf(family, ['IPv4', 'IPv6']);
    unique(family, seen, 'family');
  }
  const defaultsToBoth = isHeadless(spec.value) && Object.keys(selector).length === 0;
  const isSingle = ipFamilyPolicy === undefined ? !defaultsToBoth : ipFamilyPolicy === 'SingleStack';
  if (isSingle && (ipFamilies.length > 1 || clusterIPs.length > 1)) {
    spec
      .get('ipFamilyPolicy')
      .refuse(
        'conflicting-fields',
        'two families are listed for a single stack',
        'use PreferDualStack or RequireDualStack',
      );
  }
}

/** A Service's clusterIP, clusterIPs and IP families. */
export function checkClusterAddresses(spec: Field<ServiceSpec>, type: string): void {
  const first = spec.filled('clusterIP');
  if (type === 'ExternalName') {
    for (const field of [first, spec.get('clusterIPs'), spec.get('ipFamilies'), spec.get('ipFamilyPolicy')]) {
      forbidden(field, 'in a Service of type ExternalName');
    }
    return;
  }
  checkFamilies(spec);
  const listed = spec.items('clusterIPs');
  if (listed[0] && required(first, 'set it to the first of clusterIPs').value && listed[0].value !== first.value) {
    listed[0].refuse('conflicting-fields', 'differs from clusterIP', 'make them equal');
  }
  if (isHeadless(spec.value)) {
    if (type === 'NodePort' || type === 'LoadBalancer') forbidden(first, `in a Service of type ${type}`);
    return atMostItems(spec.get('clusterIPs'), 1);
  }
  const families = new Set<string>();
  (listed.length > 0 ? listed : [first]).forEach((field, index) => {
    const address = checkAddress(field);
    if (!address) return;
    const family = address.bits === 32 ? 'IPv4' : 'IPv6';
    unique(field.holding(family), families, 'family');
    const stated = spec.value?.ipFamilies?.[index] ?? family;
    if (stated !== family) field.refuse('conflicting-fields', `ipFamilies asks for ${stated} here`, 'make them agree');
  });
}
