import type { TopologyConfig } from '../server/config';
import type { ClusterProps } from './layout';

export const clusterConfig = ({ tls }: ClusterProps): TopologyConfig => ({
  defaults: {
    'cluster-node-timeout': '10000',
    // The agent reads this log on every round.
    'cluster-slot-migration-log-max-len': '10',
    ...(tls && { 'cluster-preferred-endpoint-type': 'hostname' }),
  },
  fixed: { 'cluster-enabled': 'yes', 'cluster-allow-replica-migration': 'no', ...(tls && { 'tls-cluster': 'yes' }) },
  reserved: [
    [/^cluster-announce-(ip|hostname|human-nodename|(bus-|tls-)?port)$/, 'each pod announces its own address and name'],
    [/^(cluster-enabled|cluster-allow-replica-migration)$/, 'each pod must stay in the cluster and in its own shard'],
  ],
});
