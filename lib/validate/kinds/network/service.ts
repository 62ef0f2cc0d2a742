import { own } from '../../../kubernetes/json';
import { dnsLabel, dnsSubdomain, type NameFormat, qualifiedName } from '../../../kubernetes/names';
import type { Service, ServiceSpec } from '../../../kubernetes/types';
import { checkNetwork, checkPortNumber, checkPortNumberOrName, checkRoutableAddress, protocols } from '../addresses';
import { forbidden, inRange, matches, oneOf, required, unique } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';
import { checkLabels, type Labels } from '../labels';
import { checkClusterAddresses, isHeadless } from './cluster-addresses';

const externalName: NameFormat = {
  test: (name) => dnsSubdomain.test(name.replace(/\.$/, '')),
  description: 'a lower-case host name, with no scheme or port',
};

/** The range is a flag of the server, and a dry run does not look at it. */
function checkNodePort(port: Field<number>): void {
  const { value } = port;
  if (value !== undefined && (value < 30000 || value > 32767)) {
    port.warn(
      'node-port-range',
      'outside the range that most clusters allow',
      'use 30000 to 32767, or let the server choose',
    );
  }
}

function checkPorts(spec: Field<ServiceSpec>, type: string): void {
  const ports = spec.items('ports');
  if (type !== 'ExternalName' && !isHeadless(spec.value))
    required(spec.get('ports'), 'add a port, or set clusterIP to None');
  const names = new Set<string>();
  const nodePorts = new Set<string>();
  for (const port of ports) {
    const name =
      ports.length > 1 ? required(port.get('name'), 'name each port, since there are several') : port.filled('name');
    matches(name, dnsLabel);
    unique(name, names);
    checkPortNumber(required(port.get('port')));
    oneOf(port.filled('protocol'), protocols);
    checkPortNumberOrName(port.filled('targetPort'));
    matches(port.get('appProtocol'), qualifiedName);
    const nodePort = port.filled('nodePort');
    if (nodePort.value === undefined) continue;
    if (type === 'ClusterIP')
      forbidden(nodePort, 'in a Service of type ClusterIP', 'remove it, or set type to NodePort');
    else if (type !== 'ExternalName') checkNodePort(nodePort);
    unique(nodePort.holding(`${nodePort.value}/${port.value?.protocol || 'TCP'}`), nodePorts);
  }
}

function checkLoadBalancer(spec: Field<ServiceSpec>, annotations: Field<Labels>, type: string): void {
  const annotation = annotations.get('service.beta.kubernetes.io/load-balancer-source-ranges');
  if (type !== 'LoadBalancer') {
    const reason = 'unless type is LoadBalancer';
    forbidden(spec.get('loadBalancerSourceRanges'), reason);
    forbidden(spec.get('allocateLoadBalancerNodePorts'), reason);
    // Even an empty value is refused in these two.
    for (const field of [spec.get('loadBalancerClass'), annotation])
      forbidden(field.holding(field.value === undefined ? undefined : true), reason);
    return;
  }
  matches(spec.get('loadBalancerClass'), qualifiedName);
  const ranges = spec.items('loadBalancerSourceRanges');
  for (const range of ranges) checkNetwork(range.holding(range.value?.trim()));
  if (ranges.length > 0 || !annotation.value?.trim()) return;
  for (const range of annotation.value.split(',')) checkNetwork(annotation.holding(range.trim()));
}

function checkTraffic(spec: Field<ServiceSpec>, type: string): void {
  const external = spec.filled('externalTrafficPolicy');
  if (type === 'ExternalName' || (type === 'ClusterIP' && !spec.value?.externalIPs?.length)) {
    forbidden(external, 'in a Service that is reached only from inside the cluster');
  } else oneOf(external, ['Cluster', 'Local']);
  const healthPort = spec.filled('healthCheckNodePort');
  checkPortNumber(healthPort);
  if (healthPort.value && spec.value?.ports?.some(({ nodePort }) => nodePort === healthPort.value)) {
    healthPort.refuse('duplicate-value', 'one of the ports has this nodePort', 'use another, or let the server choose');
  }
  if (type === 'LoadBalancer' && external.value === 'Local') checkNodePort(healthPort);
  else forbidden(healthPort, 'unless type is LoadBalancer and externalTrafficPolicy is Local');
  oneOf(spec.get('internalTrafficPolicy'), ['Cluster', 'Local']);
  const distributions = spec.since(34) ? ['PreferClose', 'PreferSameZone', 'PreferSameNode'] : ['PreferClose'];
  oneOf(gated(spec.get('trafficDistribution'), 'ServiceTrafficDistribution'), distributions);
  oneOf(spec.filled('sessionAffinity'), ['None', 'ClientIP']);
  if (spec.value?.sessionAffinity === 'ClientIP')
    inRange(spec.get('sessionAffinityConfig').get('clientIP').get('timeoutSeconds'), 1, 86400);
}

function checkTopologyAnnotations(annotations: Field<Labels>): void {
  const mode = own(annotations.value, 'service.kubernetes.io/topology-mode');
  const older = annotations.get('service.kubernetes.io/topology-aware-hints');
  if (mode !== undefined && older.value !== undefined && mode !== older.value) {
    older.refuse('conflicting-fields', 'differs from topology-mode, which replaces it', 'remove it');
  }
}

export function checkService(service: Field<Service>): void {
  const spec = service.get('spec');
  const annotations = service.get('metadata').get('annotations');
  const type = spec.value?.type || 'ClusterIP';
  oneOf(spec.filled('type'), ['ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName']);
  if (type === 'ExternalName') matches(required(spec.get('externalName')), externalName);
  checkLabels(spec.get('selector'));
  checkPorts(spec, type);
  checkClusterAddresses(spec, type);
  spec.items('externalIPs').forEach(checkRoutableAddress);
  checkLoadBalancer(spec, annotations, type);
  checkTraffic(spec, type);
  checkTopologyAnnotations(annotations);
}
