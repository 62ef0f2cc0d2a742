import { Valkey } from 'opsynth';
import type { Example } from './example';

/** A primary that fails over. Its pods start once the Secret `queue-password` exists, with the key `password`. */
export const example: Example = {
  name: 'valkey',
  define(chart) {
    new Valkey(chart, 'queue', {
      createNamespace: true,
      replicas: 1,
      auth: { secretName: 'queue-password' },
      persistence: { size: '1Gi' },
      resources: { requests: { cpu: '100m', memory: '256Mi' }, limits: { memory: '256Mi' } },
      networkPolicy: true,
    });
  },
};
