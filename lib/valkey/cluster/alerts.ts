import { type Alert, memoryHigh, nodeDown, replicaUnlinked } from '../server/monitoring';

export const clusterAlerts = (shards: number): Alert[] => [
  nodeDown,
  {
    name: 'ValkeySlotsUnserved',
    severity: 'critical',
    lasting: '1m',
    expression: (of) => `max(${of('redis_cluster_slots_ok')}) < 16384`,
    summary: 'slots are unserved',
  },
  replicaUnlinked,
  memoryHigh,
  {
    name: 'ValkeyScalingStuck',
    severity: 'warning',
    lasting: '1h',
    expression: (of) => `max(${of('redis_cluster_size')}) != ${shards}`,
    summary: `{{ $value }} shards own slots instead of ${shards}`,
  },
];
