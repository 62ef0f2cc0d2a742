import { describeOnCluster, eventually } from '../../support/kubectl';
import { name, ownPods } from '../running-store';
import { badChanges } from '../valkey-cluster/mistakes';
import { awkwardPassword, certificatesFor, secret } from '../valkey-cluster/secured';
import { keptStore, type Kind } from './kept-store';

// One store starts with no password, volume or TLS, and gets them in this order.

function additions(kind: Kind) {
  const kept = keptStore(kind, 'adding');
  const { store, deploy, servers, underWrites } = kept;
  const askAll = async (command: string, ...args: string[]) =>
    new Set(await Promise.all((await servers()).map(({ ip }) => store.call(ip, command, ...args).catch(String))));

  beforeAll(async () => {
    await store.createNamespace();
    await kept.form({ config: { hz: 15 } });
  });
  afterAll(() => store.remove());

  test('a password, in two rollouts', async () => {
    const [auth, password] = [{ secretName: 'logins' }, awkwardPassword()];
    await store.applyObjects([secret('logins', { password })]);
    expect(await deploy({ auth }, 1)).toContain('deploy with auth and passwordOptional first');
    await underWrites(() => deploy({ auth, passwordOptional: true }));
    store.login = { username: 'default', password };
    await underWrites(() => deploy({ passwordOptional: false }));
    store.login = {};
    const answers = [...(await askAll('PING'))];
    store.login = { password };
    expect(answers).toEqual([expect.stringContaining('NOAUTH')]);
  });

  test('volumes that never come, and a revert', async () => {
    await underWrites(async () => {
      const persistence = { size: '1Gi', storageClassName: 'absent' };
      expect(await deploy({ persistence }, 1, ['--timeout', '30'])).toContain('not finished in 30 s');
      await deploy();
    });
    await store.kubectl(['delete', 'pvc', ownPods]);
  });

  test('volumes', async () => {
    await underWrites(() => deploy({ persistence: { size: '1Gi' } }));
    expect(await askAll('CONFIG', 'GET', 'appendonly')).toEqual(new Set(['appendonly,yes']));
    expect(await deploy({ persistence: false }, 1)).toContain('cannot turn persistence off');
    // Only the volumes can bring the keys through this.
    await underWrites(async () => {
      await store.kubectl(['delete', 'pod', ...(await servers()).map((pod) => pod.name)]);
      await store.settled();
    });
  });

  test('an undo of a bad rollout keeps the live settings, and the revert takes them back', async () => {
    await underWrites(async () => {
      const good = store.props;
      kept.define({ config: { ...badChanges.setting.config, 'locale-collate': 'nowhere', hz: 30 } });
      store.props = good;
      const run = kept.app.start(['run', 'deploy', '--yes']);
      await eventually(async () => expect((await servers()).some(({ restarts }) => restarts > 0)).toBe(true), 120);
      run.kill('SIGINT');
      await run.ended;
      await store.kubectl(['rollout', 'undo', 'statefulset', `${ownPods},app.kubernetes.io/component=server`]);
      await store.settled();
      await eventually(async () => expect(await askAll('CONFIG', 'GET', 'hz')).toEqual(new Set(['hz,30'])), 120);
      await deploy({}, 0, ['--force-conflicts']);
      expect(await askAll('CONFIG', 'GET', 'hz')).toEqual(new Set(['hz,15']));
    });
  });

  if (kind === 'Valkey') {
    test('TLS, by way of a single server', async () => {
      const { files } = certificatesFor([`${name}.${store.namespace}.svc`]);
      await store.applyObjects([secret('certificate', files)]);
      await underWrites(async () => {
        await deploy({ replicas: 0 }, 0, ['--prune']);
        store.login = { ...store.login, tls: { ca: files['ca.crt'] } };
        // Since the undo, kubectl shares the field of valkey.conf.
        await deploy({ tls: { secretName: 'certificate' } }, 0, ['--force-conflicts']);
        await deploy({ replicas: 1 });
      });
    });
  }
}

describeOnCluster('Adding to a ValkeyCluster:', () => additions('ValkeyCluster'), ['OPSYNTH_TEST_SOAK']);
describeOnCluster('Adding to a Valkey:', () => additions('Valkey'), ['OPSYNTH_TEST_SOAK']);
