import type { Quantity } from '../../kubernetes/types';
import type { PodCustomization } from '../../pod/customize';
import type { NameOrResource } from '../../pod/references';

/** A bucket of an S3-compatible store. */
export interface ValkeyBackupBucket {
  /** It must exist. */
  readonly bucket: string;
  /**
   * The folder that holds `<namespace>/<cluster>/`. Give each Kubernetes cluster its own.
   * @default - the top of the bucket
   */
  readonly prefix?: string;
  /**
   * Such as `https://s3.example.com`.
   * @default - Amazon S3
   */
  readonly endpoint?: string;
  /**
   * rclone's name for the kind of store, which decides what it sends: `GCS`, `Minio`, `Ceph`, `Cloudflare` and so on.
   * @default - `AWS` without an endpoint, `GCS` for Google's, and `Other` for the rest
   */
  readonly provider?: string;
  /** @default 'us-east-1' */
  readonly region?: string;
  /**
   * A Secret with the keys `AWS_ACCESS_KEY_ID` and `AWS_SECRET_ACCESS_KEY`.
   * @default - none; then `serviceAccountName` is required
   */
  readonly secretName?: NameOrResource;
  /**
   * An account to which the cloud gives access to the bucket.
   * @default - none; then `secretName` is required
   */
  readonly serviceAccountName?: NameOrResource;
  /**
   * A Secret whose `ca.crt` is trusted for the endpoint.
   * @default - only the public authorities
   */
  readonly caSecretName?: NameOrResource;
  /**
   * An image with `sh` and a statically linked `rclone`.
   * @default 'rclone/rclone:1.73.3'
   */
  readonly image?: string;
}

export interface ValkeyUpgrade {
  /**
   * After its backup, the plan waits for `opsynth plan approve`.
   * @default false
   */
  readonly approval?: boolean;
  /**
   * The plan fails if, after the roll, the keys without expiry number less than this share of those in its backup.
   * @default 90
   */
  readonly minKeysPercent?: number;
}

/**
 * Where backups go: exactly one of `size`, `claimName` and `s3`. `resources` and `podTemplate` are for the Jobs, whose
 * container is `backup`. A restore holds one shard of the backup in memory.
 */
export interface ValkeyBackup extends Pick<PodCustomization, 'resources' | 'podTemplate'> {
  /**
   * Of a new claim, `<cluster>-backup`, such as `1Gi`. It needs room for one backup more than are kept.
   * @default - no new claim
   */
  readonly size?: Quantity;
  /**
   * Of the new claim.
   * @default - the cluster's default class
   */
  readonly storageClassName?: string;
  /**
   * A claim that exists already. Several clusters can share one.
   * @default - none
   */
  readonly claimName?: NameOrResource;
  /** @default - none */
  readonly s3?: ValkeyBackupBucket;
  /**
   * When a CronJob takes a backup, such as `0 3 * * *`.
   * @default - only on demand
   */
  readonly schedule?: string;
  /**
   * Of the schedule, such as `Europe/Paris`.
   * @default - that of the controller manager
   */
  readonly timeZone?: string;
  /**
   * How many of the newest backups are kept. The newest with keys and the newest from an upgrade always are.
   * @default 7
   */
  readonly retention?: number;
  /**
   * The entry of `users` that the Jobs log in as.
   * @default 'default'
   */
  readonly user?: string;
  /**
   * How long a backup, a restore or the roll of an upgrade may take.
   * @default 3600
   */
  readonly timeoutSeconds?: number;
  /** @default - no approval */
  readonly upgrade?: ValkeyUpgrade;
}
