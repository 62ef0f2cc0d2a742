import { buildCrd, type CrdDefinition } from '../../bundle/crd-definition';
import { Field } from '../../bundle/crd-field';
import type { CustomResourceDefinition } from '../../kubernetes/crd';
import { count, type Fields, flag, text } from '../../store/crd-fields';
import {
  commonFields,
  core,
  dataFields,
  kubernetesConfigFields,
  pdb,
  podFields,
  podManagementPolicy,
  probeFields,
  redisConfig,
  sentinelSettings,
  spreadFields,
  volumeMount,
} from './crd-fields';
import { type RedisKind, release } from './facts';

type Definition = Omit<CrdDefinition, 'group' | 'version' | 'kind'>;

const spec = (fields: Fields): Field => Field.object({ ...commonFields(), ...fields }, { required: true });

/** The fields of a kind with one StatefulSet of several pods. */
function replicatedFields(): Fields {
  return {
    ...podFields(),
    ...probeFields(),
    ...spreadFields(),
    pdb: pdb(),
    podManagementPolicy: podManagementPolicy(),
  };
}

function standalone(): Definition {
  return {
    plural: 'redis',
    description: 'One Redis server.',
    spec: spec({ ...dataFields(), ...podFields(), ...probeFields() }),
    status: Field.object({}),
  };
}

function cluster(): Definition {
  const role = (description: string): Field =>
    Field.object(
      {
        replicas: count('Pods of this role in all, by default clusterSize.'),
        resources: core('ResourceRequirements'),
        redisConfig: redisConfig(),
        pdb: pdb(),
        ...podFields(),
        ...probeFields(),
        ...spreadFields(),
      },
      { description },
    );
  return {
    description: 'A sharded Redis.',
    spec: spec({
      clusterSize: count('The number of shards.', { required: true }),
      clusterVersion: text('Exactly v7 makes nodes announce host names.', { default: 'v7' }),
      port: Field.integer({ default: 6379 }),
      hostNetwork: Field.boolean(),
      persistenceEnabled: flag('Turns on the data volume and the append-only file.'),
      podManagementPolicy: podManagementPolicy(),
      resources: core('ResourceRequirements', { description: 'Not read; see kubernetesConfig.resources.' }),
      redisLeader: role('The pods that start as leaders.'),
      redisFollower: role('The pods that start as followers.'),
      ...dataFields({
        nodeConfVolume: flag("Keeps each node's identity on a volume.", { default: false }),
        nodeConfVolumeClaimTemplate: core('PersistentVolumeClaim', { description: 'Mounted at /node-conf.' }),
      }),
    }),
    status: Field.object({
      state: text('Initializing, Bootstrap, Ready or Failed.'),
      reason: Field.string(),
      readyLeaderReplicas: count('Ready pods among the leaders.', { default: 0 }),
      readyFollowerReplicas: count('Ready pods among the followers.', { default: 0 }),
    }),
    columns: [
      { name: 'ClusterSize', type: 'integer', jsonPath: '.spec.clusterSize' },
      { name: 'ReadyLeaderReplicas', type: 'integer', jsonPath: '.status.readyLeaderReplicas' },
      { name: 'ReadyFollowerReplicas', type: 'integer', jsonPath: '.status.readyFollowerReplicas' },
      { name: 'State', type: 'string', jsonPath: '.status.state', priority: 1 },
      { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp', priority: 1 },
      { name: 'Reason', type: 'string', jsonPath: '.status.reason', priority: 1 },
    ],
  };
}

function replication(): Definition {
  const sentinel = {
    size: count('The number of sentinels.', { required: true }),
    podSecurityContext: core('PodSecurityContext'),
    priorityClassName: Field.string(),
    serviceAccountName: Field.string(),
    ...kubernetesConfigFields(),
    ...sentinelSettings(),
    ...podFields(),
    ...spreadFields(),
  };
  return {
    description: 'One Redis leader and its followers.',
    spec: spec({
      clusterSize: count('The number of servers, the leader included.', { required: true }),
      sentinel: Field.object(sentinel, { description: 'Sentinels that belong to this replication.' }),
      ...dataFields(),
      ...replicatedFields(),
    }),
    status: Field.object({
      masterNode: text("The leader's pod."),
      connectionInfo: Field.object({ host: Field.string(), port: Field.integer(), masterName: Field.string() }),
    }),
    columns: [
      { name: 'Master', type: 'string', jsonPath: '.status.masterNode' },
      { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
    ],
  };
}

function sentinel(): Definition {
  return {
    description: 'Sentinels that fail a RedisReplication over.',
    spec: spec({
      clusterSize: count('The number of sentinels.', { required: true, default: 3, minimum: 1 }),
      redisSentinelConfig: Field.object({
        redisReplicationName: text('A RedisReplication in this namespace.', { required: true }),
        redisReplicationPassword: core('EnvVarSource'),
        redisPort: Field.string({ default: '6379' }),
        masterGroupName: text('The name by which clients ask for the leader.', { default: 'myMaster' }),
        ...sentinelSettings(),
      }),
      volumeMount: volumeMount(),
      ...replicatedFields(),
    }),
    status: Field.object({}),
  };
}

const definitions = {
  Redis: standalone,
  RedisCluster: cluster,
  RedisReplication: replication,
  RedisSentinel: sentinel,
};
const built = new Map<RedisKind, CustomResourceDefinition>();

export function redisCrd(kind: RedisKind): CustomResourceDefinition {
  const crd = built.get(kind) ?? buildCrd({ group: release.group, version: 'v1beta2', kind, ...definitions[kind]() });
  built.set(kind, crd);
  return crd;
}

export function redisCrds(only?: string): CustomResourceDefinition[] {
  return (Object.keys(definitions) as RedisKind[]).filter((kind) => kind === (only ?? kind)).map(redisCrd);
}
