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

export interface ValkeyDashboard {
  /**
   * Labels of the ConfigMap, by which Grafana finds it.
   * @default { grafana_dashboard: '1' }
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * Such as the one that names its folder.
   * @default - none
   */
  readonly annotations?: Readonly<Record<string, string>>;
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
  /**
   * The pods use the password of `auth`, but still let in a client that has none. Deploy with this first when you add
   * a password to a store that runs, and remove it once all clients log in.
   * @default false
   */
  readonly passwordOptional?: boolean;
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
   * A ConfigMap with a Grafana dashboard. It needs `serviceMonitor`, whose labels its queries use.
   * @default false
   */
  readonly dashboard?: ValkeyDashboard | boolean;
  /**
   * Lets Argo CD, Flux and Pulumi delete the StatefulSet of a removed shard, whose pods then drain while they
   * terminate. Otherwise it is drained while it runs, and stays until you delete it. Set this in a deploy before the
   * one that removes shards, since it marks the StatefulSets themselves. A pod that crashes while it terminates is not
   * restarted, and its replica carries on.
   * @default false
   */
  readonly pruneShards?: boolean;
}
