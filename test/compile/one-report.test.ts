import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, JsonPatch, Size } from 'cdk8s';
import { App, Field, Manifest, OperatorBundle, suppressFindings } from '../../lib';
import { buildCrd } from '../../lib/bundle/crd-definition';
import { readSynthesizedFolder } from '../../lib/output/synthesized-folder';
import { captureWarnings, configMap, crdOf, errorsOf, job, namesOf, newChart, resourceOf } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

const warnings = captureWarnings();
const image = 'a:1';

function errorsWith(props) {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', props);
  return errorsOf(app);
}

test("a wrong prop hides no other mistake in the bundle's objects", () => {
  expect(errorsWith({ image, verison: '1', resources: { limits: { memory: '1GB' } } })).toEqual([
    expect.stringContaining('verison: there is no such prop'),
    expect.stringContaining("memory is '1GB'"),
  ]);
});

test.each([{ periodSeconds: 2 }, { tcpSocket: { port: 80 }, periodSeconds: -1 }])(
  'the wrong probe %j is reported once',
  (readiness) => {
    expect(errorsWith({ image, probes: { readiness } })).toEqual([expect.stringContaining('larder: probes.readiness')]);
  },
);

test.each([
  [{ container: null }, 'container: use a plain object'],
  [{ container: { name: 'main', ports: [null] } }, 'container.ports[0]: the item is empty'],
  [{ pod: { containers: [] } }, 'pod.containers: give'],
  [{ serviceAccount: null }, 'serviceAccount is null'],
  [{ leaderElection: 'false' }, "leaderElection is 'false'; use true or false"],
  [{ maintainers: [{ email: 'a@example.com' }] }, 'maintainers[0].name'],
  [{ crds: [{ apiVersion: 'v1', metadata: {}, spec: { names: {}, versions: [null] } }] }, 'crds[0]: use a CRD'],
  [{ leaderElection: true, podTemplate: { spec: { serviceAccountName: 'x' } } }, "bound to the account 'larder'"],
  [{ resources: { limits: { memory: Size.gibibytes(1) } } }, 'resources.limits.memory: an instance of Size'],
])('bad props %# are refused', (props, message) => {
  expect(errorsWith({ image, ...props })).toEqual([expect.stringContaining(message)]);
});

test('a schema in the place of a Field is not dropped', () => {
  expect(() => Field.object({ size: { type: 'string' } as never })).toThrow("Field.object: 'size' is no Field");
});

test('a Manifest refuses what is no object, an unknown option and an object that holds itself', () => {
  const { app, chart } = newChart();
  expect(() => new Manifest(chart, 'none', undefined as never)).toThrow('shop/none: use a Kubernetes object');
  new Manifest(chart, 'option', configMap('a'), { kep: true } as never);
  const looped = configMap('b');
  new Manifest(chart, 'loop', Object.assign(looped, { data: looped }));
  expect(errorsOf(app)).toEqual([
    expect.stringContaining("options.kep: there is no such prop; did you mean 'keep'?"),
    expect.stringContaining('does it contain itself?'),
  ]);
});

test.each([Manifest, ApiObject])('a JSON patch that fails on a Secret prints no value (%#)', (Type) => {
  const { app, chart } = newChart();
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, stringData: { password: 'plum1' } };
  new Type(chart, 'login', secret).addJsonPatch(JsonPatch.test('/stringData/password', 'plum2'));
  expect(errorsOf(app)).toEqual([expect.stringMatching(/^shop\/login: .*test/i)]);
  expect(errorsOf(app).join()).not.toContain('plum');
});

test('a kind without a CRD gets one warning, which the advice in it ends', () => {
  const { app, chart } = newChart();
  for (const name of ['plums', 'pears', 'figs']) new Manifest(chart, name, resourceOf('Jar', name));
  app.synthObjects();
  expect(warnings).toEqual([expect.stringMatching(/Jar shop\/plums \(and 2 more of its kind\).*'without-crds'/)]);
  new OperatorBundle(chart, 'schemas', { crds: [buildCrd(crdOf('Jar'))], install: 'without-crds' });
  expect(app.synthObjects()).toHaveLength(3);
  expect(warnings).toHaveLength(1);
});

test('a List is ordered, checked and planned as its items', () => {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  const items = [
    resourceOf('Jar', 'plums'),
    configMap('a'),
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  ];
  suppressFindings(new ApiObject(chart, 'list', { apiVersion: 'v1', kind: 'List', items }), 'no-schema');
  app.synth();
  const objects = readSynthesizedFolder(outdir).deployed.map(({ object }) => object);
  expect(namesOf(objects)).toEqual(['Namespace shop', 'ConfigMap a', 'Jar plums']);
  expect(objects.map(({ metadata }) => metadata?.namespace)).toEqual([undefined, 'shop', 'shop']);
  expect(warnings).toEqual([]);
});

test("a chart's own toJson is not skipped in silence", () => {
  class Filtered extends Chart {
    override toJson() {
      return super.toJson().slice(1);
    }
  }
  const app = new App();
  new Filtered(app, 'filtered');
  app.synthObjects();
  expect(warnings).toEqual([expect.stringMatching(/^warning: filtered: .*\[chart-to-json\]$/)]);
});

test("a GitOps folder replaces no file of the user's", () => {
  const root = temporaryFolder();
  const file = join(root, 'production/kustomization.yaml');
  mkdirSync(join(root, 'production'));
  writeFileSync(file, 'mine');
  const { app } = newChart({ outdir: join(root, 'dist'), flux: { directory: 'production' } });
  expect(() => app.synth()).toThrow(`${file} would be replaced`);
  expect(readFileSync(file, 'utf8')).toBe('mine');
});

test('a Helm hook for an uninstall is not applied in silence', () => {
  const { app, chart } = newChart();
  new ApiObject(chart, 'wipe', {
    ...job('wipe'),
    metadata: { name: 'wipe', annotations: { 'helm.sh/hook': 'pre-delete' } },
  });
  app.synthObjects();
  expect(warnings).toEqual([expect.stringMatching(/^warning: shop\/wipe: Job shop\/wipe .*\[helm-hook\]$/)]);
});
