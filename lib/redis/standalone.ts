import type { Construct } from 'constructs';
import { itemsOf } from '../kubernetes/json';
import { passedOn } from '../props/checks';
import type { ConditionRefusals } from '../store/store-check';
import type { Draft } from './draft';
import { clusterConditions, defaultProbes, mergeProbes } from './probes';
import { dataChecks } from './prop-checks';
import type { CommonProps, DataProps, PodProps } from './props';
import { ports, predictStatefulSet, release } from './release';
import { type Blueprint, RedisResource } from './resource';
import { commonSpec, dataSpec, podKeys, podSpec } from './spec';

export interface RedisProps extends CommonProps, DataProps, PodProps {}

function refusalsFor(draft: Draft): ConditionRefusals {
  const waitsToConfigure = itemsOf(draft.at('redisConfig', 'dynamicConfig')).length > 0;
  return {
    meaningless: clusterConditions,
    deadlocks: {
      minFollowers: "the operator's Services leave out an unready pod, so no follower could reach it",
      ...(waitsToConfigure && {
        leaderLink: 'the operator applies dynamicConfig, on which the link may depend, only to a ready pod',
      }),
    },
  };
}

function plan(draft: Draft): Blueprint {
  const { name } = draft;
  const port = ports.server;
  const spec = {
    ...commonSpec(draft, release.serverImage),
    ...dataSpec(draft),
    ...podSpec(draft, [], podKeys),
    ...mergeProbes(draft, ['probes'], defaultProbes(), { container: name, port, refusals: refusalsFor(draft) }),
  };
  const workload = { name, setupType: 'standalone', role: 'standalone', port } as const;
  return {
    spec,
    suffix: '',
    predict: (resource) => [predictStatefulSet(resource, workload)],
    endpoint: { service: name, port },
  };
}

/** One Redis server, in a StatefulSet and behind a Service of its name, which may have 52 characters. */
export class Redis extends RedisResource {
  constructor(scope: Construct, id: string, props: RedisProps) {
    super(scope, id, props, { kind: 'Redis', fields: { ...dataChecks, ...passedOn(podKeys) }, plan });
  }
}
