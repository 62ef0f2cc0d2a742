import type { Construct } from 'constructs';
import { type Connection, type SecretKey, withClientEnv } from '../construct/connection';
import { isRecord, type JsonRecord } from '../kubernetes/json';
import { type Fields, passedOn, wholeNumber } from '../props/checks';
import type { ConditionRefusals } from '../store/store-check';
import type { Draft } from './draft';
import { pick } from './loose';
import { clusterConditions, defaultProbes, mergeProbes } from './probes';
import { dataChecks, podDisruptionBudget } from './prop-checks';
import type { CommonProps, DataProps, GroupProps, MultiPodProps } from './props';
import { ports, predictEmbeddedSentinels, predictStatefulSet, release } from './release';
import { type Blueprint, RedisResource } from './resource';
import { checkSentinelCount, checkSentinelSettings } from './sentinel-rules';
import { commonSpec, containerSecurity, dataSpec, groupKeys, podSecurity, podSpec } from './spec';
import type { RedisKubernetesConfig, SentinelTimings } from './spec-types';

/** The operator gives these no probes, password, TLS or budget. A `RedisSentinel` can have all four. */
export interface RedisEmbeddedSentinels
  extends
    SentinelTimings,
    Omit<GroupProps, 'pdb'>,
    Pick<CommonProps, 'image' | 'resources' | 'podSecurityContext' | 'priorityClassName'>,
    Pick<RedisKubernetesConfig, 'imagePullPolicy' | 'imagePullSecrets'> {
  /** Says that anyone who can reach the sentinels may command them. */
  readonly auth: 'none';
  /**
   * An odd number.
   * @default 3
   */
  readonly size?: number;
  /** @default 'default' */
  readonly serviceAccountName?: string;
  /**
   * The password with which the sentinels first log in to the servers.
   * @default - that of the replication's `auth`
   */
  readonly redisSecret?: SecretKey;
}

export interface RedisReplicationProps extends CommonProps, DataProps, GroupProps, MultiPodProps {
  /**
   * The number of servers, the leader included.
   * @default 3
   */
  readonly clusterSize?: number;
  /** @default - no sentinels of its own */
  readonly sentinel?: RedisEmbeddedSentinels;
}

const fields: Fields = {
  ...dataChecks,
  ...passedOn([...groupKeys, 'podManagementPolicy', 'sentinel']),
  clusterSize: wholeNumber(1),
  podDisruptionBudget,
};

const refusals: ConditionRefusals = {
  meaningless: clusterConditions,
  deadlocks: {
    leaderLink: 'the operator overlooks an unready pod, so it would never give a follower its new leader',
    minFollowers: 'every pod starts as a leader, and the operator attaches followers only once all are ready',
  },
};

const unreadSentinelFields = [
  'additionalSentinelConfig',
  'announceHostnames',
  'quorum',
  'service',
  'updateStrategy',
  'minReadySeconds',
  'ignoreAnnotations',
  'persistentVolumeClaimRetentionPolicy',
];

function sentinelSpec(draft: Draft): unknown {
  if (!isRecord(draft.props.sentinel)) return draft.props.sentinel;
  const { auth, probes: _, ...given } = draft.props.sentinel;
  const instead = 'use a RedisSentinel instead';
  if (auth !== 'none') {
    const message = `the operator gives these sentinels no password; write 'none' to accept that, or ${instead}`;
    draft.problems.push({ path: ['sentinel', 'auth'], message });
  }
  draft.refuseIfSet(['sentinel', 'probes'], `the operator gives these sentinels no probes; ${instead}`);
  for (const key of unreadSentinelFields) {
    draft.refuseIfSet(['sentinel', key], `the operator does not read it; remove it, or ${instead}`);
  }
  if (draft.props.tls) {
    draft.refuseIfSet(
      ['sentinel'],
      `the operator gives these sentinels no TLS, so they could not reach the servers; ${instead}`,
    );
  }
  if (isRecord(given.redisSecret) && !(given.redisSecret.name && given.redisSecret.key)) {
    draft.refuseIfSet(['sentinel', 'redisSecret'], 'the operator crashes unless it has both name and key');
  }
  checkSentinelCount(draft, ['sentinel', 'size']);
  checkSentinelSettings(draft, 'sentinel');
  return {
    ...given,
    size: given.size ?? 3,
    image: given.image ?? release.sentinelImage,
    podSecurityContext: podSecurity(draft, ['sentinel']),
    securityContext: containerSecurity(draft, ['sentinel']),
  };
}

function plan(draft: Draft): Blueprint {
  const { name } = draft;
  const { clusterSize: replicas = 3 } = draft.props;
  const port = ports.server;
  const sentinel = sentinelSpec(draft);
  const spec: JsonRecord = {
    clusterSize: replicas,
    ...pick(draft.props, 'podManagementPolicy'),
    ...commonSpec(draft, release.serverImage),
    ...dataSpec(draft),
    ...podSpec(draft, [], groupKeys),
    ...mergeProbes(draft, ['probes'], defaultProbes(), { container: name, port, refusals }),
    sentinel,
  };
  return {
    spec,
    suffix: sentinel ? '-s' : '',
    otherServices: [`${name}-master`, `${name}-replica`],
    predict: (resource) => [
      predictStatefulSet(resource, { name, setupType: 'replication', role: 'replication', port }),
      ...predictEmbeddedSentinels(resource),
    ],
    endpoint: { service: `${name}-master`, port },
  };
}

/**
 * One Redis leader and its followers. `connection` leads to the leader, through the Service `<name>-master`. Its name may
 * have 52 characters, or 50 with `sentinel`.
 */
export class RedisReplication extends RedisResource {
  /** How clients reach its own sentinels, if it has any. */
  readonly sentinelConnection?: Connection;

  constructor(scope: Construct, id: string, props: RedisReplicationProps) {
    super(scope, id, props, { kind: 'RedisReplication', fields, plan });
    if (!props?.sentinel) return;
    const host = `${this.name}-s-hl.${this.namespace}.svc`;
    this.sentinelConnection = withClientEnv('REDIS', {
      host,
      port: ports.sentinel,
      tls: false,
      masterName: 'mymaster',
    });
  }
}
