import { dnsSubdomain } from '../../../kubernetes/names';
import type { IPAddress, ServiceCIDR } from '../../../kubernetes/types';
import { checkAddress, checkNetworkPair } from '../addresses';
import { matches, required } from '../expect';
import type { Field } from '../field';
import { pathSegment } from '../formats';

export function checkServiceCidr(ranges: Field<ServiceCIDR>): void {
  required(ranges.get('spec').get('cidrs'), 'list a range, or one of each family');
  checkNetworkPair(ranges.get('spec').items('cidrs'), 'canonical');
}

export function checkIpAddress(address: Field<IPAddress>): void {
  checkAddress(address.get('metadata').filled('name'), 'canonical');
  required(address.get('spec').get('parentRef'));
  address.get('spec').with('parentRef', (parent) => {
    matches(parent.filled('group'), dnsSubdomain);
    matches(required(parent.get('resource')), pathSegment);
    matches(required(parent.get('name')), pathSegment);
    matches(parent.get('namespace'), pathSegment);
  });
}
