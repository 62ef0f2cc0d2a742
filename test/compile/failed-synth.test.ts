import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ApiObject, Chart, Testing } from 'cdk8s';
import { exportOlmBundle, Field, Manifest, OperatorBundle, Probes, SquashDebugger, ValkeyCluster } from '../../lib';
import { captureWarnings, configMap, findingsOf, newChart } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

const warnings = captureWarnings();

function run(ending: string, shards: number) {
  const program = `
    const { App, ValkeyCluster } = require('./lib');
    const app = new App({ outdir: ${JSON.stringify(join(temporaryFolder(), 'dist'))} });
    new ValkeyCluster(new (require('cdk8s').Chart)(app, 'shop'), 'cache', { shards: ${shards}, replicas: 1, auth: 'none' });
    ${ending}`;
  return spawnSync(process.execPath, ['--require', 'tsx/cjs', '-e', program], {
    cwd: join(__dirname, '../..'),
    encoding: 'utf8',
  });
}

test('a failed synth that nothing catches prints the report alone', () => {
  expect(run('app.synth();', 0)).toMatchObject({
    status: 1,
    stderr:
      'opsynth found 1 error and wrote nothing:\n  shop/cache: shards is 0; use a whole number from 1 to 16384 [invalid-prop]\nTo look up a [rule], run: npx opsynth explain RULE\n',
  });
});

test('one that is caught leaves later errors to Node', () => {
  const { stdout, stderr } = run(
    "try { app.synth(); } catch ({ name }) { console.log(name); } throw new Error('other');",
    0,
  );
  expect(stdout).toBe('SynthesisError\n');
  expect(stderr).toMatch(/^Error: other\n +at /m);
});

test('a good synth says in one line what it wrote, and leaves standard output alone', () => {
  expect(run('app.synth();', 3)).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringMatching(/^opsynth wrote \d+ objects to \S+dist\n$/),
  });
});

test.each([
  ['our App', () => newChart().chart, (chart) => chart.node.root.synthObjects()],
  ['a chart of our App', () => newChart().chart, (chart) => chart.toJson()],
  ["cdk8s's App", () => new Chart(Testing.app(), 'shop'), (chart) => chart.node.root.synth()],
])("%s gives findings as data, with those of the user's own validations", (_, newScope, synth) => {
  const chart = newScope();
  chart.node.root.node.addValidation({ validate: () => ['the app is wrong'] });
  new ValkeyCluster(chart, 'cache', { shards: 0, auth: 'none' }).node.addValidation({ validate: () => ['so is this'] });
  const about = { severity: 'error', object: '', field: '', rule: 'invalid-construct' };
  expect(findingsOf(() => synth(chart))).toEqual([
    { ...about, construct: '', message: 'the app is wrong' },
    {
      ...about,
      construct: 'shop/cache',
      rule: 'invalid-prop',
      prop: 'shards',
      field: 'shards',
      value: 0,
      message: expect.any(String),
    },
    { ...about, construct: 'shop/cache', message: 'so is this' },
  ]);
});

test("cdk8s's App judges neither others' objects nor two charts together, and warns once", () => {
  const app = Testing.app();
  for (const id of ['staging', 'production']) {
    const chart = new Chart(app, id, { namespace: 'shop' });
    new ValkeyCluster(chart, 'cache', { shards: 3, auth: 'none' });
    new ApiObject(chart, 'theirs', { ...configMap('a'), bogus: true });
  }
  app.synth();
  expect(warnings).toEqual(
    ['staging', 'production'].map((id) => expect.stringMatching(`^warning: ${id}/cache: .*valkey-single-copy`)),
  );
});

test("under cdk8s's App, a change after one synth is checked in the next", () => {
  const chart = Testing.chart();
  const manifest = new Manifest(chart, 'data', configMap('a'));
  Testing.synth(chart);
  manifest.metadata.addLabel('team', 'a b');
  expect(findingsOf(() => Testing.synth(chart))).toEqual([
    expect.objectContaining({ construct: 'test/data', value: 'a b' }),
  ]);
});

test.each([
  ['Probes.storeLiveness', () => Probes.storeLiveness({ port: 0 })],
  ['Field.list', () => Field.list('text' as never)],
  ['Field.core', () => Field.core('Contianer')],
  ['exportOlmBundle', () => exportOlmBundle({} as never, { directory: 'olm' })],
  ['test/it', () => new Manifest(Testing.chart(), 'it', {} as never)],
  ['test/it', () => new OperatorBundle(Testing.chart(), 'it').addObject({} as never)],
  ['test/it', () => new SquashDebugger(Testing.chart(), 'it').buildContextFiles()],
  ['test/it', () => new ValkeyCluster(Testing.chart(), 'it', { shards: 3, auth: 'none' }).predictPod()],
])('a wrong call that cannot wait for the report throws the same error, with its caller (%s, %#)', (where, call) => {
  expect(findingsOf(call)).toEqual([expect.objectContaining({ severity: 'error', construct: where })]);
  expect(call).toThrow(expect.objectContaining({ stack: expect.stringContaining('failed-synth.test.ts') }));
});
