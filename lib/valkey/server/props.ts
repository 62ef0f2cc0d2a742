import type { NetworkPolicyPeer } from '../../kubernetes/types';
import type { PodCustomization } from '../../pod/customize';

export interface ValkeyNetworkPolicy {
  /**
   * Who may reach the client port, besides the pods with the cluster's `app.kubernetes.io/instance` label.
   * @default - every pod in the namespace
   */
  readonly clients?: readonly NetworkPolicyPeer[];
  /**
   * Who may reach the exporter.
   * @default - every pod in every namespace
   */
  readonly scrapers?: readonly NetworkPolicyPeer[];
}

export interface ValkeyAlerts {
  /**
   * Labels of the object, by which a Prometheus selects it.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
}

export interface ValkeyServiceMonitor extends ValkeyAlerts {
  /**
   * The time between scrapes, such as `30s`.
   * @default - that of the Prometheus
   */
  readonly interval?: string;
}

/** The Service through which clients write. */
export interface ValkeyService {
  /**
   * A `ValkeyCluster` takes only `ClusterIP`, since it redirects clients to the addresses of its pods.
   * @default 'ClusterIP'
   */
  readonly type?: 'ClusterIP' | 'NodePort' | 'LoadBalancer';
  /** @default - none */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * The networks that may reach a `LoadBalancer`, such as `203.0.113.0/24`.
   * @default - all
   */
  readonly loadBalancerSourceRanges?: readonly string[];
  /**
   * Of a `NodePort` or a `LoadBalancer`.
   * @default - one that Kubernetes picks
   */
  readonly nodePort?: number;
}

/** The props that only a cluster without an operator can honour. */
export interface WorkloadOnlyProps extends Pick<PodCustomization, 'initContainers' | 'volumes' | 'podTemplate'> {
  /** @default - a ClusterIP Service with no annotations */
  readonly service?: ValkeyService;
  /**
   * Closes the cluster bus to other pods, and limits who reaches the other ports.
   * @default false
   */
  readonly networkPolicy?: ValkeyNetworkPolicy | boolean;
  /**
   * A ServiceMonitor for the Prometheus operator. It needs the exporter.
   * @default false
   */
  readonly serviceMonitor?: ValkeyServiceMonitor | boolean;
  /**
   * A PrometheusRule. It needs `serviceMonitor`, whose labels its queries use.
   * @default false
   */
  readonly alerts?: ValkeyAlerts | boolean;
  /**
   * Lets Argo CD, Flux and Pulumi delete the StatefulSet of a removed shard, whose pods then drain while they
   * terminate. Otherwise it is drained while it runs, and stays until you delete it.
   * @default false
   */
  readonly pruneShards?: boolean;
}
