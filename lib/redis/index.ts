export { RedisCluster, type RedisClusterProps, type RedisClusterRole } from './cluster';
export {
  RedisOperator,
  type RedisOperatorProps,
  type RedisOperatorReference,
  type RedisOperatorRelease,
} from './operator';
export type { RedisProbes } from './props';
export { type RedisEmbeddedSentinels, RedisReplication, type RedisReplicationProps } from './replication';
export { RedisSentinel, type RedisSentinelProps } from './sentinel';
export type * from './spec-types';
export { Redis, type RedisProps } from './standalone';
