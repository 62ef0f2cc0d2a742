import type { Problem } from '../../kubernetes/problem';
import type {
  Container,
  ContainerPort,
  EnvVar,
  PodSpec,
  PodTemplateSpec,
  Probe,
  Volume,
  VolumeMount,
} from '../../kubernetes/types';
import { customizePod } from '../../pod/customize';
import { defaultIds, meshAnnotations } from '../../pod/platform';
import { nameOf } from '../../pod/references';
import { allowRoot, restrictedContainerSecurity, restrictedPodSecurity } from '../../pod/security';
import { passwordSecretOf } from '../../store/props';
import { clientPort } from '../connection';
import { configOf, defaultServerImage, exporterOf, pullSecretsOf } from '../settings';
import { dataVolume, exporterContainer, metricsPort, serverContainer, serverLabels, type ServerProps } from './layout';
import { type ConfigFolder, configVolume } from './revision';
import { passwordFiles } from './users';

const defaultExporterImage = 'oliver006/redis_exporter:v1.80.0';

/** The user `valkey` of the official images. */
const userId = 999;

const tlsMount = { name: 'tls', mountPath: '/tls', readOnly: true };

export const script = (name: string): Probe['exec'] => ({ command: ['sh', `/config/${name}.sh`] });
const fromField = (name: string, fieldPath: string): EnvVar => ({ name, valueFrom: { fieldRef: { fieldPath } } });

export function passwordEnv(name: string, { auth }: ServerProps): EnvVar[] {
  const secretKeyRef = passwordSecretOf(auth);
  return secretKeyRef ? [{ name, valueFrom: { secretKeyRef } }] : [];
}

/** What every script reads. */
export const scriptEnv = ({ tls, passwordOptional }: ServerProps): EnvVar[] => [
  fromField('POD_NAME', 'metadata.name'),
  fromField('POD_IP', 'status.podIP'),
  { name: 'VALKEY_TLS', value: String(tls !== undefined) },
  ...(passwordOptional ? [{ name: 'VALKEY_PASSWORD_OPTIONAL', value: 'true' }] : []),
];

/** The volumes that every script expects, with their mounts. */
export function scriptVolumes(props: ServerProps, config: ConfigFolder): { volumes: Volume[]; mounts: VolumeMount[] } {
  const secrets = secretVolumes(props);
  return {
    volumes: [
      configVolume(props.name, config),
      { name: 'run', emptyDir: { medium: 'Memory' } },
      ...secrets,
      ...(props.tls ? [{ name: 'tls', secret: { secretName: nameOf(props.tls.secretName) } }] : []),
    ],
    mounts: [
      { name: 'config', mountPath: '/config', readOnly: true },
      { name: 'run', mountPath: '/run/valkey' },
      ...secrets.map(({ name }) => ({ name, mountPath: '/secrets', readOnly: true })),
      ...(props.tls ? [tlsMount] : []),
    ],
  };
}

function server(props: ServerProps, { ports, env = [] }: PodShape, mounts: readonly VolumeMount[]): Container {
  // A server that fails these cannot hand over, so it does not get the pod's long grace period.
  const killedSoon = { terminationGracePeriodSeconds: 60 };
  return {
    name: serverContainer,
    image: defaultServerImage,
    command: ['sh', '/config/start.sh'],
    env: [
      ...scriptEnv(props),
      { name: 'VALKEY_CLAIM', value: String(Boolean(props.persistence)) },
      ...passwordEnv('VALKEYCLI_AUTH', props),
      ...env,
    ],
    ports: [{ name: 'client', containerPort: clientPort }, ...ports],
    // The port opens before the keys are loaded.
    startupProbe: { tcpSocket: { port: clientPort }, periodSeconds: 2, failureThreshold: 150, ...killedSoon },
    livenessProbe: { exec: script('live'), periodSeconds: 20, timeoutSeconds: 10, failureThreshold: 6, ...killedSoon },
    readinessProbe: { exec: script('ready'), periodSeconds: 5, timeoutSeconds: 10, failureThreshold: 2 },
    securityContext: restrictedContainerSecurity,
    volumeMounts: [{ name: dataVolume, mountPath: '/data' }, ...mounts],
  };
}

function exporters(props: ServerProps): Container[] {
  const exporter = exporterOf(props);
  if (!exporter) return [];
  const needsCertificate = props.tls && /yes/i.test(configOf(props)['tls-auth-clients'] ?? '');
  const certificate = [
    { name: 'REDIS_EXPORTER_TLS_CLIENT_CERT_FILE', value: '/tls/tls.crt' },
    { name: 'REDIS_EXPORTER_TLS_CLIENT_KEY_FILE', value: '/tls/tls.key' },
  ];
  const password = props.passwordOptional ? [] : passwordEnv('REDIS_PASSWORD', props);
  const logsIn = password.length > 0;
  const volumeMounts = [
    ...(needsCertificate ? [tlsMount] : []),
    ...(logsIn ? [{ name: 'run', mountPath: '/run/valkey', readOnly: true }] : []),
  ];
  return [
    {
      name: exporterContainer,
      image: exporter.image ?? defaultExporterImage,
      ...(exporter.args && { args: [...exporter.args] }),
      env: [
        { name: 'REDIS_ADDR', value: `${props.tls ? 'rediss' : 'redis'}://localhost:${clientPort}` },
        // The connection stays in the pod, and the certificate need not name localhost.
        ...(props.tls ? [{ name: 'REDIS_EXPORTER_SKIP_TLS_VERIFICATION', value: 'true' }] : []),
        ...(needsCertificate ? certificate : []),
        ...password,
        ...(logsIn ? [{ name: 'REDIS_PASSWORD_FILE', value: '/run/valkey/exporter.json' }] : []),
      ],
      ...(volumeMounts.length > 0 && { volumeMounts }),
      ports: [{ name: 'metrics', containerPort: metricsPort }],
      // No readiness probe: metrics must not take a server out of service.
      livenessProbe: {
        // This path makes it read the password that is in force, which the server's agent keeps in that file.
        httpGet: { path: logsIn ? '/-/reload' : '/health', port: metricsPort },
        periodSeconds: 20,
        timeoutSeconds: 5,
        terminationGracePeriodSeconds: 10,
      },
      ...(exporter.resources && { resources: exporter.resources }),
      securityContext: {
        ...restrictedContainerSecurity,
        ...allowRoot(exporter.securityContext),
        ...exporter.securityContext,
      },
    },
  ];
}

function secretVolumes(props: ServerProps): Volume[] {
  const sources = passwordFiles(props).map(({ name, key, path, isSpare }) => ({
    secret: { name, items: [{ key, path }], ...(isSpare && { optional: true }) },
  }));
  return sources.length > 0 ? [{ name: 'secrets', projected: { sources } }] : [];
}

/** What a topology decides about a pod. */
export interface PodShape {
  /** Those on which the servers talk among themselves. */
  readonly ports: readonly ContainerPort[];
  /** For the topology's scripts. */
  readonly env?: readonly EnvVar[];
  readonly graceSeconds: number;
  readonly config: ConfigFolder;
}

/** What all pods of a store have, whatever they run. */
export function commonPodSpec(props: ServerProps): Omit<PodSpec, 'containers'> {
  const { nodeSelector, tolerations, priorityClassName } = props.scheduling ?? {};
  return {
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    imagePullSecrets: pullSecretsOf(props),
    securityContext: {
      ...restrictedPodSecurity,
      ...defaultIds(props.platform, { runAsUser: userId, runAsGroup: userId, fsGroup: userId }),
      fsGroupChangePolicy: 'OnRootMismatch',
      ...allowRoot(props.podSecurityContext),
      ...props.podSecurityContext,
    },
    nodeSelector,
    tolerations: tolerations as PodSpec['tolerations'],
    priorityClassName,
  };
}

/** The pod of any member, with the user's patches. It lacks what depends on its StatefulSet or on those patches. */
export function basePod(props: ServerProps, shape: PodShape): { template: PodTemplateSpec; problems: Problem[] } {
  const { affinity, topologySpreadConstraints } = props.scheduling ?? {};
  const { volumes, mounts } = scriptVolumes(props, shape.config);
  const peerPorts = shape.ports.map(({ containerPort }) => containerPort);
  const template = {
    metadata: {
      labels: { ...props.labels, ...serverLabels(props.name) },
      ...meshAnnotations(props.platform, peerPorts),
    },
    spec: {
      ...commonPodSpec(props),
      terminationGracePeriodSeconds: props.terminationGracePeriodSeconds ?? shape.graceSeconds,
      affinity,
      topologySpreadConstraints,
      containers: [server(props, shape, mounts), ...exporters(props)],
      volumes: [...(props.persistence ? [] : [{ name: dataVolume, emptyDir: {} }]), ...volumes],
    },
  } as PodTemplateSpec;
  return customizePod(template, serverContainer, props);
}
