import {
  type OperatorBundleProps,
  operatorInstallKeys,
  type OperatorInstallProps,
  pickProps,
} from '../../bundle/props';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Container, PolicyRule } from '../../kubernetes/types';
import type { Health } from '../../plan/health-check';
import { restrictedPodSecurity } from '../../pod/security';
import type { RedisRelease } from '../model';
import { type RedisKind, release } from './facts';

type InstallProps = OperatorInstallProps & { readonly clusterDomain?: string };

// `Failed` is no end: the operator shows it while it repairs. The other kinds have no state in their status.
export const clusterHealth: Health = { ready: [{ field: 'status.state', equals: 'Ready' }] };

const plurals = ['redis', 'redisclusters', 'redisreplications', 'redissentinels'];

/** What the operator's code uses with its webhooks off, which is far less than its own role grants. */
export function operatorRules(): PolicyRule[] {
  const allow = (group: string, resources: string[], ...verbs: string[]): PolicyRule => ({
    apiGroups: [group],
    resources,
    verbs,
  });
  const read = ['get', 'list', 'watch'];
  return [
    allow(release.group, plurals, ...read, 'update'),
    allow(
      release.group,
      plurals.flatMap((plural) => [`${plural}/status`, `${plural}/finalizers`]),
      'update',
    ),
    allow('apps', ['statefulsets'], ...read, 'create', 'update', 'delete'),
    allow('policy', ['poddisruptionbudgets'], 'get', 'create', 'update', 'delete'),
    allow('', ['services'], ...read, 'create', 'update'),
    allow('', ['pods'], 'get', 'list', 'patch'),
    allow('', ['pods/exec'], 'create'),
    allow('', ['persistentvolumeclaims'], 'list', 'update', 'delete'),
    allow('', ['secrets'], 'get'),
    allow('', ['events'], 'create', 'patch'),
  ];
}

function container({ watchNamespaces, clusterDomain, metrics }: InstallProps, image: string): Container {
  return {
    name: 'manager',
    image,
    command: ['/operator', 'manager'],
    args: ['--leader-elect', `--metrics-bind-address=${metrics === false ? '0' : ':8080'}`],
    env: [
      // Any other value starts webhooks that need a certificate. Their rules are checked at synth time instead.
      { name: 'ENABLE_WEBHOOKS', value: 'false' },
      ...(Array.isArray(watchNamespaces) ? [{ name: 'WATCH_NAMESPACE', value: watchNamespaces.join(',') }] : []),
      ...(clusterDomain === undefined ? [] : [{ name: 'SERVICE_DNS_DOMAIN', value: clusterDomain }]),
    ],
    ports: [
      { name: 'health', containerPort: 8081 },
      ...(metrics === false ? [] : [{ name: 'metrics', containerPort: 8080 }]),
    ],
    livenessProbe: { httpGet: { path: '/healthz', port: 'health' }, initialDelaySeconds: 15, periodSeconds: 20 },
    readinessProbe: { httpGet: { path: '/readyz', port: 'health' }, periodSeconds: 5 },
    resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '512Mi' } },
  };
}

function examples(): KubernetesObject[] {
  const example = (
    kind: RedisKind,
    name: string,
    spec: object,
    image: string = release.serverImage,
  ): KubernetesObject => ({
    apiVersion: release.apiVersion,
    kind,
    metadata: { name },
    spec: { ...spec, kubernetesConfig: { image, redisSecret: { name: 'redis-password', key: 'password' } } },
  });
  const redisSentinelConfig = {
    redisReplicationName: 'replicated',
    redisReplicationPassword: { secretKeyRef: { name: 'redis-password', key: 'password' } },
  };
  return [
    example('Redis', 'single', {}),
    example('RedisCluster', 'sharded', { clusterSize: 3 }),
    example('RedisReplication', 'replicated', { clusterSize: 3 }),
    example('RedisSentinel', 'watchers', { clusterSize: 3, redisSentinelConfig }, release.sentinelImage),
  ];
}

export function bundleProps(props: InstallProps, chosen: RedisRelease): OperatorBundleProps {
  const { version, image = release.image, rules, clusterRules } = chosen;
  return {
    ...pickProps(props, operatorInstallKeys),
    description: 'Runs Redis as single servers, replications, sentinels and clusters.',
    version,
    appVersion: version,
    url: release.url,
    crds: chosen.crds(),
    health: [{ apiVersion: release.apiVersion, kind: 'RedisCluster', ...clusterHealth }],
    container: container(props, image),
    pod: { securityContext: restrictedPodSecurity, terminationGracePeriodSeconds: 10 },
    rules,
    clusterRules,
    leaderElection: true,
    examples: examples(),
  };
}
