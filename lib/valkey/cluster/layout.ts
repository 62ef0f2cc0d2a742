import type { ValkeyClusterProps } from '../props';
import type { Members } from '../server/stateful-set';

export type ClusterProps = ValkeyClusterProps & { readonly name: string };

export const busPort = 16379;

/** One StatefulSet for each shard, so that no apply can take a shard's last pod: fewer `shards` only leaves one out. */
export function shardMembers({ name }: ClusterProps, shard: number): Members {
  return { name: `${name}-${shard}`, labels: { 'opsynth.dev/shard': String(shard) } };
}
