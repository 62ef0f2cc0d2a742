import type { KubernetesObject } from '../../kubernetes/object';
import type { NetworkPolicyPeer } from '../../kubernetes/types';
import { clientPort } from '../connection';
import { exporterOf } from '../settings';
import {
  headlessServiceName,
  instanceLabels,
  type Labels,
  metadataOf,
  metricsPort,
  serverLabels,
  type ServerProps,
} from './layout';

/** Tells the headless Service from the one for clients. */
const headlessLabels = { 'opsynth.dev/service': 'headless' } as const;

/** What the ServiceMonitor selects by. Argo CD may overwrite `app.kubernetes.io/instance` to track an object. */
export const scrapedLabels = (name: string): Labels => ({ 'opsynth.dev/metrics-of': name });

export function headlessService(props: ServerProps): KubernetesObject {
  const metrics = exporterOf(props) ? [{ name: 'metrics', port: metricsPort }] : [];
  const ports = [{ name: 'client', port: clientPort }, ...metrics];
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: metadataOf(props, headlessServiceName(props.name), {
      ...headlessLabels,
      ...(props.serviceMonitor && scrapedLabels(props.name)),
    }),
    // Pods must find each other in order to become ready.
    spec: { clusterIP: 'None', publishNotReadyAddresses: true, selector: serverLabels(props.name), ports },
  };
}

export interface Ingress {
  readonly port: number;
  readonly from: readonly NetworkPolicyPeer[];
}

/** Who may reach a port for clients. */
export function allowedClients({ name, networkPolicy }: ServerProps): NetworkPolicyPeer[] {
  const { clients = [{ podSelector: {} }] } = typeof networkPolicy === 'object' ? networkPolicy : {};
  return [{ podSelector: { matchLabels: instanceLabels(name) } }, ...clients];
}

/** For the pods with these labels, if the store has `networkPolicy`. */
export function networkPolicy(
  props: ServerProps,
  name: string,
  matchLabels: Labels,
  rules: readonly Ingress[],
): KubernetesObject[] {
  if (!props.networkPolicy) return [];
  // To Kubernetes, a rule with no peers lets everyone in.
  const ingress = rules.filter(({ from }) => from.length > 0).map(({ port, from }) => ({ from, ports: [{ port }] }));
  return [
    {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: metadataOf(props, name, matchLabels),
      spec: { podSelector: { matchLabels }, policyTypes: ['Ingress'], ingress },
    },
  ];
}

/** Only the servers themselves may reach `peerPorts`. */
export function networkPolicies(props: ServerProps, peerPorts: readonly number[]): KubernetesObject[] {
  const { scrapers = [{ namespaceSelector: {} }] } = typeof props.networkPolicy === 'object' ? props.networkPolicy : {};
  const matchLabels = serverLabels(props.name);
  return networkPolicy(props, props.name, matchLabels, [
    ...peerPorts.map((port) => ({ port, from: [{ podSelector: { matchLabels } }] })),
    { port: clientPort, from: allowedClients(props) },
    { port: metricsPort, from: exporterOf(props) ? scrapers : [] },
  ]);
}
