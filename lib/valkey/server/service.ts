import { isRecord } from '../../kubernetes/json';
import { qualifiedName } from '../../kubernetes/names';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Problem } from '../../kubernetes/problem';
import { allOf, type Check, listOf, mapOf, named, objectOf, oneOf, text, wholeNumber } from '../../props/checks';
import { clientPort } from '../connection';
import { type Labels, metadataOf, serverLabels, type ServerProps } from './layout';

const typesFor = { loadBalancerSourceRanges: ['LoadBalancer'], nodePort: ['NodePort', 'LoadBalancer'] };

const fitsType: Check = (path, service) =>
  Object.entries(typesFor).flatMap(([key, types]): Problem[] =>
    isRecord(service) && service[key] !== undefined && !types.includes(String(service.type))
      ? [{ path: [...path, key], message: `this needs the type ${types.join(' or ')}; set that, or remove it` }]
      : [],
  );

export const checkService: Check = allOf(
  objectOf({
    type: oneOf('ClusterIP', 'NodePort', 'LoadBalancer'),
    annotations: mapOf(named(qualifiedName), text),
    loadBalancerSourceRanges: listOf(text),
    nodePort: wholeNumber(1, 65535),
  }),
  fitsType,
);

/** The Service with the store's own name. */
export function clientService(props: ServerProps, selector: Labels = serverLabels(props.name)): KubernetesObject {
  const { annotations, nodePort, ...spec } = props.service ?? {};
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { ...metadataOf(props, props.name), annotations },
    spec: { ...spec, selector, ports: [{ name: 'client', port: clientPort, nodePort }] },
  };
}

export function exposureWarnings({ service, auth, networkPolicy }: ServerProps): Problem[] {
  const { type = 'ClusterIP', loadBalancerSourceRanges = [] } = service ?? {};
  if (type === 'ClusterIP') return [];
  const warnings: Problem[] = [];
  if (auth === 'none' && loadBalancerSourceRanges.length === 0) {
    const message = "with auth: 'none', anyone who reaches this address has every right; name a Secret in auth";
    warnings.push({ rule: 'valkey-open-to-outside', path: ['service', 'type'], value: type, message });
  }
  const clients = typeof networkPolicy === 'object' ? networkPolicy.clients : undefined;
  if (networkPolicy && !clients?.some(({ ipBlock }) => ipBlock)) {
    const message = `it lets only pods in, and the Service is a ${type}; add an ipBlock to clients`;
    warnings.push({ rule: 'valkey-closed-to-outside', path: ['networkPolicy'], message });
  }
  return warnings;
}
