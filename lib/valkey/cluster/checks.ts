import { platformOf } from '../../compile/target';
import type { OperatorBundle } from '../../import/operator-bundle';
import type { Problem } from '../../kubernetes/problem';
import { soundName } from '../../store/props';
import { checkServerProps } from '../server/checks';
import type { ServerProps } from '../server/layout';
import { clusterConfig } from './config';
import type { ClusterProps } from './layout';

/** The most that Valkey's authors recommend; each shard is also an object to write. */
const maxShards = 1000;

export function checkClusterProps(
  cluster: OperatorBundle,
  given: ClusterProps,
): { props: ClusterProps & ServerProps; problems: Problem[] } {
  const isTooLarge = given.shards > maxShards;
  const props = { ...given, platform: platformOf(cluster), ...(isTooLarge && { shards: 1 }) };
  const problems = checkServerProps(props, clusterConfig(given));
  if (isTooLarge) {
    problems.push({ path: ['shards'], value: given.shards, message: `use at most ${maxShards} without an operator` });
  }
  const { type = 'ClusterIP' } = props.service ?? {};
  if (type !== 'ClusterIP') {
    const message =
      "a cluster redirects each client to the addresses of its pods, which cannot be reached from outside; use 'ClusterIP', or the construct Valkey";
    problems.push({ path: ['service', 'type'], value: type, message });
  }
  return { props: { ...props, name: soundName(cluster, `-${props.shards - 1}`) }, problems };
}

export function quorumWarnings({ shards, replicas = 0 }: ClusterProps): Problem[] {
  if (replicas === 0 || shards >= 3) return [];
  const message = 'a replica takes over from a crashed primary only once that pod is back; use 3 or more';
  return [{ rule: 'valkey-no-quorum', path: ['shards'], value: shards, message }];
}
