import type { Problem } from '../../kubernetes/problem';
import type { Container, EnvVar, PodTemplateSpec, Probe, Volume, VolumeMount } from '../../kubernetes/types';
import { customizePod, type PodCustomization } from '../../pod/customize';
import { nameOf } from '../../pod/references';
import { restrictedContainerSecurity } from '../../pod/security';
import type { ValkeyConnection } from '../connection';
import { release } from '../operator/release';
import { podSecurity } from '../operator/security';
import type { ValkeyClusterProps } from '../props';
import { defaultServerImage, pullSecretsOf } from '../settings';
import { instanceLabels, type Labels, serverContainer } from '../server/layout';
import { passwordsOf } from '../users';
import type { ValkeyBackup, ValkeyBackupBucket } from './props';

/** A store that Jobs work on. One without `shards` is a `Valkey`. */
export interface JobStore {
  readonly name: string;
  readonly namespace: string;
  readonly props: Omit<ValkeyClusterProps, 'shards'> & { readonly shards?: number };
  readonly connection: ValkeyConnection;
}

export interface BackedUp extends JobStore {
  readonly backup: ValkeyBackup;
}

/** What one concern adds to the pod. */
export interface PodPart {
  readonly env: readonly EnvVar[];
  readonly volumes?: readonly Volume[];
  readonly mounts?: readonly VolumeMount[];
  readonly initContainers?: Container[];
}

const defaultClientImage = 'rclone/rclone:1.73.3';
const scriptsMount = { name: 'scripts', mountPath: '/scripts', readOnly: true };

/** Of the ConfigMap, the claim, the CronJob and the Job that takes a backup. */
export const backupName = (cluster: string): string => `${cluster}-backup`;

export function backupLabels({ name, props }: BackedUp): Labels {
  return { ...props.labels, 'app.kubernetes.io/name': 'valkey-backup', 'app.kubernetes.io/part-of': name };
}

export function variables(values: Readonly<Record<string, string | number | undefined>>): EnvVar[] {
  return Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : { name, value: String(value) }));
}

/** The kubelet would expand `$(NAME)`. */
export const literal = (text: string | undefined): string | undefined => text?.replaceAll('$', '$$$$');

export const fromSecret = (variable: string, name: string, key: string): EnvVar => ({
  name: variable,
  valueFrom: { secretKeyRef: { name, key } },
});

function login({ name, props, connection }: JobStore, userName: string | undefined): PodPart {
  const user = props.users?.find((each) => each.name === userName && each.name !== 'default');
  if (!user) {
    const secret = connection.passwordSecret;
    // A server that needs no password takes one only with a user's name.
    const named = variables({ VALKEY_USER: props.operator ? undefined : 'default' });
    return { env: secret ? [...named, fromSecret('VALKEYCLI_AUTH', secret.name, secret.key)] : [] };
  }
  const [secretKeyRef] = passwordsOf(name, user);
  // valkey-cli logs in only if it has some password.
  const password = { name: 'VALKEYCLI_AUTH', ...(secretKeyRef ? { valueFrom: { secretKeyRef } } : { value: 'any' }) };
  return { env: [{ name: 'VALKEY_USER', value: literal(user.name) }, password] };
}

function tls({ props }: JobStore): PodPart {
  if (!props.tls) return { env: [] };
  return {
    env: variables({ VALKEY_TLS_DIR: '/tls' }),
    volumes: [{ name: 'tls', secret: { secretName: nameOf(props.tls.secretName) } }],
    mounts: [{ name: 'tls', mountPath: '/tls', readOnly: true }],
  };
}

function claimStore({ name, backup }: BackedUp): PodPart {
  return {
    env: variables({ STORE: '/backups' }),
    volumes: [{ name: 'backups', persistentVolumeClaim: { claimName: nameOf(backup.claimName) ?? backupName(name) } }],
    mounts: [{ name: 'backups', mountPath: '/backups' }],
  };
}

/** Google refuses the headers that rclone sends to a store that it does not know. */
function providerAt(endpoint: string | undefined): string {
  if (endpoint === undefined) return 'AWS';
  return new URL(endpoint).hostname === 'storage.googleapis.com' ? 'GCS' : 'Other';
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
        RCLONE_CONFIG_STORE_PROVIDER: s3.provider ?? providerAt(s3.endpoint),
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

/** The servers' own, which can read their snapshots and writes dumps that they take. */
function serverImage({ containers, image, operator }: JobStore['props']): string {
  const patched = containers?.findLast(({ name, image: each }) => name === serverContainer && typeof each === 'string');
  return (patched?.image as string | undefined) ?? image ?? (operator ? release.serverImage : defaultServerImage);
}

/** What sets one kind of Job apart. */
export interface JobKind {
  readonly container: string;
  readonly labels: Labels;
  /** The ConfigMap with its scripts. */
  readonly scripts: string;
  readonly script: string;
  readonly settings: Readonly<Record<string, string | number>>;
  /** The entry of `users` that it logs in as. */
  readonly user: string | undefined;
  readonly part: PodPart;
  readonly serviceAccountName?: string;
  readonly readinessProbe?: Probe;
  readonly customization: PodCustomization;
}

/** A pod that runs a script with the store's image, login and placement. */
export function storeJobPod(store: JobStore, kind: JobKind): { template: PodTemplateSpec; problems: Problem[] } {
  const { name, namespace, props, connection } = store;
  const { script, settings } = kind;
  const parts = [login(store, kind.user), tls(store), kind.part];
  const { nodeSelector, tolerations } = props.scheduling ?? {};
  const container: Container = {
    name: kind.container,
    image: serverImage(props),
    command: ['sh', `/scripts/${script}.sh`],
    env: [
      { name: 'POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
      ...variables({ CLUSTER: `${namespace}/${name}`, VALKEY_HOST: connection.host, VALKEY_PORT: connection.port }),
      ...variables({ SHARDED: props.shards === undefined ? 'false' : undefined, ...settings }),
      ...parts.flatMap(({ env }) => env),
    ],
    readinessProbe: kind.readinessProbe,
    securityContext: restrictedContainerSecurity,
    volumeMounts: [scriptsMount, { name: 'work', mountPath: '/work' }, ...parts.flatMap(({ mounts = [] }) => mounts)],
  };
  const template = {
    // Unless the NetworkPolicy needs it, that label is left to the servers: people select by it, and wait for Ready.
    metadata: { labels: { ...kind.labels, ...(props.networkPolicy && instanceLabels(name)) } },
    spec: {
      restartPolicy: 'Never',
      serviceAccountName: kind.serviceAccountName,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      imagePullSecrets: pullSecretsOf(props),
      securityContext: { fsGroupChangePolicy: 'OnRootMismatch', ...podSecurity(props.podSecurityContext) },
      nodeSelector,
      tolerations,
      initContainers: kind.part.initContainers,
      containers: [container],
      volumes: [
        { name: 'scripts', configMap: { name: kind.scripts } },
        { name: 'work', emptyDir: {} },
        ...parts.flatMap(({ volumes = [] }) => volumes),
      ],
    },
  } as PodTemplateSpec;
  return customizePod(template, kind.container, kind.customization);
}

/** The pod that runs one of the scripts. */
export function jobPod(
  cluster: BackedUp,
  script: 'backup' | 'list' | 'restore' | 'verify',
  settings: Readonly<Record<string, string | number>>,
): ReturnType<typeof storeJobPod> {
  const { backup } = cluster;
  return storeJobPod(cluster, {
    container: 'backup',
    labels: backupLabels(cluster),
    scripts: backupName(cluster.name),
    script,
    settings,
    user: backup.user,
    part: backup.s3 ? bucketStore(backup.s3, backup) : claimStore(cluster),
    serviceAccountName: nameOf(backup.s3?.serviceAccountName),
    customization: { resources: backup.resources, podTemplate: backup.podTemplate },
  });
}
