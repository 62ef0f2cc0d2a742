import { Testing } from 'cdk8s';
import { Probe, Secret } from 'cdk8s-plus-28';
import { Redis, RedisCluster, RedisReplication, RedisSentinel } from '../../lib/redis';
import { redisCrd } from '../../lib/redis/release';
import { Probes } from '../../lib/store';
import { storeCheckOf } from '../../lib/store/store-check';
import { auth, operator, report, synth } from './support';

const kinds = { Redis, RedisCluster, RedisReplication, RedisSentinel };
type Kind = keyof typeof kinds;
const allKinds = Object.keys(kinds) as Kind[];

function make(chart, kind: Kind, props = {}) {
  const watch = kind === 'RedisSentinel' && { redisSentinelConfig: { redisReplicationName: 'queue' } };
  return new kinds[kind](chart, 'db', { operator, auth, ...watch, ...props });
}
const specOf = (kind: Kind, props?: object) => synth((chart) => make(chart, kind, props)).at(-1).spec;
const reportOf = (kind: Kind, props: object) => report((chart) => make(chart, kind, props));
const ready = (options: object) => ({ probes: { readiness: Probes.storeReadiness(options) } });
const claim = { spec: { resources: { requests: { storage: '1Gi' } } } };
const sidecar = { name: 'helper', image: 'busybox:1.35' };

describe('probes', () => {
  test('timings keep the store check, and a handler replaces it', () => {
    const spec = specOf('Redis', { probes: { readiness: { periodSeconds: 2 }, liveness: { tcpSocket: { port: 1 } } } });
    expect(spec.readinessProbe).toEqual({ ...Probes.storeReadiness(), periodSeconds: 2 });
    expect(spec.livenessProbe).toEqual({ ...Probes.storeLiveness(), exec: undefined, tcpSocket: { port: 1 } });
  });

  test("a cluster's go to both roles, under each role's own", () => {
    const { redisLeader, redisFollower } = specOf('RedisCluster', {
      probes: { readiness: { periodSeconds: 2, failureThreshold: 9 } },
      redisFollower: { probes: { readiness: { periodSeconds: 7 } } },
    });
    expect(redisLeader.readinessProbe).toMatchObject({ periodSeconds: 2, failureThreshold: 9 });
    expect(redisFollower.readinessProbe).toMatchObject({ periodSeconds: 7, failureThreshold: 9 });
    expect(storeCheckOf(redisFollower.readinessProbe)).toMatchObject({ givesUp: true, conditions: { length: 3 } });
  });

  test("a cdk8s-plus Probe gets the server's port", () => {
    const spec = specOf('RedisSentinel', { probes: { liveness: Probe.fromTcpSocket() } });
    expect(spec.livenessProbe.tcpSocket).toEqual({ port: 26379 });
  });

  const conditions = [{ clusterState: true }, { slots: true }, { leaderLink: true }, { minFollowers: 1 }];
  function verdict(kind: Kind, options: object) {
    try {
      specOf(kind, ready(options));
      return 'yes';
    } catch (error) {
      return /can deadlock here/.test(error.message)
        ? 'deadlock'
        : /probes.readiness: .*remove it/.test(error.message) && 'no';
    }
  }

  test.each([
    ['Redis', ['no', 'no', 'yes', 'deadlock']],
    ['RedisCluster', ['deadlock', 'deadlock', 'deadlock', 'deadlock']],
    ['RedisReplication', ['no', 'no', 'deadlock', 'deadlock']],
    ['RedisSentinel', ['no', 'no', 'no', 'no']],
  ])('%s offers each condition only where it is safe', (kind: Kind, expected) => {
    expect(conditions.map((condition) => verdict(kind, condition))).toEqual(expected);
    const limited = conditions.map((condition) => verdict(kind, { ...condition, giveUpAfterSeconds: 20 }));
    expect(limited).toEqual(expected.map((each) => each.replace('deadlock', 'yes')));
  });
});

describe("a ValkeyCluster's props", () => {
  test('shards and replicas count leaders and the followers of each', () => {
    expect(specOf('RedisCluster', { shards: 4, replicas: 2, tls: false })).toEqual(
      specOf('RedisCluster', { clusterSize: 4, redisFollower: { replicas: 8 } }),
    );
    expect(specOf('RedisCluster', { replicas: 0 }).redisFollower.replicas).toBe(0);
  });

  test.each(allKinds)('containers fill the fields that a %s has for them', (kind) => {
    const env = [{ name: 'TZ', value: 'UTC' }];
    const securityContext = { runAsUser: 7 };
    const mounts = [{ name: 'config', mountPath: '/config' }];
    const containers = [
      { name: 'server', env, securityContext, readinessProbe: { periodSeconds: 2 } },
      { name: 'redis-exporter', env },
      { ...sidecar, volumeMounts: mounts },
    ];
    expect(specOf(kind, { containers, exporter: true })).toEqual(
      specOf(kind, {
        env,
        securityContext,
        probes: { readiness: { periodSeconds: 2 } },
        exporter: { env },
        sidecars: [{ ...sidecar, mountPath: mounts }],
      }),
    );
  });

  test("a cluster's scheduling goes to each role that has none", () => {
    const spec = specOf('RedisCluster', { nodeSelector: { a: 'all' }, redisFollower: { nodeSelector: { a: 'own' } } });
    expect([spec.redisLeader.nodeSelector, spec.redisFollower.nodeSelector]).toEqual([{ a: 'all' }, { a: 'own' }]);
  });
});

describe('defaults', () => {
  test('persistence gives a cluster both volumes, and keeps them', () => {
    const spec = specOf('RedisCluster', { persistence: { size: '5Gi', storageClassName: 'fast' } });
    const template = (storage) => ({ spec: { storageClassName: 'fast', resources: { requests: { storage } } } });
    expect(spec).toMatchObject({
      persistenceEnabled: true,
      storage: {
        keepAfterDelete: true,
        nodeConfVolume: true,
        volumeClaimTemplate: template('5Gi'),
        nodeConfVolumeClaimTemplate: template('1Gi'),
      },
    });
  });

  test('what is given is enabled, and every container is restricted', () => {
    const spec = specOf('RedisReplication', {
      exporter: { env: [] },
      initContainer: { image: 'busybox:1.35' },
      sidecars: [sidecar],
      pdb: {},
      sentinel: { auth: 'none' },
    });
    expect([spec.redisExporter, spec.initContainer, spec.pdb].map(({ enabled }) => enabled)).toEqual([
      true,
      true,
      true,
    ]);
    for (const owner of [spec, spec.redisExporter, spec.initContainer, spec.sidecars[0], spec.sentinel]) {
      expect(owner.securityContext).toMatchObject({ allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } });
    }
    expect(spec.sentinel.podSecurityContext).toEqual(spec.podSecurityContext);
  });

  test('null removes the user id, for a platform that assigns one', () => {
    const spec = specOf('Redis', { podSecurityContext: { runAsUser: null, fsGroup: null } });
    expect(spec.podSecurityContext).toEqual({ runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } });
  });

  test('TLS names the authority under both names that the images read', () => {
    const spec = specOf('Redis', { tls: { secretName: 'certs', defaultMode: 0o440 } });
    expect(spec.TLS).toEqual({ ca: 'ca.crt', secret: { secretName: 'certs', defaultMode: 0o440 } });
    expect(spec.env).toEqual([{ name: 'REDIS_TLS_CA_KEY', value: '/tls/ca.crt' }]);
    expect(specOf('Redis', { tls: { secretName: 'certs', ca: false } }).TLS).toEqual({
      secret: { secretName: 'certs' },
    });
  });

  test.each([
    [1, '1'],
    [3, '2'],
    [5, '3'],
  ])('%d sentinels have a quorum of %s', (clusterSize, quorum) => {
    expect(specOf('RedisSentinel', { clusterSize }).redisSentinelConfig.quorum).toBe(quorum);
  });

  test("only 'none' leaves a server open", () => {
    expect(specOf('Redis', { auth: 'none' }).kubernetesConfig).not.toHaveProperty('redisSecret');
    for (const given of [undefined, null, false, '', 'hunter2', {}, { password: 'hunter2' }]) {
      const message = reportOf('Redis', { auth: given });
      expect(message).toMatch(/auth[.:]/);
      expect(message).not.toContain('hunter2');
    }
  });
});

test('connection leads to the Service for clients', () => {
  const chart = Testing.chart();
  const secret = Secret.fromSecretName(chart, 'secret', 'shared');
  const props = { operator, auth: { secretName: secret, key: 'pw' }, namespace: 'shop' };
  const replication = new RedisReplication(chart, 'queue', props);
  const all = [
    new Redis(chart, 'one', { ...props, tls: { secretName: 'certs' } }).connection,
    new RedisCluster(chart, 'many', { ...props, port: 7000 }).connection,
    replication.connection,
    new RedisSentinel(chart, 'watch', { ...props, replication }).connection,
    new RedisReplication(chart, 'own', { ...props, sentinel: { auth: 'none' } }).sentinelConnection,
  ];
  expect(all.map(({ host, port, masterName }) => [`${host}:${port}`, masterName])).toEqual([
    ['one.shop.svc:6379', undefined],
    ['many-leader.shop.svc:7000', undefined],
    ['queue-master.shop.svc:6379', undefined],
    ['watch-sentinel.shop.svc:26379', 'myMaster'],
    ['own-s-hl.shop.svc:26379', 'mymaster'],
  ]);
  expect(all[0]).toMatchObject({ tls: true, caSecret: { name: 'certs', key: 'ca.crt' } });
  expect(all[0].env.at(-1)).toEqual({
    name: 'REDIS_PASSWORD',
    valueFrom: { secretKeyRef: { name: 'shared', key: 'pw' } },
  });
  expect(Testing.synth(chart)).toHaveLength(5);
});

describe('refusals', () => {
  test.each([
    ['Redis', 52, {}],
    ['RedisReplication', 52, {}],
    ['RedisReplication', 50, { sentinel: { auth: 'none' } }],
    ['RedisCluster', 43, {}],
    ['RedisSentinel', 43, {}],
  ])('the name of a %s has at most %d characters', (kind: Kind, limit, props) => {
    expect(specOf(kind, { ...props, name: 'a'.repeat(limit) })).toBeDefined();
    expect(reportOf(kind, { ...props, name: 'a'.repeat(limit + 1) })).toContain(`use at most ${limit} characters`);
  });

  const service = (fields: object) => ({ kubernetesConfig: { service: fields } });
  const sentinelConfig = (fields: object) => ({ redisSentinelConfig: { redisReplicationName: 'queue', ...fields } });
  const mount = (name: string, mountPath = '/extra') => [{ name, mountPath }];

  test.each([
    ['Redis', { name: '1st' }, 'a letter first'],
    ['Redis', { name: 'a.b' }, "name is 'a.b'"],
    ['Redis', { persistance: false }, "did you mean 'persistence'?"],
    ['Redis', { readinessProbe: {} }, 'readinessProbe: use probes.readiness'],
    ['Redis', { kubernetesConfig: { image: 'x' } }, 'kubernetesConfig.image: use the prop image'],
    ['Redis', { probes: { startup: { periodSeconds: 1 } } }, 'probes.startup: the operator has no startup probe'],
    ['Redis', { probes: { liveness: false } }, 'cannot turn a probe off'],
    ['Redis', { probes: { liveness: { successThreshold: 2 } } }, 'probes.liveness.successThreshold is 2'],
    ['Redis', { probes: { liveness: Probes.storeReadiness() } }, 'use Probes.storeLiveness()'],
    ['Redis', { probes: { readiness: { tcpSocket: { port: 'redis' } } } }, 'has no port of this name'],
    ['Redis', { probes: { readiness: { tcpSocket: { port: 1 }, grpc: { port: 1 } } } }, 'exclude each other'],
    ['Redis', { ...ready({ leaderLink: true }), redisConfig: { dynamicConfig: ['a b'] } }, 'can deadlock here'],
    ['Redis', { acl: { secret: { secretName: 'a' }, persistentVolumeClaim: 'b' } }, 'acl: give exactly one'],
    ['Redis', { acl: {} }, 'acl: give exactly one'],
    ['Redis', { redisConfig: { maxMemoryPercentOfLimit: 80 } }, 'set resources.limits.memory'],
    ['Redis', { redisConfig: { dynamicConfig: ['maxclients=5'] } }, 'dynamicConfig[0]: the operator skips it'],
    ['Redis', { exporter: { port: 9000 } }, 'exporter.port is 9000'],
    ['Redis', { labels: { app: 'x' } }, 'labels.app: the operator selects'],
    ['Redis', { persistence: { size: 'big' } }, "persistence.size is 'big'"],
    ['Redis', { persistence: { size: '1Gi' }, storage: { volumeClaimTemplate: claim } }, 'keep one of the two'],
    ['Redis', { storage: { volumeClaimTemplate: { spec: {} } } }, 'set spec.resources.requests.storage'],
    ['Redis', { tls: { secretName: 'a', cert: '/tls/tls.crt' } }, 'tls.cert: give a key of the Secret'],
    ['Redis', service({ additional: { type: 'NodePort' } }), 'use service.serviceType'],
    ['Redis', service({ includeBusPort: true }), 'only a RedisCluster has a bus port'],
    [
      'Redis',
      { storage: { volumeMount: { mountPath: mount('nothing') } } },
      /mountPath.0..name is 'nothing'.*StatefulSet/,
    ],
    ['Redis', { sidecars: [{ ...sidecar, mountPath: mount('db') }] }, /sidecars.0..mountPath.*'db'.*StatefulSet/],
    ['Redis', { sidecars: [{ ...sidecar, name: 'db' }] }, /sidecars.0..name is 'db'.*StatefulSet/],
    ['Redis', { sidecars: [{ ...sidecar, args: [] }] }, 'db: sidecars[0].args'],
    [
      'Redis',
      { storage: { volumeMount: { volume: [{ name: 'config', emptyDir: {} }] } } },
      /volume.0..name is 'config'.*StatefulSet/,
    ],
    ['Redis', { resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } }, /resources.requests.*StatefulSet/],
    ['Redis', { podSecurityContext: { appArmorProfile: { type: 'RuntimeDefault' } } }, 'appArmorProfile'],
    ['RedisCluster', { clusterSize: 2 }, 'clusterSize is 2; use 3 or more'],
    ['RedisCluster', { shards: 2 }, 'shards is 2; use a whole number of 3 or more'],
    ['RedisCluster', { shards: 3, clusterSize: 4 }, 'shards: it stands for clusterSize'],
    ['RedisCluster', { replicas: 1, redisFollower: { replicas: 1 } }, 'it stands for redisFollower.replicas'],
    ['RedisCluster', { redisLeader: { readinessProbe: {} } }, 'use redisLeader.probes.readiness'],
    ['RedisReplication', { replicas: 2 }, 'replicas: use clusterSize'],
    ['Redis', { persistence: { size: 10 } }, 'persistence.size is 10'],
    ['Redis', { containers: [{ name: 'sever', env: [] }] }, "containers[0].name is 'sever'"],
    ['Redis', { containers: [{ name: 'server', args: [] }] }, 'containers[0].args: the operator has no field'],
    ['Redis', { containers: [{ name: 'server', env: [] }], env: [] }, 'containers[0].env: it stands for env'],
    ['Redis', { containers: [{ name: 'redis-exporter', env: [] }] }, 'the exporter is off'],
    ['Redis', { containers: [7, null] }, /containers.0.: use a container[^]*containers.1./],
    ['RedisCluster', { redisLeader: { replicas: 2 } }, 'redisLeader.replicas is 2'],
    ['RedisCluster', { port: 60000 }, 'from 1 to 55535'],
    ['RedisCluster', { redisConfig: { additionalRedisConfig: 'x' } }, 'set it in redisLeader.redisConfig'],
    ['RedisCluster', { redisLeader: { redisConfig: { dynamicConfig: [] } } }, 'use redisConfig.dynamicConfig'],
    ['RedisCluster', { redisFollower: { probes: { startup: {} } } }, 'redisFollower.probes.startup'],
    ['RedisCluster', { redisLeader: { pdb: { minAvailable: 1, maxUnavailable: 1 } } }, 'redisLeader.pdb.minAvailable'],
    ['RedisCluster', { persistenceEnabled: true }, 'no volume to persist to'],
    ['RedisCluster', { persistenceEnabled: false, persistence: { size: '1Gi' } }, 'would ignore the data volume'],
    ['RedisCluster', { storage: { nodeConfVolume: false, nodeConfVolumeClaimTemplate: claim } }, 'ignores it while'],
    // The leaders' data volume has another name in the followers' pods.
    [
      'RedisCluster',
      { persistence: { size: '1Gi' }, sidecars: [{ ...sidecar, mountPath: mount('db-leader') }] },
      /db-leader.*StatefulSet shop\/db-follower/,
    ],
    ['RedisReplication', { clusterSize: 0 }, 'clusterSize is 0'],
    ['RedisReplication', service({ additional: { enabled: false } }), 'always makes this Service'],
    ['RedisReplication', { sentinel: {} }, 'sentinel.auth: the operator gives these sentinels no password'],
    ['RedisReplication', { sentinel: { auth: 'none', size: 2 } }, 'sentinel.size is 2; use an odd number'],
    ['RedisReplication', { sentinel: { auth: 'none', quorum: '2' } }, 'sentinel.quorum: the operator does not read it'],
    ['RedisReplication', { sentinel: { auth: 'none', probes: {} } }, 'no probes'],
    ['RedisReplication', { sentinel: { auth: 'none', redisSecret: { name: 'a' } } }, 'both name and key'],
    ['RedisReplication', { sentinel: { auth: 'none' }, tls: { secretName: 'a' } }, 'no TLS'],
    ['RedisSentinel', { clusterSize: 4 }, 'clusterSize is 4; use an odd number'],
    ['RedisSentinel', { redisSentinelConfig: undefined }, 'replication: give the RedisReplication'],
    ['RedisSentinel', sentinelConfig({ quorum: '4' }), '3 sentinels can never reach it'],
    ['RedisSentinel', sentinelConfig({ failoverTimeout: '10s' }), "failoverTimeout is '10s'"],
    ['RedisSentinel', sentinelConfig({ resolveHostnames: 'true' }), "resolveHostnames is 'true'"],
    ['RedisSentinel', sentinelConfig({ redisPort: '7000' }), 'always watches port 6379'],
    ['RedisSentinel', sentinelConfig({ masterGroupName: 'a b' }), "masterGroupName is 'a b'"],
    ['RedisSentinel', { volumeMount: { mountPath: mount('config', '/etc/redis') } }, /\/etc\/redis.*StatefulSet/],
  ])('%s refuses mistake %#', (kind: Kind, props, message) => {
    expect(reportOf(kind, props)).toMatch(message);
  });

  test.each([
    [{ namespace: 'other' }, 'use one namespace'],
    [{ sentinel: { auth: 'none' } }, 'sentinels of its own'],
    [{ tls: { secretName: 'certs' } }, 'set tls on both'],
  ])('sentinels cannot watch a replication with %j', (props, message) => {
    const define = (chart) =>
      new RedisSentinel(chart, 'watch', { operator, auth, replication: make(chart, 'RedisReplication', props) });
    expect(report(define)).toContain(message);
  });

  test.each([
    ['Redis', 'db', 'RedisReplication', 'StatefulSet shop/db for Redis db'],
    ['Redis', 'db-leader', 'RedisCluster', 'StatefulSet shop/db-leader for Redis db-leader'],
    ['RedisCluster', 'db', 'RedisReplication', 'Service shop/db-master for RedisCluster db'],
  ])('a %s %s and a %s db cannot share an object', (first: Kind, name, second: Kind, message) => {
    const define = (chart, namespace = 'shop') => {
      new kinds[first](chart, 'first', { operator, auth, name, namespace });
      make(chart, second);
    };
    expect(report(define)).toContain(`shop/db: name: the operator would also make ${message} (shop/first)`);
    expect(synth((chart) => define(chart, 'other'))).toHaveLength(2);
  });

  test.each([
    { redisConfig: { dynamicConfig: ['requirepass hunter2'] } },
    { auth: 'none', env: [{ name: 'REDIS_PASSWORD', value: 'hunter2' }] },
    { auth: { secretName: 'hunter2!' } },
    { tls: { secretName: { key: 'hunter2' } } },
  ])('a password is neither written nor printed: %j', (props) => {
    const message = reportOf('Redis', props);
    expect(message).toContain('Secret');
    expect(message).not.toContain('hunter2');
  });

  test("they also stop cdk8s's own App, all in one report", () => {
    const chart = Testing.chart();
    make(chart, 'RedisCluster', { clusterSize: 1, sidecars: [{ ...sidecar, mountPath: mount('nothing') }] });
    expect(() => Testing.synth(chart)).toThrow(/clusterSize is 1[^]*nothing/);
  });
});

describe.each(allKinds)('every field of the spec of %s', (kind) => {
  const renamed = { TLS: 'tls', redisExporter: 'exporter', readinessProbe: 'probes', livenessProbe: 'probes' };
  const fields = Object.keys(redisCrd(kind).spec.versions[0].schema.openAPIV3Schema.properties.spec.properties);
  const props = fields.map((field) => renamed[field] ?? field);

  test('has a prop, which reports a value of the wrong shape', () => {
    for (const prop of props) {
      const message = reportOf(kind, { [prop]: [[]] });
      expect(message).toContain(prop);
      expect(message).not.toContain('no such prop');
    }
  });

  test.each([[null], [7], ['text'], [true], [[null]], [{ constructor: 1 }]])('survives %j', (value) => {
    const all = [...props, 'persistence', 'image', 'labels', 'operator', 'replication'];
    expect(reportOf(kind, Object.fromEntries(all.map((prop) => [prop, value])))).toContain('operator');
  });
});
