import { ApiObject, Chart, JsonPatch, Lazy, Testing } from 'cdk8s';
import { App, Manifest, suppressFindings } from '../../lib';
import { configMap, job, newChart } from '../support/objects';

test("the chart's namespace and labels, later labels and JSON patches all apply", () => {
  const chart = new Chart(Testing.app(), 'shop', { namespace: 'shop', labels: { team: 'a', tier: 'chart' } });
  const manifest = new Manifest(chart, 'x', { ...configMap('c'), metadata: { name: 'c', labels: { tier: 'own' } } });
  manifest.metadata.addAnnotation('note', 'later');
  manifest.addJsonPatch(JsonPatch.add('/data/key', 'patched'));
  const metadata = { name: 'c', namespace: 'shop', labels: { team: 'a', tier: 'own' }, annotations: { note: 'later' } };
  expect(Testing.synth(chart)).toEqual([{ ...configMap('c', { key: 'patched' }), metadata }]);
});

test('a cluster-scoped object gets no namespace', () => {
  const object = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } };
  expect(new Manifest(newChart().chart, 'x', object).toJson()).toEqual(object);
});

test('a key named constructor is kept', () => {
  const keys = { constructor: 'x' };
  const object = { ...configMap('c', keys), metadata: { name: 'c', namespace: 'a', labels: keys, annotations: keys } };
  expect(new Manifest(newChart().chart, 'x', object).toJson()).toEqual(object);
});

test("lazy values and the App's resolvers are filled in", () => {
  const resolver = { resolve: (context) => context.value === 'TOKEN' && context.replaceValue('resolved') };
  const chart = new Chart(new App({ resolvers: [resolver] }), 'shop');
  const data = { lazy: Lazy.any({ produce: () => 'late' }), token: 'TOKEN' };
  expect(new Manifest(chart, 'x', configMap('c', data)).toJson().data).toEqual({ lazy: 'late', token: 'resolved' });
});

test("it fails on its own mistakes under cdk8s's App, unless the rule is suppressed", () => {
  const chart = Testing.chart();
  const manifest = new Manifest(chart, 'x', job('j', { imagePulPolicy: 'Never' }));
  expect(() => Testing.synth(chart)).toThrow(/\[test\/x\].*imagePulPolicy.*imagePullPolicy.*\[unknown-field\]/);
  suppressFindings(manifest, 'unknown-field');
  expect(Testing.synth(chart)).toHaveLength(1);
});

test('another ApiObject is no Manifest', () => {
  const { chart } = newChart();
  expect(new ApiObject(chart, 'a', configMap('a')) instanceof Manifest).toBe(false);
  expect(new Manifest(chart, 'b', configMap('b')) instanceof Manifest).toBe(true);
});

test('a patch, a subclass or a caller that changes one object leaves those that share its parts alone', () => {
  class Marked extends Manifest {
    override toJson() {
      const object = super.toJson();
      Object.assign(object.data as object, { key: 'marked' });
      return object;
    }
  }
  const app = new App();
  const chart = new Chart(app, 'shop');
  const data = { key: 'given' };
  new Manifest(chart, 'a', configMap('a', data)).addJsonPatch(JsonPatch.replace('/data/key', 'patched'));
  new Marked(chart, 'b', configMap('b', data));
  Object.assign(new Manifest(chart, 'c', configMap('c', data)).toJson().data as object, { key: 'changed' });
  for (const object of app.synthObjects()) Object.assign(object.data as object, { key: 'changed' });
  expect(app.synthObjects().map((object) => object.data)).toEqual([{ key: 'patched' }, { key: 'marked' }, data]);
  expect(data).toEqual({ key: 'given' });
});
