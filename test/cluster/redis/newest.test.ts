import { Redis, RedisCluster, RedisOperator, RedisReplication, RedisSentinel } from '../../../lib/redis';
import { redisReleases } from '../../../lib/redis/release';
import { synth } from '../../redis/support';
import { apply, describeOnCluster, eventually, get, kubectl, tryKubectl } from '../../support/kubectl';
import { secretsIn } from '../../support/objects';
import { setting } from '../../support/settings';
import { deployIn, expectAsPredicted } from './predictions';
import { importStandIns, serverImage } from './stand-ins';

function suite() {
  const { name: release } = redisReleases.at(-1);
  const namespace = 'redis-operator-newest';
  const here = ['--namespace', namespace];
  const deploy = deployIn(namespace);
  const image = `localhost/opsynth-test/redis-operator:${release}`;
  const common = {
    operator: RedisOperator.installed({ release }),
    auth: { secretName: 'password' },
    image: serverImage,
  };
  const installed = synth(
    (chart) =>
      new RedisOperator(chart, 'redis-operator', {
        release,
        image,
        createNamespace: { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
        watchNamespaces: [namespace],
        resources: {},
        // On a busy machine it would lose its lease and exit.
        containers: [{ name: 'manager', args: ['--metrics-bind-address=0'] }],
        podTemplate: { spec: { securityContext: { runAsUser: 65532 } } },
      }),
    namespace,
  );
  const expectReady = (name: string, readyReplicas: number) =>
    eventually(() => expect(get('statefulset', name, ...here).status).toMatchObject({ readyReplicas }), 240);

  beforeAll(() => {
    importStandIns(image, setting('OPSYNTH_TEST_NEWEST_REDIS_OPERATOR'));
    apply(installed);
    // With the line end that `echo` leaves, and that this release hands to `redis-cli` as it is.
    apply(secretsIn(namespace, { password: { password: 'test\n' } }));
    kubectl(['rollout', 'status', 'deployment/redis-operator', '--timeout=240s', ...here]);
  }, 600_000);

  afterEach(() => {
    const log = kubectl(['logs', 'deployment/redis-operator', ...here]);
    kubectl(['delete', 'redis,redisclusters,redisreplications,redissentinels', '--all', '--timeout=90s', ...here]);
    expect(log.split('\n').filter((line) => line.includes('forbidden'))).toEqual([]);
  });

  afterAll(() => {
    tryKubectl(['delete', '--wait=false', '-f', '-'], installed.map((object) => JSON.stringify(object)).join('\n'));
  });

  test('makes the predicted replication and sentinels, which get ready under our probes', async () => {
    const predicted = deploy((chart) => {
      const replication = new RedisReplication(chart, 'pair', {
        ...common,
        clusterSize: 2,
        podManagementPolicy: 'Parallel',
      });
      new RedisSentinel(chart, 'watch', { ...common, clusterSize: 1, replication });
    });
    expect(predicted).toHaveLength(2);
    for (const each of predicted) {
      await expectAsPredicted(each);
      await expectReady(each.metadata.name, each.spec.replicas);
    }
  }, 600_000);

  test('makes both predicted StatefulSets of a cluster', async () => {
    const predicted = deploy(
      (chart) =>
        new RedisCluster(chart, 'sharded', {
          ...common,
          podManagementPolicy: 'Parallel',
          redisFollower: { replicas: 0 },
        }),
    );
    expect(predicted).toHaveLength(2);
    for (const each of predicted) await expectAsPredicted(each);
  }, 600_000);

  test('attaches volumes and containers as predicted', async () => {
    // No node takes these pods.
    const nodeSelector = { 'opsynth.test/node': 'none' };
    const full = {
      ...common,
      nodeSelector,
      exporter: true,
      initContainer: { image: serverImage, command: ['true'] },
      sidecars: [{ name: 'helper', image: serverImage }],
      env: [{ name: 'TZ', value: 'UTC' }],
      persistence: { size: '1Gi', storageClassName: 'none' },
    };
    const tls = { secretName: 'certs' };
    const predicted = deploy((chart) => {
      new Redis(chart, 'single', { ...full, tls, acl: { persistentVolumeClaim: 'acl' } });
      new Redis(chart, 'open', { ...common, nodeSelector, auth: 'none' });
      new RedisCluster(chart, 'full', { ...full, tls, port: 7000, acl: { secret: { secretName: 'acl' } } });
      new RedisReplication(chart, 'watched', { ...full, sentinel: { auth: 'none', nodeSelector } });
    });
    // The operator makes followers only once the leaders are ready.
    const made = predicted.filter(({ metadata }) => !metadata.name.endsWith('-follower'));
    expect(made).toHaveLength(5);
    for (const each of made) await expectAsPredicted(each);
  }, 600_000);
}

describeOnCluster('the newest Redis operator', suite, ['OPSYNTH_TEST_NEWEST_REDIS_OPERATOR', 'OPSYNTH_TEST_VALKEY']);
