import { setTimeout as sleep } from 'node:timers/promises';
import { describeOnCluster, eventually } from '../../support/kubectl';
import * as events from './events';
import { badChanges, checkFunctions, loadFunctions, revertedAfterLostPod } from './mistakes';
import { giveAddress } from './network';
import { name, ownPods, RunningCluster } from './running-cluster';
import { testCluster } from './test-cluster';

const persistence = { size: '1Gi' };

describeOnCluster(
  'ValkeyCluster without an operator, when things go wrong',
  () => {
    beforeAll(() => void jest.spyOn(console, 'warn').mockImplementation());

    testCluster(
      'emptied: a revert heals a shard without volumes, which gets its libraries back',
      {},
      async (trial, cluster) => {
        await trial.form();
        await loadFunctions(cluster);
        await trial.undergo(revertedAfterLostPod('setting', false));
        await checkFunctions(cluster);
      },
    );

    testCluster(
      'files: a bad revision that changes appendonly leaves the keys on disk',
      { shards: 1, replicas: 0, persistence },
      async (trial, cluster) => {
        await trial.form();
        for (const appendonly of [true, false]) {
          const run = async () => {
            await cluster.apply({ config: { appendonly: !appendonly, ...badChanges.setting.config } });
            await eventually(async () =>
              expect((await cluster.pods())[0]).toMatchObject({ waiting: 'CrashLoopBackOff' }),
            );
            await cluster.apply({ config: { appendonly: false } });
            await cluster.settled();
            const [{ ip = '' } = {}] = await cluster.pods();
            await eventually(async () => expect(await cluster.info(ip, 'aof_enabled')).toBe('0'));
          };
          await trial.undergo({ title: `appendonly ${appendonly}`, keeps: 'acknowledged', run });
        }
      },
    );

    testCluster(
      'full: a removed shard outlasts the rollout that makes room for its keys',
      { shards: 2, pruneShards: true },
      async (trial, cluster) => {
        await trial.form();
        const run = async (_, before) => {
          const full = before.filter(({ pod }) => pod.startsWith(`${name}-0-`));
          for (const { ip } of full) await cluster.call(ip, 'CONFIG', 'SET', 'maxmemory', '1');
          await cluster.apply({ shards: 1 }, ['--prune', ownPods, '--prune-allowlist=apps/v1/StatefulSet']);
          // Longer than a primary waits when the whole cluster stops.
          await sleep(130_000);
          const removed = events.primaryOf(before, 1);
          expect(events.primaryOf(await cluster.members(removed.ip), 1).slots).toBeGreaterThan(0);
          // The limit alone would roll no pod.
          await cluster.apply({ config: { maxmemory: '1gb', 'tcp-backlog': 1234 } });
        };
        await trial.undergo({ title: 'scaling in', keeps: 'acknowledged', run });
      },
    );

    const command = ['sh', '-c', 'trap "" TERM; while :; do sleep 1; done'];
    const securityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
    const helper = { name: 'helper', image: 'busybox:1.35', securityContext };

    testCluster(
      'sidecar: one that ignores SIGTERM does not hold up a rollout',
      { shards: 1, containers: [{ ...helper, command }] },
      async (trial) => {
        await trial.form();
        expect((await trial.undergo(events.rollingRestart)).seconds).toBeLessThan(150);
      },
    );

    testCluster(
      'neighbours: a pod that gets the address of an absent member does not merge two clusters',
      { shards: 2, replicas: 0, persistence },
      async (trial, cluster) => {
        await trial.form();
        const value = `${cluster.namespace}-other`;
        const waitForAddress = {
          ...helper,
          command: ['sh', '-c', 'until [ "$(ip -4 address show eth0 | grep -c inet)" = 2 ]; do sleep 0.2; done'],
          env: [{ name: 'AWAITS_ADDRESS', value }],
        };
        const other = new RunningCluster(value, { shards: 1, replicas: 0, initContainers: [waitForAddress] });
        await other.createNamespace();
        try {
          const run = async (_, before) => {
            const [staying, absent] = [events.primaryOf(before, 0), events.primaryOf(before, 1)];
            const statefulSet = (replicas: number) =>
              cluster.kubectl(['scale', 'statefulset', `${name}-1`, `--replicas=${replicas}`]);
            await (
              await events.signaller(cluster, absent)
            )('STOP');
            await statefulSet(0);
            await cluster.kubectl(['delete', 'pod', absent.pod, '--grace-period=1']);
            await other.apply();
            // Valkey starts to invite the address after its node timeout.
            await sleep(25_000);
            await eventually(() => giveAddress(`AWAITS_ADDRESS=${value}`, absent.ip));
            await other.settled(60);
            await sleep(15_000);
            await other.checkSettled();
            expect(await cluster.members(staying.ip)).toHaveLength(2);
            await statefulSet(1);
          };
          await trial.undergo({ title: 'a reused address', keeps: 'acknowledged', run });
        } finally {
          await other.remove();
        }
      },
    );
  },
  ['OPSYNTH_TEST_SOAK'],
);
