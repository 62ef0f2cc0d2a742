import type { KubernetesObject } from '../../kubernetes/object';
import { clientPort } from '../connection';
import { exporterOf } from '../settings';
import { headlessServiceName, instanceLabels, metadataOf, metricsPort, serverLabels, type ServerProps } from './layout';

const client = { name: 'client', port: clientPort };

/** Tells the headless Service from the one for clients. */
export const headlessLabels = { 'opsynth.dev/service': 'headless' } as const;

export function services(props: ServerProps): KubernetesObject[] {
  const selector = serverLabels(props.name);
  const metrics = exporterOf(props) ? [{ name: 'metrics', port: metricsPort }] : [];
  return [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: metadataOf(props, headlessServiceName(props.name), headlessLabels),
      // Pods must find each other in order to become ready.
      spec: { clusterIP: 'None', publishNotReadyAddresses: true, selector, ports: [client, ...metrics] },
    },
    { apiVersion: 'v1', kind: 'Service', metadata: metadataOf(props, props.name), spec: { selector, ports: [client] } },
  ];
}

/** Only the servers themselves may reach `peerPorts`. */
export function networkPolicies(props: ServerProps, peerPorts: readonly number[]): KubernetesObject[] {
  if (!props.networkPolicy) return [];
  const { clients = [{ podSelector: {} }], scrapers = [{ namespaceSelector: {} }] } =
    props.networkPolicy === true ? {} : props.networkPolicy;
  const servers = { matchLabels: serverLabels(props.name) };
  const rules = [
    ...peerPorts.map((port) => ({ port, from: [{ podSelector: servers }] })),
    { port: clientPort, from: [{ podSelector: { matchLabels: instanceLabels(props.name) } }, ...clients] },
    { port: metricsPort, from: exporterOf(props) ? scrapers : [] },
  ];
  // To Kubernetes, a rule with no peers lets everyone in.
  const ingress = rules.filter(({ from }) => from.length > 0).map(({ port, from }) => ({ from, ports: [{ port }] }));
  return [
    {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: metadataOf(props, props.name),
      spec: { podSelector: servers, policyTypes: ['Ingress'], ingress },
    },
  ];
}
