export { RedisCluster, type RedisClusterProps, type RedisClusterRole } from './cluster';
export type { RedisConnection } from './connection';
export { RedisOperator, type RedisOperatorProps, type RedisOperatorReference } from './operator';
export type { RedisAuth, RedisProbes } from './props';
export { RedisReplication, type RedisReplicationProps } from './replication';
export { RedisSentinel, type RedisSentinelProps } from './sentinel';
export { Redis, type RedisProps } from './standalone';
