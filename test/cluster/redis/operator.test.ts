import { setTimeout as sleep } from 'node:timers/promises';
import { Redis, RedisCluster, RedisOperator, RedisReplication, RedisSentinel } from '../../../lib/redis';
import { Probes } from '../../../lib/store';
import { synth } from '../../redis/support';
import { apply, describeOnCluster, eventually, get, kubectl, tryKubectl } from '../../support/kubectl';
import { secretsIn } from '../../support/objects';
import { describeWith } from '../../support/settings';
import { deployIn, expectAsPredicted } from './predictions';
import { importStandIns, operatorImage, serverImage } from './stand-ins';

const namespace = 'redis-operator-test';
const here = ['--namespace', namespace];
const deploy = deployIn(namespace);
const auth = { secretName: 'password' };
const nudge = 'opsynth.test/nudge';
const common = {
  operator: RedisOperator.installed(),
  auth,
  image: serverImage,
  kubernetesConfig: { ignoreAnnotations: [nudge] },
};
const quick = { probes: { readiness: { periodSeconds: 2 } }, podManagementPolicy: 'Parallel' } as const;

// On a busy machine the operator would lose its lease and exit, or give up half way through moving the slots.
const patientManager = {
  name: 'manager',
  args: ['--metrics-bind-address=0'],
  env: [{ name: 'EXEC_COMMAND_TIMEOUT', value: '20m' }],
};

const asDocuments = (objects: object[]) => objects.map((object) => `---\n${JSON.stringify(object)}\n`).join('');

/** The operator waits up to a minute between steps, unless the resource changes. */
function hurry(resource: string) {
  kubectl(['annotate', '--overwrite', ...here, resource, `${nudge}=${Date.now()}`]);
}

function send(pod: string, ...command: string[]) {
  const script = 'REDISCLI_AUTH=$REDIS_PASSWORD redis-cli -c -p ${SENTINEL_PORT:-$REDIS_PORT} "$@"';
  return kubectl(['exec', ...here, pod, '--', 'sh', '-c', script, 'sh', ...command]);
}

const expectReady = (name: string, readyReplicas: number) =>
  eventually(() => expect(get('statefulset', name, ...here).status).toMatchObject({ readyReplicas }), 180);

function removeResources() {
  kubectl(['delete', 'redis,redisclusters,redisreplications,redissentinels', '--all', '--timeout=60s', ...here]);
}

describeOnCluster(
  'the real Redis operator, under our Deployment and roles',
  () => {
    let installed;

    beforeAll(async () => {
      importStandIns();
      installed = synth(
        (chart) =>
          new RedisOperator(chart, 'redis-operator', {
            createNamespace: { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
            watchNamespaces: [namespace],
            image: operatorImage,
            resources: {},
            containers: process.env.OPSYNTH_TEST_SOAK ? [patientManager] : [],
            // The real image names this user itself.
            podTemplate: { spec: { securityContext: { runAsUser: 65532 } } },
          }),
        namespace,
      );
      apply(installed);
      apply(secretsIn(namespace, { password: { password: 'test' } }));
      kubectl(['rollout', 'status', 'deployment/redis-operator', '--timeout=180s', ...here]);
    }, 300_000);

    afterEach(() => {
      const log = kubectl(['logs', 'deployment/redis-operator', ...here]);
      removeResources();
      expect(log.split('\n').filter((line) => line.includes('forbidden'))).toEqual([]);
    });

    afterAll(() => {
      tryKubectl(['delete', '--wait=false', '-f', '-'], asDocuments(installed ?? []));
    });

    test('makes the predicted StatefulSets of all four kinds, whose pods get ready under our probes', async () => {
      const liveness = Probes.tcpSocket({ port: 6379, periodSeconds: 7 });
      const predicted = deploy((chart) => {
        new Redis(chart, 'single', { ...common, probes: { ...quick.probes, liveness } });
        new RedisCluster(chart, 'sharded', {
          ...common,
          ...quick,
          redisLeader: { pdb: { maxUnavailable: 1 } },
          redisFollower: { replicas: 0, probes: { liveness } },
        });
        const replication = new RedisReplication(chart, 'pair', { ...common, ...quick, clusterSize: 2 });
        new RedisSentinel(chart, 'watch', { ...common, ...quick, clusterSize: 1, replication });
      });
      const probes = {};
      for (const each of predicted) {
        const { name, readinessProbe, livenessProbe } = await expectAsPredicted(each);
        probes[name] = [readinessProbe.exec.command[3], livenessProbe.exec?.command[3] ?? livenessProbe.tcpSocket];
        if (each.spec.replicas > 0) await expectReady(name, each.spec.replicas);
      }
      const ours = ['opsynth-readiness-v1', 'opsynth-liveness-v1'];
      const swapped = [ours[0], { port: 6379 }];
      expect(probes).toEqual({
        single: swapped,
        'sharded-leader': ours,
        'sharded-follower': swapped,
        pair: ours,
        'watch-sentinel': ours,
      });
      await eventually(() => {
        hurry('rediscluster/sharded');
        expect(get('rediscluster', 'sharded', ...here).status.state).toBe('Ready');
      });
      await eventually(
        () => expect(send('watch-sentinel-0', 'INFO', 'sentinel')).toMatch(/name=myMaster,status=ok/),
        180,
      );
    }, 600_000);

    test('attaches volumes and containers as predicted', async () => {
      const extra = { volume: [{ name: 'extra', emptyDir: {} }], mountPath: [{ name: 'extra', mountPath: '/extra' }] };
      // No node takes these pods, so no image or Secret need exist and no volume is used up.
      const nodeSelector = { 'opsynth.test/node': 'none' };
      const full = {
        ...common,
        exporter: true,
        initContainer: { image: serverImage, command: ['true'] },
        sidecars: [{ name: 'helper', image: serverImage, mountPath: extra.mountPath }],
        env: [{ name: 'TZ', value: 'UTC' }],
      };
      const data = {
        persistence: { size: '1Gi', storageClassName: 'none' },
        storage: { volumeMount: extra, keepAfterDelete: false },
      };
      const redisConfig = { additionalRedisConfig: 'more' };
      const tls = { secretName: 'certs' };
      const predicted = deploy((chart) => {
        new Redis(chart, 'full-single', {
          ...full,
          ...data,
          nodeSelector,
          tls,
          redisConfig,
          acl: { persistentVolumeClaim: 'acl' },
        });
        new RedisCluster(chart, 'full-sharded', {
          ...full,
          ...data,
          tls,
          port: 7000,
          acl: { secret: { secretName: 'acl' } },
          redisLeader: { nodeSelector, redisConfig },
        });
        new RedisReplication(chart, 'full-pair', {
          ...full,
          ...data,
          nodeSelector,
          sentinel: { auth: 'none', nodeSelector },
        });
      });
      // The operator makes followers only once the leaders are ready.
      const made = predicted.filter(({ metadata }) => !metadata.name.endsWith('-follower'));
      expect(made).toHaveLength(4);
      for (const each of made) await expectAsPredicted(each);
      // Pod Security has let each of them through.
      for (const { metadata } of made) await eventually(() => get('pod', `${metadata.name}-0`, ...here));
    });

    describeWith(['OPSYNTH_TEST_SOAK'], 'a RedisCluster under our readiness check', () => {
      test('forms, scales out, and is repaired after every pod has moved', async () => {
        const shape = (clusterSize: number) =>
          deploy(
            (chart) =>
              new RedisCluster(chart, 'grow', {
                ...common,
                ...quick,
                clusterSize,
                persistence: { size: '1Gi' },
                storage: { nodeConfVolume: false },
              }),
          );
        const expectWhole = (shards: number, seconds = 300) =>
          eventually(async () => {
            await sleep(4000);
            hurry('rediscluster/grow');
            const info = send('grow-leader-0', 'CLUSTER', 'INFO');
            for (const line of ['state:ok', 'slots_ok:16384', `size:${shards}`, `known_nodes:${2 * shards}`]) {
              expect(info).toContain(`cluster_${line}\r`);
            }
            expect(send('grow-leader-0', 'CLUSTER', 'NODES').match(/slave .* connected/g)).toHaveLength(shards);
            expect(get('rediscluster', 'grow', ...here).status).toMatchObject({
              state: 'Ready',
              readyFollowerReplicas: shards,
            });
          }, seconds);

        shape(3);
        await expectWhole(3);
        expect(send('grow-leader-0', 'SET', 'kept', 'yes')).toBe('OK\n');
        shape(4);
        // The operator moves 4,096 slots one at a time before it adds the last follower.
        await expectWhole(4, 1200);
        const addresses = () => get('pods', '--selector=cluster=grow', ...here).items.map(({ status }) => status.podIP);
        const old = addresses();
        kubectl(['delete', 'pods', '--selector=cluster=grow', ...here]);
        await expectWhole(4);
        expect(addresses().filter((address) => !old.includes(address))).toHaveLength(8);
        expect(send('grow-leader-3', 'GET', 'kept')).toBe('yes\n');
      }, 2_000_000);
    });
  },
  ['OPSYNTH_TEST_REDIS_OPERATOR', 'OPSYNTH_TEST_VALKEY'],
);
