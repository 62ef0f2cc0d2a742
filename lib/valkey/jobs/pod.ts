import { recordsIn } from '../../kubernetes/json';
import type { Problem } from '../../kubernetes/problem';
import type { Container, EnvVar, PodTemplateSpec, Probe, Volume, VolumeMount } from '../../kubernetes/types';
import { customizePod, type PodCustomization } from '../../pod/customize';
import { meshAnnotations, type Platform } from '../../pod/platform';
import { nameOf } from '../../pod/references';
import { restrictedContainerSecurity } from '../../pod/security';
import type { ValkeyConnection } from '../connection';
import { release } from '../operator/release';
import { podSecurity } from '../operator/security';
import type { ValkeyClusterProps } from '../props';
import { instanceLabels, type Labels, serverContainer } from '../server/layout';
import { defaultServerImage, pullSecretsOf } from '../settings';
import { passwordsOf } from '../users';

/** A store that Jobs work on. One without `shards` is a `Valkey`. */
export interface JobStore {
  readonly name: string;
  readonly namespace: string;
  readonly props: Omit<ValkeyClusterProps, 'shards'> & { readonly shards?: number };
  readonly connection: ValkeyConnection;
  readonly platform: Platform;
}

/** What one concern adds to the pod. */
export interface PodPart {
  readonly env: readonly EnvVar[];
  readonly volumes?: readonly Volume[];
  readonly mounts?: readonly VolumeMount[];
  readonly initContainers?: Container[];
}

export const scriptsMount = { name: 'scripts', mountPath: '/scripts', readOnly: true };

export function jobLabels(store: string, { labels }: JobStore['props'], job: string): Labels {
  return { ...labels, 'app.kubernetes.io/name': `valkey-${job}`, 'app.kubernetes.io/part-of': store };
}

/** Unless the NetworkPolicy needs it, the instance's label is left to the servers: people select by it, and wait for Ready. */
export function jobPodLabels(store: string, props: JobStore['props'], job: string): Labels {
  return { ...jobLabels(store, props, job), ...(props.networkPolicy && instanceLabels(store)) };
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

export function tlsPart(props: JobStore['props']): PodPart {
  if (!props.tls) return { env: [] };
  return {
    env: variables({ VALKEY_TLS_DIR: '/tls' }),
    volumes: [{ name: 'tls', secret: { secretName: nameOf(props.tls.secretName) } }],
    mounts: [{ name: 'tls', mountPath: '/tls', readOnly: true }],
  };
}

/** The servers' own, which can read their snapshots and writes dumps that they take. */
function serverImage({ containers = [], podTemplate, image, operator }: JobStore['props']): string {
  const patched = [...containers, ...recordsIn(podTemplate?.spec?.containers)].findLast(
    (patch) => patch.name === serverContainer && typeof patch.image === 'string',
  );
  return (patched?.image as string | undefined) ?? image ?? (operator ? release.serverImage : defaultServerImage);
}

/** What sets one kind of Job apart. */
export interface JobKind {
  /** Of its container, and in its labels. */
  readonly name: string;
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
  const parts = [login(store, kind.user), tlsPart(props), kind.part];
  const { nodeSelector, tolerations } = props.scheduling ?? {};
  const container: Container = {
    name: kind.name,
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
    metadata: { labels: jobPodLabels(name, props, kind.name), ...meshAnnotations(store.platform) },
    spec: {
      restartPolicy: 'Never',
      serviceAccountName: kind.serviceAccountName,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      imagePullSecrets: pullSecretsOf(props),
      securityContext: {
        fsGroupChangePolicy: 'OnRootMismatch',
        ...podSecurity(store.platform, props.podSecurityContext),
      },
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
  return customizePod(template, kind.name, kind.customization);
}
