import type { KubernetesObject } from '../../kubernetes/object';
import type { ServicePort } from '../../kubernetes/types';
import { clientPort } from '../connection';
import { type Labels, metadataOf, serverLabels } from '../server/layout';
import { headlessService } from '../server/network';
import { clientService } from '../server/service';
import { companionLabels, readPort, readServiceName, type ReplicatedProps } from './layout';

export function service(props: ReplicatedProps, name: string, selector: Labels, port: ServicePort): KubernetesObject {
  return { apiVersion: 'v1', kind: 'Service', metadata: metadataOf(props, name), spec: { selector, ports: [port] } };
}

/**
 * One for each pod of a StatefulSet, named as the pod. A pod's own name vanishes with it and then stays wrong in DNS
 * caches for half a minute, and its address can pass to another store's pod. A Service's does neither.
 */
export function podServices(
  props: ReplicatedProps,
  statefulSet: string,
  count: number,
  labels: Labels,
  port: ServicePort,
): KubernetesObject[] {
  return Array.from({ length: count }, (_, number) => {
    const pod = `${statefulSet}-${number}`;
    const selector = { ...labels, 'statefulset.kubernetes.io/pod-name': pod };
    const spec = { publishNotReadyAddresses: true, selector, ports: [port] };
    return { apiVersion: 'v1', kind: 'Service', metadata: metadataOf(props, pod, labels), spec };
  });
}

/** The Services for writes and for reads keep their addresses, and lead to the proxies as soon as there are any. */
export function serverServices(props: ReplicatedProps): KubernetesObject[] {
  const { name, replicas = 0 } = props;
  const client = { name: 'client', port: clientPort };
  const entrance = replicas > 0 ? companionLabels(name, 'proxy') : serverLabels(name);
  return [
    headlessService(props),
    ...podServices(props, name, replicas + 1, serverLabels(name), client),
    clientService(props, entrance),
    service(props, readServiceName(name), entrance, { ...client, targetPort: replicas > 0 ? readPort : clientPort }),
  ];
}
