import { type Alert, memoryHigh, nodeDown, primaries, replicaUnlinked } from '../server/monitoring';

const noPrimary: Alert = {
  name: 'ValkeyNoPrimary',
  severity: 'critical',
  lasting: '1m',
  expression: (of) => `(count(${primaries(of)}) or vector(0)) != 1`,
  summary: '{{ $value }} servers are the primary',
};

const replicasMissing = (replicas: number): Alert => ({
  name: 'ValkeyReplicasMissing',
  severity: 'warning',
  lasting: '10m',
  expression: (of) => `max(${of('redis_connected_slaves')}) < ${replicas}`,
  summary: `the primary has {{ $value }} of ${replicas} replicas`,
});

export const replicatedAlerts = (replicas: number): Alert[] => [
  nodeDown,
  noPrimary,
  ...(replicas > 0 ? [replicaUnlinked, replicasMissing(replicas)] : []),
  memoryHigh,
];
