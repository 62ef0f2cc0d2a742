import type { ValkeyClusterProps } from '../../../lib/valkey';

const nowhere = { 'opsynth.test/nowhere': 'true' };
const mode = (name: 'Required' | 'Preferred') => ({ mode: name });

/** Clusters whose pods fit no node. The operator still builds them, so their prediction costs next to nothing. */
export const unscheduled: Record<string, Omit<ValkeyClusterProps, 'auth'>> = {
  defaults: { shards: 1, scheduling: { nodeSelector: nowhere } },
  pinned: {
    shards: 2,
    replicas: 1,
    workloadType: 'Deployment',
    exporter: false,
    image: 'valkey/valkey',
    imagePullSecrets: ['registry'],
    labels: { team: 'shop' },
    config: { 'cluster-manual-failover-timeout': 45_500 },
    podDisruptionBudget: { mode: 'Disabled' },
    scheduling: { zone: { pinning: { zones: ['a', 'b'] } }, node: { spread: { shard: mode('Required') } } },
  },
  spread: {
    shards: 1,
    replicas: 1,
    terminationGracePeriodSeconds: 45,
    podSecurityContext: { fsGroup: 2000, supplementalGroups: [3] },
    scheduling: {
      nodeSelector: nowhere,
      tolerations: [{ key: 'store', operator: 'Exists' }],
      affinity: {
        podAntiAffinity: {
          preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: { topologyKey: 'rack' } }],
        },
      },
      topologySpreadConstraints: [{ maxSkew: 2, topologyKey: 'rack', whenUnsatisfiable: 'ScheduleAnyway' }],
      node: { spread: { shard: mode('Preferred'), primaries: mode('Required'), pods: mode('Preferred') } },
      zone: { spread: { shard: mode('Required'), primaries: mode('Preferred') } },
    },
  },
  patched: {
    shards: 1,
    tls: { secretName: 'certificate' },
    scheduling: { nodeSelector: nowhere },
    resources: { requests: { cpu: 0.25, memory: '1024Mi' }, limits: { cpu: 2, memory: '1.5Gi' } },
    exporter: { args: ['--debug'], resources: { limits: { cpu: '1000m' } }, securityContext: { runAsUser: 1001 } },
    probes: { liveness: { timeoutSeconds: 9, terminationGracePeriodSeconds: 20 } },
    containers: [
      {
        name: 'metrics-exporter',
        args: ['--check-keys', 'a'],
        env: [{ name: 'REDIS_USER', value: 'other' }],
        readinessProbe: { httpGet: { path: '/', httpHeaders: [{ name: 'X-Empty', value: '' }] } },
      },
      {
        name: 'side',
        image: 'example.com:5000/side',
        stdin: false,
        args: [],
        ports: [{ name: 'grpc', containerPort: 7000 }],
        envFrom: [{ configMapRef: { name: 'side', optional: false } }],
        startupProbe: { grpc: { port: 7000 }, initialDelaySeconds: 0 },
        livenessProbe: { httpGet: { port: 'grpc' } },
        lifecycle: { preStop: { httpGet: { port: 7000 } } },
      },
      {
        name: 'server',
        env: [
          { name: 'ADDRESS', value: '$(POD_IP):6379' },
          { name: 'EMPTY', value: '' },
          { name: 'MEMORY', valueFrom: { resourceFieldRef: { resource: 'limits.memory' } } },
        ],
        ports: [
          { containerPort: 6379, name: 'valkey' },
          { containerPort: 7001, protocol: 'UDP' },
        ],
        volumeMounts: [{ name: 'data', mountPath: '/tmp', subPath: 'tmp' }],
        resources: { limits: { cpu: 1.5 } },
        securityContext: { readOnlyRootFilesystem: false },
        lifecycle: { preStop: { sleep: { seconds: 1 } } },
      },
    ],
  },
};
