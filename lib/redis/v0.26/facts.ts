export const release = {
  version: '0.26.0',
  image: 'quay.io/opstree/redis-operator:v0.26.0',
  url: 'https://github.com/OT-CONTAINER-KIT/redis-operator',
  group: 'redis.redis.opstreelabs.in',
  apiVersion: 'redis.redis.opstreelabs.in/v1beta2',
  // The operator has no default images. Its charts still name v7.0.15, from before the images' fixes for
  // replication and sentinels on TLS.
  serverImage: 'quay.io/opstree/redis:v8.2.5',
  sentinelImage: 'quay.io/opstree/redis-sentinel:v8.2.5',
  exporterImage: 'quay.io/opstree/redis-exporter:v1.44.0',
  /** The user and group that own the images' folders. */
  userId: 1000,
} as const;

export const ports = { server: 6379, sentinel: 26379, exporter: 9121 } as const;

export type RedisKind = 'Redis' | 'RedisCluster' | 'RedisReplication' | 'RedisSentinel';
