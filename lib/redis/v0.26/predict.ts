import { valueAt } from '../../kubernetes/field-path';
import { isRecord, itemsOf, type JsonRecord, recordOf } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { ifRecord, pick } from '../loose';
import { ports } from './facts';

// The StatefulSets that the operator makes, as far as props can make them invalid. Left out: the preStop hooks, and
// variables whose values only the operator knows.

/** One StatefulSet of a resource. */
export interface Workload {
  readonly name: string;
  readonly setupType: 'standalone' | 'cluster' | 'replication' | 'sentinel';
  readonly role: string;
  readonly port: unknown;
  /** The resource's spec, under the fields of the cluster role if this is one. */
  readonly spec: JsonRecord;
}

const podFields = [
  'affinity',
  'nodeSelector',
  'tolerations',
  'topologySpreadConstraints',
  'terminationGracePeriodSeconds',
  'priorityClassName',
  'serviceAccountName',
  'hostNetwork',
];
const helperFields = ['image', 'imagePullPolicy', 'resources', 'env', 'securityContext'];

interface Attachment {
  readonly name: string;
  readonly mount: JsonRecord;
  readonly source: JsonRecord;
}

/** The volumes for TLS and the ACL, which the exporter mounts too. */
function credentialsOf(spec: JsonRecord): Attachment[] {
  const { secret, persistentVolumeClaim: claimName } = recordOf(spec.acl);
  const attachments: Attachment[] = [];
  if (isRecord(spec.TLS)) {
    const mount = { mountPath: '/tls', readOnly: true };
    attachments.push({ name: 'tls-certs', mount, source: { secret: spec.TLS.secret } });
  }
  if (secret) {
    const mount = { mountPath: '/etc/redis/user.acl', subPath: 'user.acl' };
    attachments.push({ name: 'acl-secret', mount, source: { secret } });
  } else if (claimName) {
    const source = { persistentVolumeClaim: { claimName } };
    attachments.push({ name: 'acl-pvc', mount: { mountPath: '/data/redis' }, source });
  }
  return attachments;
}

function externalConfigOf(spec: JsonRecord): Attachment[] {
  const name =
    valueAt(spec, ['redisConfig', 'additionalRedisConfig']) ??
    valueAt(spec, ['redisSentinelConfig', 'additionalSentinelConfig']);
  const mount = { mountPath: '/etc/redis/external.conf.d' };
  return name === undefined ? [] : [{ name: 'external-config', mount, source: { configMap: { name } } }];
}

function claimsOf({ name, setupType, spec }: Workload): Attachment[] {
  const storage = recordOf(spec.storage);
  const claim = (claimName: string, mountPath: string, template: unknown): Attachment => ({
    name: claimName,
    mount: { mountPath },
    source: { accessModes: ['ReadWriteOnce'], ...recordOf(recordOf(template).spec) },
  });
  const hasData = setupType === 'cluster' ? spec.persistenceEnabled : storage.volumeClaimTemplate;
  return [
    ...(storage.nodeConfVolume ? [claim('node-conf', '/node-conf', storage.nodeConfVolumeClaimTemplate)] : []),
    ...(hasData ? [claim(name, '/data', storage.volumeClaimTemplate)] : []),
  ];
}

const mountsOf = (attachments: readonly Attachment[]): JsonRecord[] =>
  attachments.map(({ name, mount }) => ({ name, ...mount }));

function serverEnv({ setupType, port, spec }: Workload): unknown[] {
  const secretKeyRef = valueAt(spec, ['kubernetesConfig', 'redisSecret']);
  const primaryPassword = valueAt(spec, ['redisSentinelConfig', 'redisReplicationPassword']);
  return [
    { name: 'SERVER_MODE', value: setupType },
    { name: 'SETUP_MODE', value: setupType },
    { name: setupType === 'sentinel' ? 'SENTINEL_PORT' : 'REDIS_PORT', value: String(port) },
    ...(spec.TLS ? [{ name: 'TLS_MODE', value: 'true' }] : []),
    ...(secretKeyRef ? [{ name: 'REDIS_PASSWORD', valueFrom: { secretKeyRef } }] : []),
    ...(primaryPassword ? [{ name: 'MASTER_PASSWORD', valueFrom: primaryPassword }] : []),
    ...itemsOf(spec.env),
  ];
}

function podOf(workload: Workload, claims: readonly Attachment[]): JsonRecord {
  const { name, setupType, port, spec } = workload;
  const config = recordOf(spec.kubernetesConfig);
  const extra = recordOf(spec.volumeMount ?? valueAt(spec, ['storage', 'volumeMount']));
  const extraMounts = itemsOf(extra.mountPath);
  const credentials = credentialsOf(spec);
  const attached = [...credentials, ...externalConfigOf(spec)];
  const server = {
    name,
    ...pick(config, 'image', 'imagePullPolicy', 'resources'),
    ...pick(spec, 'resources', 'securityContext', 'readinessProbe', 'livenessProbe'),
    env: serverEnv(workload),
    ...(spec.hostPort != null && { ports: [{ containerPort: port, hostPort: spec.hostPort }] }),
    volumeMounts: [
      ...mountsOf([...claims, ...attached]),
      ...extraMounts,
      ...(setupType === 'sentinel' ? [{ name: 'config', mountPath: '/etc/redis' }] : []),
    ],
  };
  const exporter = recordOf(spec.redisExporter);
  const exporterContainer = {
    name: 'redis-exporter',
    ...pick(exporter, ...helperFields),
    ports: [{ name: 'redis-exporter', containerPort: exporter.port ?? ports.exporter }],
    volumeMounts: [...mountsOf(credentials), ...extraMounts],
  };
  const sidecars = itemsOf(spec.sidecars)
    .filter(isRecord)
    .map((sidecar) => ({
      ...pick(sidecar, 'name', 'command', 'ports', ...helperFields),
      volumeMounts: itemsOf(sidecar.mountPath),
    }));
  const init = recordOf(spec.initContainer);
  const initContainer = {
    name: `init${name}`,
    ...pick(init, 'command', 'args', ...helperFields),
    volumeMounts: [...mountsOf(claims.filter((claim) => claim.name === name)), ...extraMounts],
  };
  return {
    ...pick(spec, ...podFields),
    ...pick(config, 'imagePullSecrets'),
    securityContext: spec.podSecurityContext,
    ...(init.enabled === true && { initContainers: [initContainer] }),
    containers: [server, ...(exporter.enabled === true ? [exporterContainer] : []), ...sidecars],
    volumes: [
      { name: 'config', emptyDir: {} },
      ...attached.map((each) => ({ name: each.name, ...each.source })),
      ...itemsOf(extra.volume),
    ],
  };
}

function statefulSet(
  resource: KubernetesObject,
  name: string,
  selector: JsonRecord,
  pod: JsonRecord,
  spec: JsonRecord,
): KubernetesObject {
  return {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: { name, namespace: resource.metadata?.namespace },
    spec: {
      ...spec,
      selector: { matchLabels: selector },
      template: {
        metadata: { labels: ifRecord(resource.metadata?.labels ?? {}, (labels) => ({ ...labels, ...selector })) },
        spec: pod,
      },
    },
  };
}

export function predictStatefulSet(
  resource: KubernetesObject,
  given: Omit<Workload, 'spec'>,
  roleKey = '',
): KubernetesObject {
  const spec = { ...recordOf(resource.spec), ...recordOf(valueAt(resource, ['spec', roleKey])) };
  const workload = { ...given, spec };
  const { name, setupType, role } = workload;
  const claims = claimsOf(workload);
  return statefulSet(resource, name, { app: name, redis_setup_type: setupType, role }, podOf(workload, claims), {
    serviceName: `${name}-headless`,
    replicas: spec.replicas ?? spec.clusterSize ?? 1,
    ...pick(spec, 'podManagementPolicy'),
    ...pick(
      recordOf(spec.kubernetesConfig),
      'updateStrategy',
      'persistentVolumeClaimRetentionPolicy',
      'minReadySeconds',
    ),
    ...(claims.length > 0 && {
      volumeClaimTemplates: claims.map((claim) => ({ metadata: { name: claim.name }, spec: claim.source })),
    }),
  });
}

/** The sentinels inside a RedisReplication, which the operator builds in a way of their own. */
export function predictEmbeddedSentinels(resource: KubernetesObject): KubernetesObject[] {
  const sentinel = valueAt(resource, ['spec', 'sentinel']);
  if (!isRecord(sentinel)) return [];
  const name = `${resource.metadata?.name}-s`;
  const container = {
    name: 'sentinel',
    ...pick(sentinel, 'image', 'imagePullPolicy', 'resources', 'securityContext'),
    ports: [{ name: 'sentinel', containerPort: ports.sentinel }],
  };
  const pod = {
    ...pick(sentinel, ...podFields, 'imagePullSecrets'),
    securityContext: sentinel.podSecurityContext,
    containers: [container],
  };
  const selector = { app: name, redis_setup_type: 'sentinel', role: 'sentinel' };
  return [statefulSet(resource, name, selector, pod, { serviceName: `${name}-hl`, replicas: sentinel.size })];
}

/** The disruption budgets that `pdb` asks for, given the resource's StatefulSets. With no bound, a majority must stay. */
export function predictBudgets(
  resource: KubernetesObject,
  statefulSets: readonly KubernetesObject[],
): KubernetesObject[] {
  const spec = recordOf(resource.spec);
  const pdbs =
    resource.kind === 'RedisCluster'
      ? [spec.redisLeader, spec.redisFollower].map((role) => recordOf(role).pdb)
      : [spec.pdb];
  return pdbs.map(recordOf).flatMap(({ enabled, maxUnavailable, minAvailable }, index) => {
    if (enabled !== true) return [];
    const { app, role } = recordOf(valueAt(statefulSets[index], ['spec', 'selector', 'matchLabels']));
    const majority = Math.floor((Number(spec.clusterSize) || 0) / 2) + 1;
    return {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: { name: `${resource.metadata?.name}-${String(role)}`, namespace: resource.metadata?.namespace },
      spec: {
        selector: { matchLabels: { app, role } },
        ...(maxUnavailable == null ? { minAvailable: minAvailable ?? majority } : { maxUnavailable }),
      },
    };
  });
}
