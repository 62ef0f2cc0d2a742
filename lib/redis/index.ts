export { RedisCluster, type RedisClusterProps } from './cluster';
export { RedisOperator, type RedisOperatorProps, type RedisOperatorReference } from './operator';
export { RedisReplication, type RedisReplicationProps } from './replication';
export { RedisSentinel, type RedisSentinelProps } from './sentinel';
export { Redis, type RedisProps } from './standalone';
