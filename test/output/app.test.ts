import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart } from 'cdk8s';
import * as plus from 'cdk8s-plus-28';
import { App, Manifest, OperatorBundle, suppressFindings } from '../../lib';
import { addSideOutput } from '../../lib/construct/declare';
import { captureWarnings, configMap, crdOf, errorsOf, job, newChart, planOf, resourceOf } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

const warnings = captureWarnings();
const contentOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const manifestsIn = (folder: string) => readdirSync(folder).filter((name) => name.endsWith('.yaml'));

function synthInto(outdir: string, define: (chart: Chart) => unknown) {
  const { app, chart } = newChart({ outdir });
  define(chart);
  app.synth();
}

const larder = (chart) =>
  new OperatorBundle(chart, 'larder', {
    createNamespace: true,
    image: 'a:1',
    crds: [crdOf('Jar')],
    samples: [resourceOf('Jar', 'plums')],
  });

test('files sort in apply order, and two runs give the same bytes', () => {
  const [first, second] = [temporaryFolder(), temporaryFolder()];
  for (const folder of [first, second]) synthInto(folder, larder);
  expect(manifestsIn(first)).toEqual([
    '1000-shop-namespaces.k8s.yaml',
    '2000-shop-crds.k8s.yaml',
    '3000-shop-rbac.k8s.yaml',
    '5000-shop-operators.k8s.yaml',
    '6000-shop-resources.k8s.yaml',
  ]);
  expect(contentOf(second)).toEqual(contentOf(first));
});

test('its own stale files go, and a copy that the user made of one stays', () => {
  const folder = temporaryFolder();
  synthInto(folder, larder);
  writeFileSync(join(folder, '2001-mine.k8s.yaml'), contentOf(folder)['2000-shop-crds.k8s.yaml']);
  synthInto(folder, (chart) => new Manifest(chart, 'c', configMap('c')));
  expect(manifestsIn(folder)).toEqual(['2001-mine.k8s.yaml', '4000-shop-config.k8s.yaml']);
});

test('a failed synth leaves the earlier output whole', () => {
  const folder = temporaryFolder();
  synthInto(folder, larder);
  const before = contentOf(folder);
  expect(() => synthInto(folder, (chart) => new Manifest(chart, 'c', configMap('Bad')))).toThrow('wrote nothing');
  expect(contentOf(folder)).toEqual(before);
});

test('a value that YAML cannot hold leaves the earlier output whole, and makes no new folder', () => {
  const folder = temporaryFolder();
  const unwritable = (chart) => new Manifest(chart, 'c', configMap('c', { key: '\ud800' }));
  synthInto(folder, larder);
  const before = contentOf(folder);
  for (const outdir of [folder, join(folder, 'new')]) expect(() => synthInto(outdir, unwritable)).toThrow('data.key');
  expect(contentOf(folder)).toEqual(before);
});

test("mistakes in props, in others' objects and across objects come in one report", () => {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', { image: 'a:1', replicas: -1 });
  new plus.ConfigMap(chart, 'plus', { metadata: { name: 'Bad' } });
  new ApiObject(chart, 'one', configMap('twin'));
  new Manifest(chart, 'two', configMap('twin'));
  expect(errorsOf(app)).toEqual([
    'shop/larder: replicas is -1; use a whole number of 0 or more',
    expect.stringMatching(/^shop\/plus\/Resource: ConfigMap shop\/Bad: metadata.name is 'Bad'/),
    expect.stringContaining('shop/two: ConfigMap shop/twin is also defined by shop/one'),
  ]);
});

test('cluster-scoped objects of any construct get no namespace', () => {
  const { app, chart } = newChart();
  new plus.Namespace(chart, 'plus', { metadata: { name: 'cellar' } });
  new OperatorBundle(chart, 'larder', { crds: [{ ...crdOf('Shelf'), scope: 'Cluster' }] });
  new ApiObject(chart, 'shelf', resourceOf('Shelf', 'top'));
  expect(app.synthObjects().filter((object) => 'namespace' in object.metadata)).toEqual([]);
});

test('charts whose names look alike get files of their own', () => {
  const outdir = temporaryFolder();
  const app = new App({ outdir });
  ['My Shop', 'my_shop'].forEach((id, index) => new Manifest(new Chart(app, id), 'c', configMap(`c${index}`)));
  app.synth();
  expect(manifestsIn(outdir)).toEqual(['4000-my-shop-2-config.k8s.yaml', '4000-my-shop-config.k8s.yaml']);
});

test('the target decides which fields exist', () => {
  const errorsFor = (kubernetesVersion) => {
    const { app, chart } = newChart({ kubernetesVersion });
    new Manifest(chart, 'j', job('j', { securityContext: { appArmorProfile: { type: 'RuntimeDefault' } } }));
    return errorsOf(app);
  };
  expect(errorsFor('v1.29.4-eks-1')).toEqual([expect.stringContaining('appArmorProfile')]);
  expect(errorsFor('1.31')).toEqual([]);
});

test('warnings are printed, unless their rule is suppressed above them', () => {
  const { app, chart } = newChart();
  new Manifest(chart, 'jar', resourceOf('Jar', 'plums'));
  app.synthObjects();
  expect(warnings).toEqual([expect.stringMatching(/^warning: shop\/jar: .*\[no-schema\]$/)]);
  suppressFindings(chart, 'no-schema');
  app.synthObjects();
  expect(warnings).toHaveLength(1);
});

test('other files go beside outdir and never into it', () => {
  const root = temporaryFolder();
  const withFolder = (directory) => (chart) =>
    addSideOutput(chart, { directory, files: () => new Map([['a.yaml', 'text']]) });
  synthInto(join(root, 'dist'), withFolder('generated/x'));
  expect(readFileSync(join(root, 'generated/x/a.yaml'), 'utf8')).toBe('text');
  expect(() => synthInto(join(root, 'dist'), withFolder('dist/x'))).toThrow("inside the App's outdir");
});

test("an object that an operator would make too is an error, and a plan's second form of one is not", () => {
  const clash = newChart();
  new OperatorBundle(clash.chart, 'larder', { crds: [crdOf('Jar')] });
  const made = { ...configMap('c'), metadata: { name: 'c', namespace: 'shop' } };
  new Manifest(clash.chart, 'mine', made);
  new Manifest(clash.chart, 'jar', resourceOf('Jar', 'plums'), { predicted: [made] });
  expect(errorsOf(clash.app)).toEqual([expect.stringMatching(/^shop\/jar: its operator would make ConfigMap shop\/c/)]);

  const { app, chart } = newChart();
  const tasks = { drain: { kind: 'apply', resources: [configMap('c', { mode: 'drain' })] } };
  new OperatorBundle(chart, 'db', { tasks, plans: { drain: planOf('drain') } }).addObject(configMap('c'));
  expect([errorsOf(app), warnings]).toEqual([[], []]);
});

test('labels that are no object are refused', () => {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'db', { createNamespace: { labels: 'privileged' } });
  expect(errorsOf(app)).toEqual([expect.stringContaining("createNamespace.labels is 'privileged'")]);
});
