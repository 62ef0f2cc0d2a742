import { Testing } from 'cdk8s';
import * as ours from '../../lib';
import { readSynthesizedPlans } from '../../lib/output/synthesized-folder';
import { captureWarnings, configMap, crdOf, errorsOf, findingsOf, job, newChart, planOf } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

const warnings = captureWarnings();

// As a construct library brings it: opsynth loaded anew, with the peers shared.
let theirs: typeof ours;
const peers = { cdk8s: jest.requireActual('cdk8s'), constructs: jest.requireActual('constructs') };
jest.isolateModules(() => {
  for (const [name, module] of Object.entries(peers)) jest.doMock(name, () => module);
  theirs = jest.requireActual('../../lib');
});

const auth = { secretName: 'password' };

function plansOf(library: typeof ours) {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  const operator = new library.ValkeyOperator(chart, 'operator');
  new library.ValkeyCluster(chart, 'cache', { operator, shards: 3, auth, backup: { size: '1Gi' } });
  new library.Manifest(chart, 'data', configMap('data'), { keep: true });
  const tasks = { tidy: { kind: 'apply', resources: [job('tidy')] } } as const;
  new library.OperatorBundle(chart, 'chores', { tasks, plans: { tidy: planOf('tidy') } });
  app.synth();
  return readSynthesizedPlans(outdir);
}

test('its constructs keep their plans, their health and their keep marks', () => {
  expect(theirs.Manifest).not.toBe(ours.Manifest);
  const plans = plansOf(theirs);
  expect(Object.keys(plans.bundles.get('shop/cache').plans)).toContain('backup');
  expect(plans.health.map(({ kind }) => kind)).toEqual(['ValkeyCluster']);
  expect(plans.objects.get('/ConfigMap/shop/data').keep).toBe(true);
  expect(plans).toEqual(plansOf(ours));
});

test('their findings join the one report, and either copy can suppress them', () => {
  const { app, chart } = newChart();
  ours.suppressFindings(new theirs.ValkeyCluster(chart, 'lone', { shards: 1, auth }), 'valkey-single-copy');
  app.synthObjects();
  expect(warnings).toEqual([]);
  new theirs.ValkeyCluster(chart, 'cache', { shards: 0, auth, volumes: [{ name: 'A', emptyDir: {} }] });
  expect(findingsOf(() => app.synthObjects()).map(({ prop }) => prop)).toEqual(['shards', 'volumes[0].name']);
});

test("under cdk8s's App, one compiler serves both copies", () => {
  const chart = Testing.chart();
  for (const [id, library] of Object.entries({ theirs, ours }))
    new library.ValkeyCluster(chart, id, { shards: 0, auth });
  expect(findingsOf(() => Testing.synth(chart)).map(({ construct }) => construct)).toEqual([
    'test/theirs',
    'test/ours',
  ]);
});

test('constructs and fields of one copy are props of the other', () => {
  const { app, chart } = newChart();
  const operator = new theirs.RedisOperator(chart, 'redis');
  const replication = new theirs.RedisReplication(chart, 'queue', { operator, auth });
  new ours.RedisSentinel(chart, 'watch', { operator, auth, replication });
  new ours.ValkeyCluster(chart, 'cache', { operator: new theirs.ValkeyOperator(chart, 'valkey'), shards: 3, auth });
  const bundle = new theirs.OperatorBundle(chart, 'larder', { image: 'a:1', version: '1.0.0', crds: [crdOf('Jar')] });
  ours.exportKudoPackage(bundle, { directory: 'kudo' });
  expect(errorsOf(app)).toEqual([]);
});

test('a clash between the two copies is seen', () => {
  const { app, chart } = newChart();
  new theirs.ValkeyOperator(chart, 'one', { install: 'without-crds' });
  new ours.ValkeyOperator(chart, 'two');
  app.synthObjects();
  expect(warnings).toEqual([expect.stringContaining('[valkey-operator-clash]')]);
  const props = { operator: ours.RedisOperator.installed(), auth, name: 'db' };
  new theirs.Redis(chart, 'single', props);
  new ours.RedisReplication(chart, 'group', props);
  expect(errorsOf(app)).toEqual([expect.stringContaining('shop/group: name: the operator would also make')]);
});

test('declarations of a later format are refused, not passed over', () => {
  const { app, chart } = newChart();
  new theirs.Manifest(chart, 'data', configMap('data'))[Symbol.for('opsynth.declarations')].format = 2;
  expect(errorsOf(app)).toEqual([expect.stringContaining('shop/data: it comes from a later release')]);
});
