import { type Alert, memoryHigh, nodeDown, replicaUnlinked } from '../server/monitoring';

// A pod that is missing or has no node is not scraped at all, so `nodeDown` says nothing of it.

const replicasMissing = (count: number): Alert => ({
  name: 'ValkeyReplicasMissing',
  severity: 'warning',
  lasting: '10m',
  expression: (of) => `sum(${of('redis_connected_slaves')}) < ${count}`,
  summary: `the primaries have {{ $value }} of ${count} replicas`,
});

export const clusterAlerts = (shards: number, replicas: number): Alert[] => [
  nodeDown,
  {
    name: 'ValkeySlotsUnserved',
    severity: 'critical',
    lasting: '1m',
    expression: (of) => `(max(${of('redis_cluster_slots_ok')}) or vector(0)) < 16384`,
    summary: 'slots are unserved',
  },
  replicaUnlinked,
  ...(replicas > 0 ? [replicasMissing(shards * replicas)] : []),
  memoryHigh,
  {
    name: 'ValkeyScalingStuck',
    severity: 'warning',
    lasting: '1h',
    expression: (of) => `max(${of('redis_cluster_size')}) != ${shards}`,
    summary: `{{ $value }} shards own slots instead of ${shards}`,
  },
];
