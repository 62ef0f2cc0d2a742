import { Construct } from 'constructs';
import { Manifest } from '../construct/manifest';
import { isRecord, type JsonRecord, recordOf } from '../kubernetes/json';
import { passedOn } from '../props/checks';
import type { ConditionRefusals } from '../store/store-check';
import type { Draft } from './draft';
import { ifRecord, pick } from './loose';
import { clusterConditions, defaultProbes, mergeProbes } from './probes';
import { podDisruptionBudget } from './prop-checks';
import type { CommonProps, GroupProps, MultiPodProps } from './props';
import { ports, predictStatefulSet, release } from './release';
import type { RedisReplication } from './replication';
import { type Blueprint, RedisResource } from './resource';
import { checkSentinelCount, checkSentinelSettings } from './sentinel-rules';
import { commonSpec, groupKeys, podSpec } from './spec';
import type { RedisSentinelConfig, RedisVolumes } from './spec-types';

export interface RedisSentinelProps extends CommonProps, GroupProps, MultiPodProps {
  /**
   * What the sentinels watch. They take its name and password from it; `auth` is their own password.
   * @default - the one that `redisSentinelConfig.redisReplicationName` names
   */
  readonly replication?: RedisReplication;
  /**
   * The number of sentinels, which must be odd.
   * @default 3
   */
  readonly clusterSize?: number;
  /** @default - the operator's own settings, with a majority as the quorum */
  readonly redisSentinelConfig?: RedisSentinelConfig;
  /** @default - no further volumes */
  readonly volumeMount?: RedisVolumes;
}

const plainKeys = ['podManagementPolicy', 'volumeMount'];
const fields = passedOn([...groupKeys, ...plainKeys, 'replication', 'clusterSize', 'redisSentinelConfig']);
const config = 'redisSentinelConfig';

const holdsNoData = 'means nothing to a sentinel, which neither leads nor follows';
const refusals: ConditionRefusals = {
  meaningless: { ...clusterConditions, leaderLink: holdsNoData, minFollowers: holdsNoData },
};

/** Not `instanceof`, since it may come from another installed copy of opsynth. */
function isReplication(value: unknown): value is RedisReplication {
  return Construct.isConstruct(value) && (value.node.defaultChild as Manifest | undefined)?.kind === 'RedisReplication';
}

/** The settings that the prop `replication` stands for. */
function watched(draft: Draft): JsonRecord {
  const { replication, tls } = draft.props;
  const refuse = (message: string): void => void draft.problems.push({ path: ['replication'], message });
  if (!isReplication(replication)) {
    if (replication !== undefined || draft.at(config, 'redisReplicationName') === undefined) {
      refuse(`give the RedisReplication to watch, or name one in ${config}.redisReplicationName`);
      // So that the CRD does not ask for it again.
      return { redisReplicationName: 'missing' };
    }
    return {};
  }
  const { name, namespace, connection } = replication;
  for (const key of ['redisReplicationName', 'redisReplicationPassword']) {
    draft.refuseIfSet([config, key], 'replication stands for it; keep one of the two');
  }
  if (namespace !== draft.namespace)
    refuse(`the operator looks for it in ${draft.namespace}, and it is in ${namespace}; use one namespace`);
  if (replication.sentinelConnection)
    refuse('it has sentinels of its own, and two groups would each fail it over; keep one');
  if (connection.tls !== Boolean(tls))
    refuse('sentinels reach their servers as they serve themselves; set tls on both or on neither');
  const { passwordSecret: secretKeyRef } = connection;
  return { redisReplicationName: name, ...(secretKeyRef && { redisReplicationPassword: { secretKeyRef } }) };
}

function configSpec(draft: Draft, size: unknown): unknown {
  checkSentinelSettings(draft, config);
  const { quorum, redisPort, redisReplicationPassword: password, masterGroupName } = recordOf(draft.props[config]);
  if (Number(quorum) > Number(size)) draft.refuse([config, 'quorum'], `${size} sentinels can never reach it; lower it`);
  if (redisPort !== undefined && redisPort !== String(ports.server)) {
    draft.refuse([config, 'redisPort'], `the operator always watches port ${ports.server}; remove it`);
  }
  if (isRecord(password) && !password.secretKeyRef) {
    draft.refuseIfSet([config, 'redisReplicationPassword'], 'the operator reads only secretKeyRef');
  }
  if (typeof masterGroupName === 'string' && !/^[\w.-]+$/.test(masterGroupName)) {
    draft.refuse([config, 'masterGroupName'], 'use letters, digits, dots, dashes and underscores');
  }
  // The CRD's default is 2, which a single sentinel never reaches.
  const majority = String(Math.floor(Number(size) / 2) + 1);
  const fromReplication = watched(draft);
  return ifRecord(draft.props[config] ?? {}, (given) => ({ ...given, ...fromReplication, quorum: quorum ?? majority }));
}

function plan(draft: Draft): Blueprint {
  const name = `${draft.name}-sentinel`;
  const { clusterSize: replicas = 3 } = draft.props;
  const port = ports.sentinel;
  checkSentinelCount(draft, ['clusterSize']);
  const spec = {
    clusterSize: replicas,
    redisSentinelConfig: configSpec(draft, replicas),
    ...pick(draft.props, ...plainKeys),
    ...commonSpec(draft, release.sentinelImage),
    ...podSpec(draft, [], groupKeys),
    ...mergeProbes(draft, ['probes'], defaultProbes(), { container: name, port, refusals }),
  };
  const workload = { name, setupType: 'sentinel', role: 'sentinel', port } as const;
  return {
    spec,
    suffix: '-sentinel',
    predict: (resource) => [predictStatefulSet(resource, workload)],
    endpoint: { service: name, port, masterName: String(draft.at(config, 'masterGroupName') ?? 'myMaster') },
  };
}

/**
 * Sentinels that fail a `RedisReplication` over. `connection` leads to them, through the Service `<name>-sentinel`, and has
 * their `masterName`. Its name may have 43 characters.
 */
export class RedisSentinel extends RedisResource {
  constructor(scope: Construct, id: string, props: RedisSentinelProps) {
    super(scope, id, props, { kind: 'RedisSentinel', fields: { ...fields, podDisruptionBudget }, plan });
  }
}
