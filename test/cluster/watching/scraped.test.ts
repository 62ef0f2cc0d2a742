import { describeOnCluster, eventually } from '../../support/kubectl';
import { name, ownPods, type Pod } from '../running-store';
import { signaller } from '../valkey-cluster/events';
import { RunningCluster } from '../valkey-cluster/running-cluster';
import { awkwardPassword, secret, secure } from '../valkey-cluster/secured';
import { isServer, RunningValkey } from '../valkey/running-valkey';
import { WatchedStore } from './watched-store';

// The exporter is the real one, in the pods. test/valkey/server/watching.test.ts has the alerts' times, and those on backups.

jest.setTimeout(600_000);

type Watched = WatchedStore<RunningValkey | RunningCluster>;

const config = { maxmemory: '100mb' };
const settings = ['OPSYNTH_TEST_PROMETHEUS'];

async function withRole({ store }: Watched, role: 'master' | 'slave') {
  const servers = (await store.pods()).filter((pod) => store instanceof RunningCluster || isServer(pod));
  const roles = await Promise.all(servers.map(({ ip }) => store.info(ip, 'role')));
  return servers.filter((_, index) => roles[index] === role);
}

/** A write, a hit, a miss and an error at each primary. In a cluster, only one of them has the key's slot. */
async function use(watched: Watched) {
  for (const { ip } of await withRole(watched, 'master')) {
    for (const [command, ...args] of ['SET a a', 'GET a', 'GET {a}b', 'LPOP a'].map((line) => line.split(' '))) {
      await watched.store.call(ip, command, ...args).catch((error) => expect(error.message).toMatch(/MOVED|WRONGTYPE/));
    }
  }
}

function testDashboard(watched: Watched, figures: Record<string, number[]>, empty: string[] = []) {
  test('the dashboard has a number for each query', () =>
    eventually(async () => {
      await use(watched);
      const values = await watched.dashboard();
      const lacking = Object.keys(values).filter(
        (key) => values[key].length === 0 || !values[key].every(Number.isFinite),
      );
      expect(lacking).toEqual(empty);
      expect(values).toMatchObject({ ...figures, Keys: [1], 'Memory: maxmemory': [100 * 2 ** 20] });
    }));
}

function testMemory(watched: Watched, servers: number) {
  test('a full server raises an alert, unless it evicts any key', async () => {
    const [{ name: pod, ip }] = await withRole(watched, 'master');
    const set = (...args: (string | number)[]) => watched.store.call(ip, 'CONFIG', 'SET', ...args);
    await set('maxmemory', Math.round(Number(await watched.store.info(ip, 'used_memory')) * 0.9));
    await watched.fires(`ValkeyMemoryHigh ${pod}`);
    await set('maxmemory-policy', 'allkeys-lru');
    await watched.isQuiet(servers);
    await set('maxmemory', config.maxmemory, 'maxmemory-policy', 'noeviction');
  });
}

function testReplica(watched: Watched, servers: number) {
  test('a replica that cannot log in to its primary raises alerts', async () => {
    const [{ name: pod, ip }] = await withRole(watched, 'slave');
    await watched.store.call(ip, 'CONFIG', 'SET', 'primaryauth', 'wrong');
    await watched.store.call(ip, 'CLIENT', 'KILL', 'TYPE', 'primary');
    await watched.fires(`ValkeyReplicaUnlinked ${pod}`, 'ValkeyReplicasMissing');
    await watched.store.call(ip, 'CONFIG', 'SET', 'primaryauth', watched.store.login.password);
    await watched.isQuiet(servers);
  });
}

async function whileFrozen({ store }: Watched, { name: pod, ip }: Pod, check: () => Promise<unknown>) {
  const signal = await signaller(store as RunningCluster, { pod, ip });
  await signal('STOP');
  await check().finally(() => signal('CONT'));
}

/** A pod that is missing or has no node is no target, so not even `up` tells of it. */
async function removePods({ store }: Watched, selector: string) {
  await store.kubectl(['scale', 'statefulset', selector, '--replicas=0']);
  // A primary would stay for its whole grace period, to wait for a replica.
  await store.kubectl(['delete', 'pod', selector, '--force', '--grace-period=0']);
}

function watch<Store extends RunningValkey | RunningCluster>(store: Store, servers: number, isSecured: boolean) {
  const watched = new WatchedStore(store);
  beforeAll(async () => {
    await store.createNamespace();
    if (isSecured) {
      const { renewed } = await secure(store);
      Object.assign(store.login.tls, { cert: renewed['tls.crt'], key: renewed['tls.key'] });
    }
    await watched.start();
  });
  afterAll(() => watched.stop());
  test('each server is scraped once, and no alert fires', () => watched.isQuiet(servers));
  return watched;
}

describeOnCluster(
  'under Prometheus, one server with no password',
  () => {
    const watched = watch(new RunningValkey(`watched-alone-${process.pid}`, { replicas: 0, config }), 1, false);
    testDashboard(watched, { 'Servers up': [1], Primaries: [1], Replicas: [0] }, ['Lag of the slowest replica']);

    test('raises alerts while it does not answer', async () => {
      const [server] = await withRole(watched, 'master');
      await whileFrozen(watched, server, () => watched.fires(`ValkeyNodeDown ${server.name}`, 'ValkeyNoPrimary'));
      await watched.isQuiet(1);
    });
  },
  settings,
);

describeOnCluster(
  'under Prometheus, a Valkey with a password and TLS',
  () => {
    const store = new RunningValkey(`watched-valkey-${process.pid}`, { config });
    const watched = watch(store, 2, true);
    testDashboard(watched, { 'Servers up': [2], Primaries: [1], Replicas: [1] });
    testMemory(watched, 2);
    testReplica(watched, 2);

    test('is still scraped once its password has been replaced', async () => {
      const [old, next] = [store.login.password, awkwardPassword()];
      const servers = (await store.pods()).filter(isServer);
      const accepts = (password: string) =>
        Promise.all(servers.map(({ ip }) => store.call(ip, 'AUTH', password).catch(() => 'no')));
      const change = async (stringData: Record<string, string>) => {
        await store.kubectl(['replace', '-f', '-'], secret('logins', { reader: 'reader', ...stringData }));
        // The kubelet then renews the files at once.
        await store.kubectl(['annotate', 'pods', ownPods, '--overwrite', `changed=${Date.now()}`]);
      };
      await change({ password: next, 'password.spare': old });
      await eventually(async () => expect(await accepts(next)).toEqual(['OK', 'OK']), 180);
      store.login.password = next;
      await change({ password: next });
      await eventually(async () => expect(await accepts(old)).toEqual(['no', 'no']), 180);
      const since = Date.now() / 1000;
      const scraped = `redis_up == 1 and timestamp(redis_up) > ${since}`;
      await eventually(async () => expect(await watched.prometheus.query(scraped)).toHaveLength(2));
      await watched.isQuiet(2);
    });

    test('raises an alert when no server is left', async () => {
      await removePods(watched, `${ownPods},app.kubernetes.io/component=server`);
      await watched.fires('ValkeyNoPrimary');
    });
  },
  settings,
);

describeOnCluster(
  'under Prometheus, a cluster with a password and client certificates',
  () => {
    const props = { shards: 2, config: { ...config, 'tls-auth-clients': 'yes' } };
    const store = new RunningCluster(`watched-cluster-${process.pid}`, props);
    const watched = watch(store, 4, true);
    testDashboard(watched, { 'Servers up': [4], Primaries: [2], 'Slots served': [16384] });
    testMemory(watched, 4);
    testReplica(watched, 4);

    test('raises alerts while it lacks a shard', async () => {
      await watched.loadRules({ shards: 3 });
      await watched.fires('ValkeyScalingStuck', 'ValkeyReplicasMissing');
      await watched.loadRules();
      await watched.isQuiet(4);
    });

    test('raises alerts while a primary does not answer, and two shards cannot elect another', async () => {
      const [primary] = await withRole(watched, 'master');
      const expected = expect.arrayContaining([`ValkeyNodeDown ${primary.name}`, 'ValkeySlotsUnserved']);
      const check = async () => expect(await watched.prometheus.firing()).toEqual(expected);
      await whileFrozen(watched, primary, () => eventually(check));
      await watched.isQuiet(4);
    });

    test('raises an alert when the pod of a replica is missing', async () => {
      await store.kubectl(['scale', 'statefulset', `${name}-0`, '--replicas=1']);
      await eventually(async () => expect(await watched.prometheus.query('up')).toHaveLength(3), 180);
      await watched.fires('ValkeyReplicasMissing');
    });

    test('raises an alert when no server is left', async () => {
      await removePods(watched, ownPods);
      await eventually(async () => expect(await watched.prometheus.query('up')).toEqual([]), 180);
      await watched.fires('ValkeySlotsUnserved');
    });
  },
  settings,
);
