export const release = {
  version: '0.5.0',
  image: 'ghcr.io/valkey-io/valkey-operator:v0.5.0',
  url: 'https://github.com/valkey-io/valkey-operator',
  kubernetesVersion: '>=1.31.0',
  group: 'valkey.io',
  apiVersion: 'valkey.io/v1alpha1',
  serverImage: 'valkey/valkey:9.0.0',
  exporterImage: 'oliver006/redis_exporter:v1.80.0',
} as const;

export const serverContainer = 'server';
export const exporterContainer = 'metrics-exporter';

export const topologyKeys = { node: 'kubernetes.io/hostname', zone: 'topology.kubernetes.io/zone' } as const;

/** The names of what the operator makes for a cluster. */
export const namesOf = {
  service: (cluster: string): string => `valkey-${cluster}`,
  configMap: (cluster: string): string => `valkey-${cluster}`,
  budget: (cluster: string): string => `valkey-${cluster}`,
  node: (cluster: string, shard: number, member: number): string => `${cluster}-${shard}-${member}`,
  workload: (cluster: string, shard: number, member: number): string => `valkey-${cluster}-${shard}-${member}`,
  aclSecret: (cluster: string): string => `internal-${cluster}-acl`,
  passwordsSecret: (cluster: string): string => `internal-${cluster}-system-passwords`,
};

/** The operator writes these after the user's config, so they win. */
export const overriddenConfig: Readonly<Record<string, string>> = {
  aclfile: '/config/users/users.acl',
  'cluster-allow-replica-migration': 'no',
  'cluster-config-file': '/data/nodes.conf',
  'cluster-enabled': 'yes',
  'cluster-node-timeout': '2000',
  'cluster-replica-validity-factor': '0',
  dir: '/data',
  'protected-mode': 'no',
  'shutdown-on-sigterm': 'failover',
  // These are flags of the server's command, which win as well.
  'cluster-announce-ip': "the pod's address",
  primaryuser: '_replication',
};

export const overriddenTlsConfig: Readonly<Record<string, string>> = {
  port: '0',
  'tls-auth-clients': 'optional',
  'tls-ca-cert-file': '/tls/ca.crt',
  'tls-cert-file': '/tls/tls.crt',
  'tls-cluster': 'yes',
  'tls-key-file': '/tls/tls.key',
  'tls-port': '6379',
  'tls-replication': 'yes',
};

/** Older spellings that Valkey still reads. */
export const configAliases: Readonly<Record<string, string>> = {
  'cluster-slave-validity-factor': 'cluster-replica-validity-factor',
  masteruser: 'primaryuser',
};

/** Each script gives up one second before its default timeout, unless its first argument says otherwise. */
export const probeScripts = {
  startupProbe: { path: '/scripts/liveness-check.sh', timeoutSeconds: 5, failureThreshold: 20 },
  livenessProbe: { path: '/scripts/liveness-check.sh', timeoutSeconds: 5, failureThreshold: 5 },
  readinessProbe: { path: '/scripts/readiness-check.sh', timeoutSeconds: 2, failureThreshold: 5 },
} as const;

export const podLabelKeys = {
  cluster: 'valkey.io/cluster',
  shard: 'valkey.io/shard-index',
  member: 'valkey.io/node-index',
} as const;
