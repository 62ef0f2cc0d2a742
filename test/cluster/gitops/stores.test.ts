import { setTimeout as sleep } from 'node:timers/promises';
import { Chart } from 'cdk8s';
import { App, Manifest, Valkey, ValkeyCluster, ValkeyOperator } from '../../../lib';
import { release } from '../../../lib/valkey/operator/release';
import { describeOnCluster, eventually } from '../../support/kubectl';
import { captureWarnings, secretsIn } from '../../support/objects';
import { setting } from '../../support/settings';
import { GrowingClass } from '../day-two/growing-class';
import { valkeyCommand } from '../day-two/kept-store';
import { name, RunningStore } from '../running-store';
import { badChanges } from '../valkey-cluster/mistakes';
import { RunningCluster } from '../valkey-cluster/running-cluster';
import { Trial as ClusterTrial } from '../valkey-cluster/trial';
import { loadImages } from '../valkey-operator/stand-ins';
import { RunningValkey } from '../valkey/running-valkey';
import { Trial as ValkeyTrial } from '../valkey/trial';
import { ArgoCd, argoCdSettings } from './argo-cd';
import { Flux, fluxSettings } from './flux';
import type { Tool } from './tool';

captureWarnings();

const limit = 900_000;
const earlierScripts = `${name}-scripts-0000000000`;

/** One app with all three kinds of store goes through these commits, in this order. */
function lifeOfStores(tool: Tool) {
  const valkey = new RunningValkey(`${tool.name}-valkey`);
  const cluster = new RunningCluster(`${tool.name}-cluster`, { shards: 2 });
  const operated = new RunningStore(`${tool.name}-operator`);
  const stores = [valkey, cluster];
  const [valkeyTrial, clusterTrial] = [new ValkeyTrial(valkey), new ClusterTrial(cluster)];
  const volumes = new Map(stores.map((store) => [store, new GrowingClass(store)]));
  const auth = { secretName: 'login' };
  const backup = { size: '1Gi', schedule: '0 3 1 1 *' };
  let operatedConfig = {};

  const sized = (store, size: string) => ({ persistence: { size, storageClassName: volumes.get(store).name } });
  const chartOf = (app: App, { namespace }: RunningStore) => new Chart(app, namespace, { namespace });
  const change = (props: object) => stores.forEach((store) => Object.assign(store.props, props));
  const servers = async (store: RunningStore) => (await store.pods()).filter((pod) => /^\w+(-\d+)+$/.test(pod.name));
  const inOperated = (...args: string[]) =>
    operated.kubectl([
      'exec',
      'valkey-sessions-0-0-0',
      '-c',
      'server',
      '--',
      'env',
      '-u',
      'VALKEYCLI_AUTH',
      'valkey-cli',
      ...args,
    ]);
  const versions = () =>
    Promise.all(
      [...stores, operated].map((each) =>
        each.kubectl(['get', 'sts,deploy,cronjob,pods', '-o', 'custom-columns=:metadata.uid,:metadata.generation']),
      ),
    );

  function define(app: App) {
    new Valkey(chartOf(app, valkey), name, valkey.props);
    new ValkeyCluster(chartOf(app, cluster), name, cluster.props);
    const chart = chartOf(app, operated);
    const watchNamespaces = [operated.namespace];
    const operator = new ValkeyOperator(chart, 'valkey-operator', { watchNamespaces, userRoles: false });
    const small = { shards: 1, auth: 'none', exporter: false, image: 'valkey/valkey:9.1.0' } as const;
    const users = [{ name: 'reader', passwordSecret: { name: 'login' }, commands: { allow: ['@read'] } }];
    new ValkeyCluster(chart, 'sessions', { ...small, operator, users, config: operatedConfig });
  }

  /** As an earlier release of opsynth would have left them. */
  function defineWithEarlierScripts(app: App) {
    const present = new App();
    define(present);
    const scripts = present
      .synthObjects()
      .find(({ metadata }) => metadata.namespace === cluster.namespace && metadata.name.includes('-scripts-'));
    define(app);
    const metadata = { ...scripts.metadata, name: earlierScripts };
    new Manifest(app.node.findChild(cluster.namespace), 'earlier', { ...scripts, metadata });
  }

  async function deliver() {
    await tool.commit(define);
    await tool.delivered();
  }

  /** Throws if either store loses an acknowledged write. */
  async function underWrites(run: () => Promise<void>) {
    const event = { title: String(expect.getState().currentTestName), keeps: 'acknowledged' as const };
    let ofCluster;
    const ofValkey = await valkeyTrial.undergo({
      ...event,
      run: async () => void (ofCluster = await clusterTrial.undergo({ ...event, run })),
    });
    console.info(event.title, JSON.stringify({ ofValkey, ofCluster }));
    expect(await inOperated('GET', 'kept')).toBe('yes\n');
  }

  async function staysDelivered() {
    const before = await versions();
    await tool.compareAgain();
    await sleep(20_000);
    await tool.checkDelivered();
    expect(await versions()).toEqual(before);
  }

  beforeAll(async () => {
    loadImages(release.image, setting('OPSYNTH_TEST_VALKEY_OPERATOR'));
    await tool.start();
    for (const each of [...stores, operated]) {
      await each.createNamespace();
      await each.applyObjects(secretsIn(each.namespace, { login: { password: 'open-sesame', reader: 'look' } }));
    }
    for (const store of stores) {
      await volumes.get(store).create(store === valkey ? 2 : 4);
      store.login = { password: 'open-sesame' };
      Object.assign(store.props, { auth, backup, networkPolicy: true, ...sized(store, '1Gi') });
    }
  }, limit);

  afterAll(async () => {
    await tool.stop();
    await operated.kubectl(['delete', 'namespace', operated.namespace, '--wait=false']);
    await Promise.all(stores.map((store) => store.remove().finally(() => volumes.get(store).remove())));
  }, limit);

  test(
    'all become healthy and stay so, also once a backup has bound its claim',
    async () => {
      await tool.commit(defineWithEarlierScripts);
      await tool.delivered(600);
      await valkeyTrial.form(async () => {});
      await clusterTrial.form(async () => {});
      expect(await inOperated('SET', 'kept', 'yes')).toBe('OK\n');
      await cluster.kubectl(['create', 'job', 'first', `--from=cronjob/${name}-backup`]);
      await cluster.kubectl(['wait', 'job/first', '--for=condition=Complete', '--timeout=200s']);
      await cluster.kubectl(['delete', 'job/first']);
      expect(await valkey.kubectl(['get', 'pvc', `${name}-backup`])).toContain('Pending');
      await staysDelivered();
    },
    limit,
  );

  test(
    'settings change, with a restart and without, and the earlier scripts stay',
    async () => {
      operatedConfig = { 'maxmemory-policy': 'volatile-lru' };
      change({ config: { ...operatedConfig, 'tcp-backlog': 400 } });
      await underWrites(deliver);
      for (const store of stores) {
        for (const { ip } of await servers(store)) {
          expect(await store.call(ip, 'CONFIG', 'GET', 'tcp-backlog')).toContain('400');
          expect(await store.call(ip, 'CONFIG', 'GET', 'maxmemory-policy')).toContain('volatile-lru');
        }
      }
      await eventually(async () =>
        expect(await inOperated('CONFIG', 'GET', 'maxmemory-policy')).toContain('volatile-lru'),
      );
      await cluster.kubectl(['get', 'configmap', earlierScripts]);
    },
    limit,
  );

  test(
    'a bad commit is reverted in Git',
    async () => {
      await underWrites(async () => {
        const { config } = cluster.props;
        change({ config: { ...config, ...badChanges.setting.config } });
        await tool.commit(define);
        change({ config });
        for (const store of stores) {
          await eventually(async () => expect((await servers(store)).some((pod) => pod.restarts > 0)).toBe(true), 300);
        }
        await expect(tool.checkDelivered()).rejects.toThrow();
        await tool.revert();
        await tool.delivered();
      });
    },
    limit,
  );

  test(
    'a removed shard stays until it has drained, and a Valkey loses its replica',
    async () => {
      await underWrites(async () => {
        cluster.props.shards = 1;
        valkey.props.replicas = 0;
        await tool.commit(define);
        await cluster.settled(400, 1);
        await eventually(async () =>
          expect(await cluster.kubectl(['logs', `${name}-1-0`, `-c=server`])).toContain('drained'),
        );
        await cluster.kubectl(['delete', 'statefulset', `${name}-1`]);
        await tool.delivered();
      });
    },
    limit,
  );

  test(
    'volumes grow by the command and then a commit, and no pod restarts',
    async () => {
      const pods = async () => (await cluster.pods()).map(({ uid, restarts }) => [uid, restarts]);
      const before = await pods();
      await underWrites(async () => {
        await volumes.get(cluster).allowExpansion();
        const grown = await volumes.get(cluster).resizing(valkeyCommand(cluster, 'grow', '--size=2Gi', '--yes'));
        expect(grown).toMatchObject({ code: 0 });
        await tool.compareAgain();
        await eventually(() => expect(tool.checkDelivered()).rejects.toThrow(/Forbidden/));
        Object.assign(cluster.props, sized(cluster, '2Gi'));
        await deliver();
      });
      expect(await pods()).toEqual(before);
      await staysDelivered();
    },
    limit,
  );
}

describeOnCluster('under Argo CD', () => lifeOfStores(new ArgoCd('argocd')), [
  ...argoCdSettings,
  'OPSYNTH_TEST_VALKEY_OPERATOR',
]);

describeOnCluster(
  'under Flux',
  () => {
    const flux = { postBuild: { substitute: { unused: 'value' } } };
    lifeOfStores(new Flux('flux', { flux, flags: ['--feature-gates=CancelHealthCheckOnNewRevision=true'] }));
  },
  [...fluxSettings, 'OPSYNTH_TEST_VALKEY_OPERATOR'],
);
