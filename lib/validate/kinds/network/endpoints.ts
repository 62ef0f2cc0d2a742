import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../../kubernetes/names';
import type { EndpointPort, Endpoints } from '../../../kubernetes/types';
import { checkPortNumber, checkRoutableAddress, protocols } from '../addresses';
import { atMostItems, matches, oneOf, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { fullDomainName } from '../formats';

interface Named {
  readonly name?: string;
}

interface Host {
  readonly hostname?: string;
  readonly nodeName?: string;
}

interface Endpoint extends Host {
  readonly addresses?: readonly string[];
  readonly hints?: { readonly forZones?: readonly Named[]; readonly forNodes?: readonly Named[] };
}

interface EndpointSlice {
  readonly addressType?: string;
  readonly endpoints?: readonly Endpoint[];
  readonly ports?: readonly Partial<EndpointPort>[];
}

export function checkEndpoints(endpoints: Field<Endpoints>): void {
  for (const subset of endpoints.items('subsets')) {
    const addresses = [...subset.items('addresses'), ...subset.items('notReadyAddresses')];
    if (addresses.length === 0) required(subset.get('addresses'), 'add an address');
    for (const address of addresses) {
      checkRoutableAddress(required(address.get('ip')));
      matches(address.filled('hostname'), dnsLabel);
      matches(address.get('nodeName'), dnsSubdomain);
    }
    const ports = subset.items('ports');
    for (const port of ports) {
      matches(
        ports.length > 1 ? required(port.get('name'), 'name each port, since there are several') : port.filled('name'),
        dnsLabel,
      );
      checkPortNumber(required(port.get('port')));
      oneOf(port.filled('protocol'), protocols);
      matches(port.get('appProtocol'), qualifiedName);
    }
  }
}

function checkSliceAddress(field: Field<string>, type: string | undefined): void {
  if (type === 'FQDN') return matches(field, fullDomainName);
  const address = checkRoutableAddress(field);
  if (address && type === (address.bits === 32 ? 'IPv6' : 'IPv4')) {
    field.refuse('invalid-address', `not an ${type} address`, 'put it in a slice of its own addressType');
  }
}

export function checkEndpointSlice(slice: Field<EndpointSlice>): void {
  requireOneOf(slice.get('addressType'), ['IPv4', 'IPv6', 'FQDN']);
  atMostItems(slice.get('endpoints'), 1000);
  for (const endpoint of slice.items('endpoints')) {
    atMostItems(required(endpoint.get('addresses')), 100);
    for (const address of endpoint.items('addresses')) checkSliceAddress(address, slice.value?.addressType);
    matches(endpoint.get('hostname'), dnsLabel);
    matches(endpoint.get('nodeName'), dnsSubdomain);
    for (const node of endpoint.since(34) ? endpoint.get('hints').items('forNodes') : []) {
      matches(required(node.get('name')), dnsSubdomain);
    }
    const zones = new Set<string>();
    atMostItems(endpoint.get('hints').get('forZones'), 8);
    for (const zone of endpoint.get('hints').items('forZones')) {
      const name = zone.get('name').holding(zone.value?.name ?? '');
      matches(name, labelValue, 'invalid-value');
      unique(name, zones);
    }
  }
  const names = new Set<string>();
  for (const port of slice.items('ports')) {
    matches(port.filled('name'), dnsLabel);
    unique(port.get('name').holding(port.value?.name ?? ''), names);
    oneOf(port.get('protocol'), protocols);
    matches(port.get('appProtocol'), qualifiedName);
  }
}
