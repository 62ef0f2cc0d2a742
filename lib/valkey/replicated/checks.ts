import { splitImage } from '../../kubernetes/image';
import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { itemsOf } from '../../kubernetes/json';
import type { Problem } from '../../kubernetes/problem';
import type { PodTemplateSpec } from '../../kubernetes/types';
import { podCustomizationKeys } from '../../pod/customize';
import { type Fields, objectOf, passedOn, refused, wholeNumber } from '../../props/checks';
import { type Origins, podOrigins } from '../../props/origins';
import { checkStoreProps, valkeyFields } from '../checks';
import { checkServerImage } from '../checks/image';
import { valkeyOrigins } from '../checks/origins';
import type { ReplicatedProps } from './layout';
import type { ValkeyProps } from './props';

/** Each replica is a Service, and a check several times a second from each proxy. */
const maxReplicas = 20;

const sharded = refused('a Valkey has one primary; use the construct ValkeyCluster for shards');

const fields: Fields = {
  ...valkeyFields,
  shards: sharded,
  pruneShards: sharded,
  operator: refused('the Valkey operator runs only clusters; remove this, or use the construct ValkeyCluster'),
  workloadType: refused('the servers are always a StatefulSet; remove this'),
  replicas: wholeNumber(0, maxReplicas),
  sentinel: objectOf({
    ...passedOn(podCustomizationKeys),
    image: checkServerImage,
    downAfterSeconds: wholeNumber(1, 600),
  }),
  proxy: objectOf({ ...passedOn(podCustomizationKeys), replicas: wholeNumber(1) }),
};

export const replicatedOrigins: Origins = {
  ...valkeyOrigins,
  ...podOrigins('sentinel', 'sentinel.'),
  ...podOrigins('proxy', 'proxy.'),
};

export function checkValkeyProps(given: ValkeyProps): { props: ValkeyProps; problems: Problem[] } {
  const { props, problems } = checkStoreProps(given, fields);
  for (const level of ['node', 'zone'] as const) {
    if ((props.scheduling?.[level]?.spread?.primaries?.mode ?? 'Disabled') === 'Disabled') continue;
    const message = 'a Valkey has one primary; use shard to keep it apart from its replicas';
    problems.push({ path: ['scheduling', level, 'spread', 'primaries'], message });
  }
  return { props, problems };
}

/** The coordinated failover came in 9.0, and the first release known to mend its crash is 9.1.1. */
function crashesInHandover(image: string): boolean {
  const { repository, tag = '' } = splitImage(image);
  return /(^|\/)valkey(-bundle)?$/.test(repository) && /^v?9\.(1\.0|0(\.\d+)?)($|-)/.test(tag);
}

export function sentinelImageWarnings(props: ReplicatedProps, pod: PodTemplateSpec): Problem[] {
  const image = pod.spec?.containers.find(({ name }) => name === 'sentinel')?.image ?? '';
  if (!crashesInHandover(image)) return [];
  const itemsAt = (...list: FieldPath): FieldPath[] =>
    itemsOf(valueAt(props, list)).map((_, index) => [...list, index]);
  const path =
    [['sentinel'], []]
      .flatMap((owner) => [
        ...itemsAt(...owner, 'podTemplate', 'spec', 'containers'),
        ...itemsAt(...owner, 'containers'),
        owner,
      ])
      .map((holder) => [...holder, 'image'])
      .find((each) => valueAt(props, each) === image) ?? [];
  const message = "this version's Sentinel can crash during a handover; use Valkey 9.1.1 or later";
  return [{ rule: 'valkey-failover-crash', path, value: image, message }];
}
