import { ValkeyCluster } from 'opsynth';
import type { Example } from './example';

/**
 * Nightly backups to a bucket, and an upgrade that waits for approval. The Secrets are yours to create: `orders-password`
 * with the key `password`, and `backup-credentials` with `AWS_ACCESS_KEY_ID` and `AWS_SECRET_ACCESS_KEY`.
 */
export const example: Example = {
  name: 'valkey-backup',
  define(chart) {
    new ValkeyCluster(chart, 'orders', {
      createNamespace: true,
      shards: 3,
      replicas: 1,
      auth: { secretName: 'orders-password' },
      persistence: { size: '1Gi' },
      backup: {
        s3: {
          bucket: 'backups',
          prefix: 'production',
          endpoint: 'https://s3.example.com',
          secretName: 'backup-credentials',
        },
        schedule: '0 3 * * *',
        retention: 14,
        upgrade: { approval: true },
      },
    });
  },
};
