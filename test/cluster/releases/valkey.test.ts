import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Chart } from 'cdk8s';
import { Valkey, ValkeyCluster } from 'opsynth';
import { describeOnCluster, get, kubectl, testKubeconfig } from '../../support/kubectl';
import { configMap, testApp } from '../plan-support';
import { withManualsRights } from './rights';
import { add, configMapsOf, deploy, historyOf, type TestApp } from './support';

const image = 'valkey/valkey:9.1.0';
const common = { auth: 'none', image, exporter: false } as const;
const allRoles = ['opsynth-state', 'opsynth-objects', 'opsynth-pods'];

const stores = {
  Valkey: (chart: Chart, props: object) => new Valkey(chart, 'cache', { ...common, replicas: 1, ...props }),
  ValkeyCluster: (chart: Chart, props: object) =>
    new ValkeyCluster(chart, 'cache', { ...common, shards: 1, replicas: 1, ...props }),
};

function shellIn(app: TestApp, pod: string, script: string) {
  const args = ['--kubeconfig', testKubeconfig(), 'exec', '-n', app.namespace, pod, '-c', 'server', '--', 'sh', '-c'];
  return promisify(execFile)('kubectl', [...args, script]).then(({ stdout }) => stdout);
}

/** Writes through the Service until `work` has ended, and gives the keys that were acknowledged. */
async function writeDuring(app: TestApp, pod: string, work: Promise<unknown>) {
  const keys: string[] = [];
  const ended = work.then(() => true);
  for (let count = 0, isOver = false; !isOver; count++) {
    const answer = await shellIn(app, pod, `valkey-cli -c -t 2 -h cache set key-${count} ${count}`).catch(() => '');
    if (answer === 'OK\n') keys.push(`key-${count}`);
    isOver = await Promise.race([ended, sleep(1000, false)]);
  }
  return keys;
}

const serversOf = (app: TestApp) => get('pods', '-n', app.namespace, '-l', 'app.kubernetes.io/component=server').items;

describeOnCluster("the runner and Valkey, with only the manual's rights", () => {
  test.concurrent.each(Object.keys(stores))('%s goes back from a bad image and loses no key', async (name) => {
    const app = testApp('bad-image');
    const kubeconfig = withManualsRights(app, allRoles);
    app.synth((chart) => stores[name](chart, {}));
    await app.opsynth(deploy, 0, kubeconfig);
    const pod = serversOf(app)[0].metadata.name;
    await shellIn(app, pod, 'valkey-cli -c -h cache set early yes');

    app.synth((chart) => stores[name](chart, { image: `${image}-no-such-tag` }));
    const run = app.opsynth([...deploy, '--rollback-on-failure'], 1, kubeconfig);
    const keys = ['early', ...(await writeDuring(app, pod, run))];
    expect(await run).toMatch(/could not get an image.*\n.*the app is back at revision 1/);
    const states = serversOf(app).flatMap(({ spec, status }) => [
      spec.containers[0].image,
      status.conditions.find(({ type }) => type === 'Ready').status,
    ]);
    expect(new Set(states)).toEqual(new Set([image, 'True']));
    expect(keys.length).toBeGreaterThan(5);
    const script = `for key in ${keys.join(' ')}; do valkey-cli -c -h cache exists $key; done`;
    expect(await shellIn(app, pod, script)).toBe('1\n'.repeat(keys.length));
    expect((await historyOf(app)).map(({ outcome }) => outcome)).toEqual(['deployed', 'failed', 'deployed']);
  });
});

describeOnCluster(
  'pruning Valkey',
  () => {
    test('takes a shard once it is drained, and a whole store but for its claims, which a rollback finds again', async () => {
      const app = testApp('shards');
      const kubeconfig = withManualsRights(app, allRoles);
      const opsynth = (args: string[]) => app.opsynth(args, 0, kubeconfig);
      const define = (shards: number) =>
        app.synth((chart) => {
          add(chart, [configMap('other')]);
          if (shards > 0) stores.ValkeyCluster(chart, { shards, replicas: 0, persistence: { size: '1Gi' } });
        });
      // These keys fall in three different shards.
      const read = () => shellIn(app, 'cache-0-0', 'for key in a b c; do valkey-cli -c get $key; done');
      define(3);
      await opsynth(deploy);
      await shellIn(app, 'cache-0-0', 'for key in a b c; do valkey-cli -c set $key $key; done');
      define(2);
      expect(await opsynth([...deploy, '--prune'])).toContain('cache-2: once it is drained');
      expect(app.names('statefulsets')).toHaveLength(2);
      expect(await read()).toBe('a\nb\nc\n');

      define(0);
      await opsynth([...deploy, '--prune']);
      expect([...configMapsOf(app), ...app.names('pods,statefulsets,services,pdb')]).toEqual(['other']);
      expect(app.names('pvc')).toHaveLength(3);
      await opsynth(['rollback', '--yes']);
      expect(await read()).toBe('a\nb\nc\n');
      kubectl(['delete', 'services,statefulsets', '--all', '-n', app.namespace]);
    }, 900_000);
  },
  ['OPSYNTH_TEST_SOAK'],
);
