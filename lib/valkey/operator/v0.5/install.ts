import type { OperatorBundleProps, OperatorInstallProps } from '../../../bundle/props';
import type { Container, PolicyRule } from '../../../kubernetes/types';
import { defaultIds, type Platform } from '../../../pod/platform';
import { restrictedPodSecurity } from '../../../pod/security';
import type { ValkeyRelease } from '../model';
import { clusterHealth } from './crds';
import { release } from './facts';

const read = ['get', 'list', 'watch'];
const write = [...read, 'create', 'update'];
const own = [...write, 'delete'];
const apiGroups = [release.group];

/** What the operator calls in each namespace that it watches. The rest of what it makes goes with its owner. */
export const operatorRules: readonly PolicyRule[] = [
  { apiGroups, resources: ['valkeyclusters'], verbs: read },
  { apiGroups, resources: ['valkeynodes'], verbs: own },
  { apiGroups, resources: ['valkeyclusters/status', 'valkeynodes/status'], verbs: ['patch'] },
  // Some clusters, such as OpenShift, ask for this before an owner reference may block deletion.
  { apiGroups, resources: ['valkeyclusters/finalizers', 'valkeynodes/finalizers'], verbs: ['update'] },
  { apiGroups: [''], resources: ['configmaps', 'secrets', 'services'], verbs: write },
  { apiGroups: [''], resources: ['persistentvolumeclaims'], verbs: own },
  { apiGroups: [''], resources: ['pods'], verbs: read },
  { apiGroups: ['apps'], resources: ['deployments', 'statefulsets'], verbs: own },
  { apiGroups: ['policy'], resources: ['poddisruptionbudgets'], verbs: own },
  { apiGroups: ['events.k8s.io'], resources: ['events'], verbs: ['create', 'patch'] },
];

const imageUser = 65532;
const [metricsPort, healthPort] = [8080, 8081];

function manager({ watchNamespaces, metrics }: OperatorInstallProps, image: string | undefined): Container {
  const watched = Array.isArray(watchNamespaces) ? [...new Set<unknown>(watchNamespaces)] : [];
  const hasMetrics = metrics !== false;
  return {
    name: 'manager',
    image,
    // These flags are not in `args`, which a patch replaces whole.
    command: [
      '/manager',
      '--leader-elect',
      `--health-probe-bind-address=:${healthPort}`,
      ...(hasMetrics ? [`--metrics-bind-address=:${metricsPort}`, '--metrics-secure=false'] : []),
      ...watched.map((namespace) => `--watch-namespace=${String(namespace)}`),
    ],
    ports: [
      { name: 'health', containerPort: healthPort },
      ...(hasMetrics ? [{ name: 'metrics', containerPort: metricsPort }] : []),
    ],
    resources: { requests: { cpu: '10m', memory: '64Mi' }, limits: { memory: '256Mi' } },
    livenessProbe: { httpGet: { path: '/healthz', port: 'health' }, initialDelaySeconds: 15, periodSeconds: 20 },
    readinessProbe: { httpGet: { path: '/readyz', port: 'health' }, periodSeconds: 5 },
  };
}

export function bundleProps(
  props: OperatorInstallProps,
  chosen: ValkeyRelease,
  platform: Platform,
): OperatorBundleProps {
  const { apiVersion, url, kubernetesVersion } = release;
  const { version, image, rules, clusterRules } = chosen;
  return {
    description: 'Runs sharded Valkey clusters.',
    version,
    appVersion: version,
    url,
    kubernetesVersion,
    crds: chosen.crds(),
    health: [{ apiVersion, kind: 'ValkeyCluster', ...clusterHealth }],
    examples: [{ apiVersion, kind: 'ValkeyCluster', metadata: { name: 'example' }, spec: { shards: 3, replicas: 1 } }],
    container: manager(props, image),
    pod: {
      securityContext: { ...restrictedPodSecurity, ...defaultIds(platform, { runAsUser: imageUser }) },
      terminationGracePeriodSeconds: 10,
    },
    rules,
    clusterRules,
    leaderElection: true,
    ...props,
    // ValkeyNodes are the operator's own.
    userRoles: props.userRoles === true ? ['ValkeyCluster'] : (props.userRoles ?? ['ValkeyCluster']),
  };
}
