import { ValkeyCluster } from 'opsynth';
import type { Example } from './example';

/** Valkey without an operator. Its pods start once the Secret `cache-password` exists, with the key `password`. */
export const example: Example = {
  name: 'valkey-cluster',
  define(chart) {
    new ValkeyCluster(chart, 'cache', {
      createNamespace: true,
      shards: 3,
      replicas: 1,
      auth: { secretName: 'cache-password' },
      persistence: { size: '1Gi' },
      resources: { requests: { cpu: '100m', memory: '256Mi' }, limits: { memory: '256Mi' } },
      config: { 'maxmemory-policy': 'noeviction' },
      networkPolicy: true,
    });
  },
};
