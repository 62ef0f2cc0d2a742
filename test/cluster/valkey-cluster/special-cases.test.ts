import { describeOnCluster, eventually } from '../../support/kubectl';
import * as events from './events';
import { name, ownPods, RunningCluster } from './running-cluster';
import { awkwardPassword, renewedName, secret, secure } from './secured';
import { testCluster } from './test-cluster';

const persistence = { size: '1Gi' };

describeOnCluster(
  'ValkeyCluster without an operator, in special cases',
  () => {
    beforeAll(() => void jest.spyOn(console, 'warn').mockImplementation());

    testCluster('secured: rolls with a password and TLS, and takes new ones', {}, async (trial, cluster) => {
      const { passwords, renewed } = await secure(cluster);
      await trial.form();
      expect(await trial.undergo(events.rollingRestart)).toMatchObject({ lost: 0 });

      const as = async (login, command: string, ...args: string[]) => {
        const other = new RunningCluster(cluster.namespace);
        other.login = login;
        return Promise.all((await cluster.pods()).map(({ ip }) => other.call(ip, command, ...args).catch(String)));
      };
      const everyPod = (pattern: RegExp) => Array(6).fill(expect.stringMatching(pattern));
      const { tls } = cluster.login;
      const reader = { tls, username: 'reader', password: passwords.reader };
      expect(await as({ tls }, 'PING')).toEqual(everyPod(/NOAUTH/));
      expect(await as({ password: passwords.password }, 'PING')).toEqual(everyPod(/closed/));
      expect(await as(reader, 'ACL', 'WHOAMI')).toEqual(everyPod(/^reader$/));
      expect(await as(reader, 'FLUSHALL')).toEqual(everyPod(/NOPERM/));

      const password = awkwardPassword();
      await cluster.applyObjects([secret('logins', { ...passwords, password }), secret('certificate', renewed)]);
      const renewedLogin = { tls: { ...tls, servername: renewedName }, password };
      await eventually(async () => expect(await as(renewedLogin, 'PING')).toEqual(everyPod(/^PONG$/)), 180);
      const logs = await cluster.kubectl(['logs', ownPods, '--tail=-1']);
      const commands = await cluster.kubectl(['exec', `${name}-0-0`, '--', 'sh', '-c', 'cat /proc/[0-9]*/cmdline; :']);
      expect(logs).toContain('the new password works');
      expect(commands).toContain('valkey-server');
      for (const each of [password, ...Object.values(passwords)])
        expect(logs + commands).not.toContain(each.slice(0, 24));

      cluster.login = { tls, password };
      expect(await trial.undergo(events.rollingRestart)).toMatchObject({ lost: 0 });
      expect(await as({ tls, password: passwords.password }, 'PING')).toEqual(everyPod(/WRONGPASS|NOAUTH/));
    });

    testCluster('one shard: rolls, and heals without a majority', { shards: 1 }, async (trial) => {
      await trial.form();
      for (const event of [events.rollingRestart, events.primaryBackAtOnce, events.primaryReplaced]) {
        await trial.undergo(event);
      }
    });

    testCluster(
      'snapshots: a primary back with an old one does not empty its replica',
      { shards: 1, persistence, config: { appendonly: false } },
      async (trial, cluster) => {
        await cluster.apply();
        for (const { ip } of await cluster.settled()) await cluster.call(ip, 'SAVE');
        await trial.form();
        await trial.undergo(events.primaryBackAtOnce);
      },
    );

    testCluster(
      'no replicas: keeps its keys on volumes, or by moving them',
      { shards: 2, replicas: 0, persistence },
      async (trial, cluster) => {
        await trial.form();
        await trial.undergo({ ...events.rollingRestart, mayFail: 1 });
        for (const appendonly of [false, true]) {
          cluster.props = { ...cluster.props, config: { appendonly } };
          await trial.undergo({ ...events.configChange, mayFail: 1 });
        }
        const run = async () => void (await cluster.kubectl(['delete', 'pod', `${name}-1-0`]));
        await trial.undergo({ title: 'one pod deleted', keeps: 'acknowledged', mayFail: 0.005, run });
      },
    );

    testCluster(
      'old claims: a shard and a replica come back to claims that were kept',
      { shards: 2, persistence },
      async (trial, cluster) => {
        await trial.form();
        const prune = ['--prune', ownPods, '--prune-allowlist=apps/v1/StatefulSet'];
        for (const size of [
          { shards: 1, replicas: 0 },
          { shards: 2, replicas: 1 },
        ]) {
          await trial.undergo({ title: 'scaling', keeps: 'acknowledged', run: () => cluster.apply(size, prune) });
        }
      },
    );

    testCluster(
      'last replica: goes in the same apply as a config change',
      { shards: 1, persistence },
      async (trial, cluster) => {
        await trial.form();
        await trial.undergo(events.rollingRestart);
        const run = () => cluster.apply({ replicas: 0, config: { 'tcp-backlog': 1234 } });
        await trial.undergo({ title: 'scaling', keeps: 'acknowledged', run });
      },
    );

    for (const volumes of [persistence, false]) {
      testCluster(
        `overlaps ${Boolean(volumes)}: loses nothing when all members of a shard stop together`,
        { shards: 2, persistence: volumes },
        async (trial) => {
          await trial.form();
          for (const event of [events.overlappingRolls, events.allPodsDeleted, events.primaryReplaced]) {
            await trial.undergo(event);
          }
        },
      );

      testCluster(
        `forced ${Boolean(volumes)}: heals when pods are deleted by force`,
        { shards: 2, persistence: volumes },
        async (trial, cluster) => {
          await trial.form();
          const force = (pods: string) => async () => void (await cluster.kubectl(['delete', 'pods', pods, '--force']));
          await trial.undergo({ title: 'a primary', keeps: 'replicated', run: force(`${name}-0-0`) });
          await trial.undergo({ title: 'all pods', keeps: volumes ? 'replicated' : 'nothing', run: force(ownPods) });
        },
      );
    }

    testCluster(
      'shard lost: serves again, and the other shard keeps its keys',
      { shards: 2 },
      async (trial, cluster) => {
        await trial.form();
        const keysOfOther = async () => {
          const { ip = '' } = (await cluster.pods()).find((pod) => pod.name === `${name}-1-0`) ?? {};
          return Number(await cluster.call(ip, 'DBSIZE'));
        };
        const before = await keysOfOther();
        await trial.undergo({
          ...events.shardLost,
          async run(...args) {
            await events.shardLost.run(...args);
            expect(await keysOfOther()).toBeGreaterThanOrEqual(before);
          },
        });
      },
    );
  },
  ['OPSYNTH_TEST_SOAK'],
);
