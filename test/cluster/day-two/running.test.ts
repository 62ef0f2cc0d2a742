import { setTimeout as sleep } from 'node:timers/promises';
import { describeOnCluster, eventually } from '../../support/kubectl';
import { describeWith } from '../../support/settings';
import { type Login, ownPods, RunningStore } from '../running-store';
import { awkwardPassword, secret } from '../valkey-cluster/secured';
import { GrowingClass } from './growing-class';
import { keptStore, type Kind } from './kept-store';

// One store goes through all the changes that restart no pod, in this order.

function changes(kind: Kind) {
  const kept = keptStore(kind, 'running');
  const { app, store, deploy, command, status, servers, unnoticed, underWrites } = kept;
  const volumes = new GrowingClass(store);
  const count = kind === 'Valkey' ? 2 : 4;
  const each = <T>(value: T) => Array(count).fill(value);
  const sized = (size: string) => ({ persistence: { size, storageClassName: volumes.name } });
  const sizes = async () => (await volumes.claims()).map(({ wanted, size }) => `${wanted} ${size}`);
  let old = { password: awkwardPassword(), reader: awkwardPassword() };
  const setting = async (key: string) =>
    Promise.all((await servers()).map(async ({ ip }) => (await store.call(ip, 'CONFIG', 'GET', key)).split(',')[1]));

  beforeAll(async () => {
    await store.createNamespace();
    await Promise.all([volumes.create(count), store.applyObjects([secret('logins', old)])]);
    store.login = { password: old.password };
    const users = [{ name: 'reader', passwordSecret: { name: 'logins' }, permissions: '+@read +@connection ~*' }];
    const backup = { size: '1Gi' };
    await kept.form({ auth: { secretName: 'logins' }, users, backup, config: { hz: 15 }, ...sized('1Gi') });
  });
  afterAll(() => store.remove().finally(() => volumes.remove()));

  test('volumes grow, and settings change in the same deploy', async () => {
    await volumes.allowExpansion();
    await unnoticed(async () => {
      const config = { 'maxmemory-policy': 'volatile-lru' };
      expect(await volumes.resizing(deploy({ ...sized('2Gi'), config }))).toContain('its claims have 2Gi');
      expect(await sizes()).toEqual(each('2Gi 2Gi'));
      expect(await setting('maxmemory-policy')).toEqual(each('volatile-lru'));
      expect(await setting('hz')).toEqual(each('10'));
    });
  });

  describeWith(['OPSYNTH_TEST_SOAK'], 'and then', () => {
    test('a class that cannot expand and a lower size are refused before anything changes', async () => {
      const versions = () => store.kubectl(['get', 'sts,cm,pvc', '-o', 'jsonpath={..metadata.resourceVersion}']);
      const before = await versions();
      await volumes.allowExpansion(false);
      const config = { hz: 40 };
      expect(await deploy({ ...sized('3Gi'), config }, 1)).toContain('does not set allowVolumeExpansion');
      expect(await command('grow', '--size=3Gi', '-y')).toEqual({
        code: 1,
        output: expect.stringContaining('nothing was changed'),
      });
      await volumes.allowExpansion();
      expect(await deploy({ ...sized('1Gi'), config }, 1)).toContain('cannot lower persistence.size');
      expect(await deploy(sized('3Gi'), 0, ['--dry-run'])).toContain('its claims change');
      expect(await versions()).toEqual(before);
    });

    test('the command grows them for another tool, and a rollback leaves them as they are', async () => {
      await unnoticed(async () => {
        const managers = () =>
          store.kubectl(['get', 'sts', '-o', 'jsonpath={..managedFields[?(@.operation=="Apply")].fieldsV1}']);
        const before = await managers();
        expect(await volumes.resizing(command('grow', '--size=3Gi', '-y'))).toMatchObject({ code: 0 });
        expect(await managers()).toEqual(before);
        expect(await deploy(sized('3Gi'))).not.toContain('its claims');
        expect(await app.opsynth(['rollback', '--to', '2', '--yes'])).toContain('its claims stay as they are');
        expect(await sizes()).toEqual(each('3Gi 3Gi'));
        await deploy();
      });
    });

    test('a value that the server refuses fails the deploy, stops no pod from starting, and can be reverted', async () => {
      const config = { 'locale-collate': 'nowhere', hz: 30 };
      const failed = await underWrites(async () => {
        expect(await deploy({ config }, 1)).toContain('refuse locale-collate nowhere: Invalid locale name');
        const { members, problems } = await status();
        expect(problems).toEqual([expect.stringContaining('locale-collate nowhere')]);
        await store.kubectl(['delete', 'pod', members.find(({ role }) => role === 'replica').pod]);
        await store.settled();
        expect(await setting('hz')).toEqual(each('30'));
        await deploy();
        expect(await setting('hz')).toEqual(each('10'));
      });
      expect(failed).toBe(0);
    });

    // Sentinel has another way for each kind. The handover shows that the pods can still log in to each other.
    describe.each([
      ['with a line break', awkwardPassword],
      ['without one', () => awkwardPassword().replace('\n', '')],
    ])('for passwords %s,', (_, newPassword) => {
      test('those of all users rotate', async () => {
        const next = { password: newPassword(), reader: newPassword() };
        const loginsOf = ({ password, reader }): Login[] => [{ password }, { username: 'reader', password: reader }];
        const answers = async (passwords: typeof old) => {
          const addresses = [...(await servers()).map(({ ip }) => ip), await serviceAddress];
          const calls = loginsOf(passwords).flatMap((login) =>
            addresses.map((ip) =>
              Object.assign(new RunningStore(store.namespace), { login }).call(ip, 'PING').catch(String),
            ),
          );
          return new Set(await Promise.all(calls));
        };
        const serviceAddress = store.kubectl(['get', 'service', 'cache', '-o', 'jsonpath={.spec.clusterIP}']);

        /** New connections must work throughout, and not only those that are open. */
        async function step(main: typeof old, spare: typeof old | undefined, ofClients: typeof old) {
          store.login = { password: ofClients.password };
          const spares = spare && { 'password.spare': spare.password, 'reader.spare': spare.reader };
          await unnoticed(async () => {
            await store.kubectl(['replace', '-f', '-'], secret('logins', { ...main, ...spares }));
            const inForce = kept.awaitSecrets().then(() => true);
            do expect(await answers(ofClients)).toEqual(new Set(['PONG']));
            while (!(await Promise.race([inForce, sleep(1000, false)])));
          });
        }

        await step(old, next, old);
        await step(next, old, next);
        expect(await answers(old)).toEqual(new Set(['PONG']));
        await step(next, undefined, next);
        for (const answer of await answers(old)) expect(answer).toMatch(/WRONGPASS|NOAUTH/);
        const logs = await store.kubectl(['logs', ownPods, '--tail=-1']);
        for (const password of Object.values({ ...next, first: old.password }))
          expect(logs).not.toContain(password.slice(0, 24));
        old = next;
      });

      test('a plan hands a primary over', async () => {
        const { pod } = (await status()).members.find(({ role }) => role === 'primary');
        const before = await store.pods();
        const failed = await underWrites(async () => {
          const parameters = kind === 'Valkey' ? [] : ['--param', `primary=${pod}`];
          expect(await app.plan(['run', 'hand-over', '--yes', ...parameters])).toContain(`${pod} has handed over`);
        });
        expect(failed).toBeLessThanOrEqual(2);
        expect((await status()).members).toContainEqual(expect.objectContaining({ pod, role: 'replica' }));
        expect(await store.pods()).toEqual(before);
      });
    });

    test('a backup shows in the list and in the status', async () => {
      expect((await status()).backup).toEqual({});
      await unnoticed(() => app.plan(['run', 'backup', '--yes']));
      expect(await app.plan(['run', 'list-backups', '--yes'])).toMatch(/\d{8}T\d{6}Z +\d+ keys? +\d shards? +manual/);
      const { output } = await eventually(async () => {
        const result = await command('status');
        expect(result.code).toBe(0);
        return result;
      }, 30);
      console.info(output);
      const slots = kind === 'Valkey' ? '' : ' +8192';
      expect(output).toMatch(new RegExp(`^cache-\\S+ +primary +node1 +9\\.\\S+ +[\\d.]+Mi +\\d+ +-${slots}$`, 'm'));
      expect(output).toMatch(/^cache-\S+ +replica +node1 +9\.\S+ +[\d.]+Mi +\d+ +[\d.]+(B|Ki)\b/m);
      expect(output).toMatch(/^Last backup: \d+ s ago/m);
    });
  });
}

describeOnCluster('Day two of a running ValkeyCluster:', () => changes('ValkeyCluster'));
describeOnCluster('Day two of a running Valkey:', () => changes('Valkey'), ['OPSYNTH_TEST_SOAK']);
