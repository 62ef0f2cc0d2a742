import type { Container, EnvVar, Probe, VolumeMount } from '../../../kubernetes/types';
import { clientPort } from '../../connection';
import { exporterContainer, namesOf, probeScripts, release, serverContainer } from './facts';
import type { ClusterSpec } from './spec';

const metricsPort = 9121;
const tlsMount: VolumeMount = { name: 'tls-certs', mountPath: '/tls', readOnly: true };

/** The operator adds this to the server after the merge. */
export const aclMount: VolumeMount = { name: 'users-acl', mountPath: '/config/users', readOnly: true };

export const serverCommand: readonly string[] = [
  'valkey-server',
  '/config/valkey.conf',
  ...['--cluster-announce-ip', '$(POD_IP)'],
  ...['--primaryuser', '_replication'],
  ...['--primaryauth', '$(PRIMARY_AUTH)'],
];

const tlsEnv: readonly EnvVar[] = [
  { name: 'VALKEY_TLS_ENABLED', value: 'true' },
  { name: 'VALKEY_TLS_CA_FILE', value: '/tls/ca.crt' },
  { name: 'VALKEY_TLS_CERT_FILE', value: '/tls/tls.crt' },
  { name: 'VALKEY_TLS_KEY_FILE', value: '/tls/tls.key' },
  { name: 'VALKEY_TLS_ARGS', value: '--tls --cacert /tls/ca.crt --cert /tls/tls.crt --key /tls/tls.key' },
];

function scriptProbe(kind: keyof typeof probeScripts): Probe {
  const { path, timeoutSeconds, failureThreshold } = probeScripts[kind];
  const timings = { initialDelaySeconds: 5, periodSeconds: 5, timeoutSeconds, successThreshold: 1, failureThreshold };
  return { exec: { command: ['/bin/sh', '-c', path] }, ...timings };
}

function server(cluster: string, spec: ClusterSpec): Container {
  const name = namesOf.passwordsSecret(cluster);
  return {
    name: serverContainer,
    image: spec.image ?? release.serverImage,
    command: serverCommand,
    ports: [
      { name: 'client', containerPort: clientPort },
      { name: 'cluster-bus', containerPort: clientPort + 10000 },
    ],
    env: [
      { name: 'POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } },
      { name: 'PRIMARY_AUTH', valueFrom: { secretKeyRef: { name, key: '_replication' } } },
      ...(spec.networking ? tlsEnv : []),
      { name: 'VALKEY_USER', value: '_operator' },
      { name: 'VALKEYCLI_AUTH', valueFrom: { secretKeyRef: { name, key: '_operator', optional: true } } },
    ],
    resources: spec.resources,
    volumeMounts: [
      { name: 'scripts', mountPath: '/scripts' },
      { name: 'valkey-conf', mountPath: '/config', readOnly: true },
      { name: 'data', mountPath: '/data' },
      ...(spec.networking ? [tlsMount] : []),
    ],
    startupProbe: scriptProbe('startupProbe'),
    livenessProbe: scriptProbe('livenessProbe'),
    readinessProbe: scriptProbe('readinessProbe'),
  };
}

function exporter(cluster: string, { exporter: settings, networking }: ClusterSpec): Container {
  const httpGet = { path: '/health', port: metricsPort };
  const password = { name: namesOf.passwordsSecret(cluster), key: '_exporter' };
  return {
    name: exporterContainer,
    image: settings.image ?? release.exporterImage,
    args: settings.args,
    ports: [{ name: 'metrics', containerPort: metricsPort, protocol: 'TCP' }],
    env: [
      { name: 'REDIS_ADDR', value: `${networking ? 'rediss' : 'redis'}://localhost:${clientPort}` },
      { name: 'REDIS_USER', value: '_exporter' },
      { name: 'REDIS_PASSWORD', valueFrom: { secretKeyRef: password } },
      ...(networking ? [{ name: 'REDIS_EXPORTER_TLS_CA_CERT_FILE', value: '/tls/ca.crt' }] : []),
    ],
    resources: settings.resources,
    volumeMounts: networking && [tlsMount],
    livenessProbe: { httpGet, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 3 },
    readinessProbe: { httpGet, initialDelaySeconds: 5, periodSeconds: 1, timeoutSeconds: 3 },
    securityContext: settings.securityContext,
  };
}

/** The operator's containers before it merges `spec.containers` into them. */
export function baseContainers(cluster: string, spec: ClusterSpec): Container[] {
  return [server(cluster, spec), ...(spec.exporter.enabled ? [exporter(cluster, spec)] : [])];
}
