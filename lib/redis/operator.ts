import type { Construct } from 'constructs';
import { operatorInstallKeys, type OperatorInstallProps, pickProps } from '../bundle/props';
import { reportProblems } from '../construct/declare';
import { OperatorBundle } from '../import/operator-bundle';
import { dnsSubdomain } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import type { Container, PolicyRule } from '../kubernetes/types';
import type { Health } from '../plan/health-check';
import { restrictedPodSecurity } from '../pod/security';
import { checkProps } from '../props/check-props';
import { named, passedOn } from '../props/checks';
import { redisCrds } from './crds';
import { type RedisKind, release } from './release';

/** What a resource needs to know of its operator: a `RedisOperator`, or `RedisOperator.installed()`. */
export interface RedisOperatorReference {
  /** The release of OT-CONTAINER-KIT/redis-operator. */
  readonly redisOperatorVersion: string;
  readonly watchNamespaces: 'all' | readonly string[];
}

export interface RedisOperatorProps extends OperatorInstallProps {
  /**
   * The cluster's DNS domain, with which the operator names pods.
   * @default 'cluster.local'
   */
  readonly clusterDomain?: string;
}

// `Failed` is no end: the operator shows it while it repairs. The other kinds have no state in their status.
export const clusterHealth: Health = { ready: [{ field: 'status.state', equals: 'Ready' }] };

const plurals = ['redis', 'redisclusters', 'redisreplications', 'redissentinels'];

/** What the operator's code uses with its webhooks off, which is far less than its own role grants. */
function rules(): PolicyRule[] {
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

function container({ watchNamespaces, clusterDomain, metrics }: RedisOperatorProps): Container {
  return {
    name: 'manager',
    image: release.image,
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

/** OT-CONTAINER-KIT/redis-operator v0.26.0: its four CRDs, its rights and its Deployment. */
export class RedisOperator extends OperatorBundle implements RedisOperatorReference {
  /** An operator of this version that something else has installed. Nothing is emitted for it. */
  static installed(props: Pick<OperatorInstallProps, 'watchNamespaces'> = {}): RedisOperatorReference {
    const { watchNamespaces = 'all' } = props ?? {};
    return { ...props, redisOperatorVersion: release.version, watchNamespaces };
  }

  readonly redisOperatorVersion: string = release.version;

  constructor(scope: Construct, id: string, givenProps?: RedisOperatorProps) {
    const { props, problems } = checkProps(givenProps, {
      ...passedOn(operatorInstallKeys),
      clusterDomain: named(dnsSubdomain),
    });
    super(scope, id, {
      ...pickProps(props, operatorInstallKeys),
      description: 'Runs Redis as single servers, replications, sentinels and clusters.',
      version: release.version,
      appVersion: release.version,
      url: release.url,
      crds: redisCrds(),
      health: [{ apiVersion: release.apiVersion, kind: 'RedisCluster', ...clusterHealth }],
      container: container(props),
      pod: { securityContext: restrictedPodSecurity, terminationGracePeriodSeconds: 10 },
      rules: rules(),
      leaderElection: true,
      examples: examples(),
    });
    reportProblems(this, problems);
  }
}
