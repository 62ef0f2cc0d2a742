import { Probes, Redis, RedisCluster, RedisOperator, RedisReplication, RedisSentinel } from 'opsynth';
import type { Example } from './example';

/** The Redis operator and one resource of each of its kinds. Make the Secret `redis-password` first. */
export const example: Example = {
  name: 'redis',
  define(chart) {
    const operator = new RedisOperator(chart, 'redis-operator', {
      createNamespace: { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
      watchNamespaces: ['redis'],
    });
    const auth = { secretName: 'redis-password' };

    new Redis(chart, 'scratch', {
      operator,
      auth,
      resources: { limits: { memory: '256Mi' } },
      redisConfig: { maxMemoryPercentOfLimit: 75 },
      probes: { liveness: Probes.tcpSocket({ port: 6379 }) },
    });

    new RedisCluster(chart, 'sessions', {
      operator,
      auth,
      clusterSize: 3,
      persistence: { size: '1Gi' },
      exporter: true,
      redisLeader: { pdb: { maxUnavailable: 1 } },
      redisFollower: { probes: { readiness: { periodSeconds: 2 } } },
    });

    const replication = new RedisReplication(chart, 'queue', { operator, auth, persistence: { size: '1Gi' } });
    new RedisSentinel(chart, 'queue-watch', { operator, auth, replication });
  },
};
