import type { Construct } from 'constructs';
import { valueAt } from '../kubernetes/field-path';
import { type JsonRecord, recordOf } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { ResourceRequirements } from '../kubernetes/types';
import { type Fields, objectOf, passedOn, refused, wholeNumber } from '../props/checks';
import type { ConditionRefusals } from '../store/store-check';
import type { Draft } from './draft';
import { ifRecord, pick } from './loose';
import { defaultProbes, mergeProbes, type ProbePair } from './probes';
import { dataChecks, podDisruptionBudget } from './prop-checks';
import type { CommonProps, DataProps, GroupProps, RedisProbes, MultiPodProps } from './props';
import { clusterHealth, ports, predictStatefulSet, release } from './release';
import { type Blueprint, RedisResource } from './resource';
import { keysForBothRoles } from './shorthands';
import { claimTemplate, commonSpec, dataSpec, groupKeys, podSpec } from './spec';
import type { RedisClusterStorage, RedisConfig } from './spec-types';

/** One of a cluster's two StatefulSets. After a failover, either can hold leaders. */
export interface RedisClusterRole extends GroupProps {
  /**
   * Pods of this role in the whole cluster.
   * @default - `clusterSize`
   */
  readonly replicas?: number;
  /** @default - the cluster's `resources` */
  readonly resources?: ResourceRequirements;
  /** @default - the cluster's `probes`; fields given here go on top */
  readonly probes?: RedisProbes;
  /** @default - the image's configuration */
  readonly redisConfig?: Pick<RedisConfig, 'additionalRedisConfig'>;
}

/** Scheduling and security props go to each role that does not set its own. */
export interface RedisClusterProps
  extends CommonProps, Omit<DataProps, 'redisConfig'>, Omit<GroupProps, 'pdb'>, MultiPodProps {
  /**
   * Another name for `clusterSize`.
   * @default 3
   */
  readonly shards?: number;
  /**
   * Followers for each shard. Short for `redisFollower.replicas`, which counts them all.
   * @default 1
   */
  readonly replicas?: number;
  /**
   * The number of shards, 3 or more. Each has one follower, unless `redisFollower.replicas` says otherwise.
   * @default 3
   */
  readonly clusterSize?: number;
  /**
   * Only `v7` makes nodes announce host names, so keep it for Redis 8 too.
   * @default 'v7'
   */
  readonly clusterVersion?: string;
  /** @default 6379 */
  readonly port?: number;
  /** @default false */
  readonly hostNetwork?: boolean;
  /** @default - true if there is a data volume */
  readonly persistenceEnabled?: boolean;
  /** @default - what `persistence` stands for */
  readonly storage?: RedisClusterStorage;
  /** @default - the image's configuration */
  readonly redisConfig?: Omit<RedisConfig, 'additionalRedisConfig'>;
  /** @default - `clusterSize` pods */
  readonly redisLeader?: RedisClusterRole;
  /** @default - `clusterSize` pods */
  readonly redisFollower?: RedisClusterRole;
}

const busPortOffset = 10000;
const roles = { leader: 'redisLeader', follower: 'redisFollower' } as const;
const plainKeys = ['clusterVersion', 'port', 'hostNetwork', 'podManagementPolicy'];
const fields: Fields = {
  ...dataChecks,
  ...passedOn([...plainKeys, ...keysForBothRoles, ...Object.values(roles), 'clusterSize', 'persistenceEnabled']),
  podDisruptionBudget,
  shards: wholeNumber(3),
  replicas: wholeNumber(0),
  port: wholeNumber(1, 65535 - busPortOffset),
};
const roleKeys = [...groupKeys, 'replicas', 'resources', 'redisConfig'];

const repairsOnlyWhenReady = 'the operator repairs a cluster only while every pod is ready';
const refusals: ConditionRefusals = {
  deadlocks: {
    clusterState: `${repairsOnlyWhenReady}, and a broken cluster would keep them all unready`,
    slots: `${repairsOnlyWhenReady}, and one lost shard would keep them all unready`,
    leaderLink: `${repairsOnlyWhenReady}, and a follower that has lost its leader's address needs that repair`,
    minFollowers: 'the operator makes and attaches followers only once every leader is ready',
  },
};

function checkSizes(draft: Draft): void {
  for (const path of [['clusterSize'], ['redisLeader', 'replicas']]) {
    const size = draft.at(...path);
    if (typeof size === 'number' && size < 3)
      draft.refuse(path, 'use 3 or more, since a failover needs a majority of leaders');
  }
  draft.check(['redisFollower', 'replicas'], wholeNumber(0));
}

function checkIgnored(draft: Draft): void {
  draft.refuseIfSet(
    ['redisConfig', 'additionalRedisConfig'],
    'the operator does not read it here; set it in redisLeader.redisConfig and redisFollower.redisConfig',
  );
  for (const role of Object.values(roles)) {
    for (const key of ['dynamicConfig', 'maxMemoryPercentOfLimit']) {
      draft.refuseIfSet([role, 'redisConfig', key], `the operator does not read it here; use redisConfig.${key}`);
    }
  }
  const { clusterVersion: value } = draft.props;
  if (typeof value === 'string' && value !== 'v7' && value !== 'v6') {
    const message = draft.release.clusterVersionAdvice;
    draft.problems.push({ rule: 'redis-cluster-version', path: ['clusterVersion'], value, message });
  }
}

/** A node that keeps its data must keep its identity too, or it comes back as a stranger. */
function storageSpec(draft: Draft): JsonRecord {
  const data = dataSpec(draft);
  const dataClaim = valueAt(data, ['storage', 'volumeClaimTemplate']);
  const { persistenceEnabled = dataClaim !== undefined } = draft.props;
  if (persistenceEnabled === true && !dataClaim && !draft.props.persistence) {
    draft.refuse(['persistenceEnabled'], 'there is no volume to persist to; set persistence');
  } else if (persistenceEnabled === false && dataClaim) {
    draft.refuse(['persistenceEnabled'], 'the operator would ignore the data volume; remove one of the two');
  }
  const storage = ifRecord(data.storage, (given) => {
    const { nodeConfVolumeClaimTemplate: template, nodeConfVolume = Boolean(template ?? dataClaim) } = given;
    if (!nodeConfVolume) {
      draft.refuseIfSet(
        ['storage', 'nodeConfVolumeClaimTemplate'],
        'the operator ignores it while nodeConfVolume is false',
      );
      return given;
    }
    return {
      ...given,
      keepAfterDelete: given.keepAfterDelete ?? true,
      nodeConfVolume,
      nodeConfVolumeClaimTemplate: template ?? claimTemplate('1Gi', valueAt(dataClaim, ['spec', 'storageClassName'])),
    };
  });
  return { ...data, storage, persistenceEnabled };
}

function roleSpec(draft: Draft, role: keyof typeof roles, probes: ProbePair, port: number): JsonRecord {
  const key = roles[role];
  const [readinessProbe, livenessProbe] = [
    refused(`use ${key}.probes.readiness`),
    refused(`use ${key}.probes.liveness`),
  ];
  draft.check([key], objectOf({ ...passedOn([...roleKeys, 'probes']), readinessProbe, livenessProbe }));
  return {
    ...podSpec(draft, [key], roleKeys),
    ...mergeProbes(draft, [key, 'probes'], probes, { container: `${draft.name}-${role}`, port, refusals }),
  };
}

/** The operator has a budget only for each role, which would let a leader and its follower go together. */
function clusterBudgets(draft: Draft): KubernetesObject[] {
  const { enabled = true, ...bounds } = recordOf(draft.props.pdb);
  if (!draft.props.pdb || !enabled) return [];
  for (const key of Object.values(roles))
    draft.refuseIfSet([key, 'pdb'], 'no pod with two budgets can be evicted; keep this or podDisruptionBudget');
  const values = Object.keys(roles).map((role) => `${draft.name}-${role}`);
  const spec = { selector: { matchExpressions: [{ key: 'app', operator: 'In', values }] }, ...bounds };
  return [{ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: { name: draft.name }, spec }];
}

function plan(draft: Draft): Blueprint {
  checkSizes(draft);
  checkIgnored(draft);
  const { clusterSize = 3 } = draft.props;
  const port = typeof draft.props.port === 'number' ? draft.props.port : ports.server;
  // These pace a rolling update. They lapse, so after a restart of every pod the operator still gets to repair.
  const conditions = { clusterState: true, slots: true, leaderLink: true, giveUpAfterSeconds: 30 };
  const probes = mergeProbes(draft, ['probes'], defaultProbes(conditions), {
    container: `${draft.name}-leader`,
    port,
    refusals,
  });
  const spec: JsonRecord = {
    clusterSize,
    ...pick(draft.props, ...plainKeys),
    ...commonSpec(draft, release.serverImage),
    ...storageSpec(draft),
    redisLeader: roleSpec(draft, 'leader', probes, port),
    redisFollower: roleSpec(draft, 'follower', probes, port),
  };
  return {
    spec,
    objects: clusterBudgets(draft),
    suffix: '-follower',
    otherServices: [`${draft.name}-master`],
    predict: (resource) =>
      Object.entries(roles).map(([role, key]) =>
        predictStatefulSet(resource, { name: `${draft.name}-${role}`, setupType: 'cluster', role, port }, key),
      ),
    endpoint: { service: `${draft.name}-leader`, port },
    peerPorts: [port + busPortOffset],
  };
}

/**
 * A sharded Redis, as the StatefulSets `<name>-leader` and `<name>-follower`. Its name may have 43 characters. By default,
 * a restarted pod is unready while it syncs, and for up to 30 seconds until the cluster's state, its slots and its link
 * to its leader are good. A data volume also turns on `persistenceEnabled`, and adds a volume for `nodes.conf`.
 */
export class RedisCluster extends RedisResource {
  constructor(scope: Construct, id: string, props: RedisClusterProps) {
    super(scope, id, props, { kind: 'RedisCluster', fields, health: clusterHealth, plan });
  }
}
