import type { EnvVar } from '../../kubernetes/types';
import { nameOf } from '../../pod/references';
import { restrictedContainerSecurity } from '../../pod/security';
import { fromSecret, jobLabels, type JobStore, type PodPart, scriptsMount, storeJobPod, variables } from '../jobs/pod';
import type { Labels } from '../server/layout';
import type { ValkeyBackup, ValkeyBackupBucket } from './props';
import { defaultClientImage, providerOf } from './providers';

export interface BackedUp extends JobStore {
  readonly backup: ValkeyBackup;
}

/** Of the ConfigMap, the claim, the CronJob and the Job that takes a backup. */
export const backupName = (cluster: string): string => `${cluster}-backup`;

export const backupLabels = ({ name, props }: BackedUp): Labels => jobLabels(name, props, 'backup');

function claimStore({ name, backup }: BackedUp): PodPart {
  return {
    env: variables({ STORE: '/backups' }),
    volumes: [{ name: 'backups', persistentVolumeClaim: { claimName: nameOf(backup.claimName) ?? backupName(name) } }],
    mounts: [{ name: 'backups', mountPath: '/backups' }],
  };
}

function bucketStore(s3: ValkeyBackupBucket, { resources }: ValkeyBackup): PodPart {
  const [secret, authority] = [nameOf(s3.secretName), nameOf(s3.caSecretName)];
  const client = { name: 'client', mountPath: '/client' };
  const folders = [s3.bucket, ...(s3.prefix ?? '').split('/').filter((folder) => folder !== '')];
  const credentials = (name: string): EnvVar[] =>
    ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY'].map((key) => fromSecret(`RCLONE_CONFIG_STORE_${key}`, name, `AWS_${key}`));
  return {
    env: [
      ...variables({
        STORE: `store:${folders.join('/')}`,
        SSL_CERT_FILE: '/client/authorities.crt',
        RCLONE_CONFIG_STORE_TYPE: 's3',
        RCLONE_CONFIG_STORE_PROVIDER: providerOf(s3),
        RCLONE_CONFIG_STORE_ENDPOINT: s3.endpoint,
        RCLONE_CONFIG_STORE_REGION: s3.region ?? 'us-east-1',
        // Otherwise it needs the right to create buckets.
        RCLONE_CONFIG_STORE_NO_CHECK_BUCKET: 'true',
      }),
      ...(secret ? credentials(secret) : variables({ RCLONE_CONFIG_STORE_ENV_AUTH: 'true' })),
    ],
    volumes: [
      { name: 'client', emptyDir: {} },
      ...(authority
        ? [{ name: 's3-ca', secret: { secretName: authority, items: [{ key: 'ca.crt', path: 'ca.crt' }] } }]
        : []),
    ],
    mounts: [{ ...client, readOnly: true }],
    initContainers: [
      {
        name: 'client',
        image: s3.image ?? defaultClientImage,
        command: ['sh', '/scripts/copy-client.sh'],
        // A quota asks these of every container, and an init container adds nothing to the pod's total.
        ...(resources && { resources }),
        securityContext: restrictedContainerSecurity,
        volumeMounts: [
          scriptsMount,
          client,
          ...(authority ? [{ name: 's3-ca', mountPath: '/s3-ca', readOnly: true }] : []),
        ],
      },
    ],
  };
}

/** The pod that runs one of the scripts. */
export function jobPod(
  cluster: BackedUp,
  script: 'backup' | 'list' | 'restore' | 'verify',
  settings: Readonly<Record<string, string | number>>,
): ReturnType<typeof storeJobPod> {
  const { backup } = cluster;
  return storeJobPod(cluster, {
    name: 'backup',
    scripts: backupName(cluster.name),
    script,
    settings,
    user: backup.user,
    part: backup.s3 ? bucketStore(backup.s3, backup) : claimStore(cluster),
    serviceAccountName: nameOf(backup.s3?.serviceAccountName),
    customization: { resources: backup.resources, podTemplate: backup.podTemplate },
  });
}
