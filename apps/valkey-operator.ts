import { ValkeyCluster, ValkeyOperator } from 'opsynth';
import type { Example } from './example';

/** The Valkey operator and one cluster. The Secret `sessions-password`, with the key `password`, is yours to create. */
export const example: Example = {
  name: 'valkey-operator',
  define(chart) {
    const operator = new ValkeyOperator(chart, 'valkey-operator', {
      createNamespace: { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
      watchNamespaces: ['valkey-operator'],
    });
    new ValkeyCluster(chart, 'sessions', {
      operator,
      shards: 3,
      replicas: 1,
      auth: { secretName: 'sessions-password' },
      resources: { requests: { cpu: '100m', memory: '256Mi' }, limits: { memory: '256Mi' } },
      config: { maxmemory: '180mb', 'maxmemory-policy': 'allkeys-lru' },
      probes: { readiness: { periodSeconds: 2 } },
      containers: [{ name: 'server', env: [{ name: 'TZ', value: 'UTC' }] }],
    });
  },
};
