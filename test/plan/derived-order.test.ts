import { Chart } from 'cdk8s';
import { Manifest, OperatorBundle } from '../../lib';
import { synthesize } from '../../lib/compile/compile';
import { configMap, crdOf, deployment, errorsOf, job, namesOf, newChart, planOf, resourceOf } from '../support/objects';

const operator = (kind: string) => ({ image: 'a:1', crds: [crdOf(kind)], userRoles: false });
const stepsOf = (app) =>
  synthesize(app).steps.map(
    (step) => `${step.position}: ${namesOf(step.resources.map(({ object }) => object)).join(', ')}`,
  );

test('the order comes from the kinds, not from the program', () => {
  const { app, chart } = newChart();
  new Manifest(chart, 'jar', resourceOf('Jar', 'plums'));
  new Manifest(chart, 'config', configMap('settings'));
  new OperatorBundle(chart, 'larder', { ...operator('Jar'), createNamespace: true });
  expect(stepsOf(app)).toEqual([
    '1000: Namespace shop',
    '2000: CustomResourceDefinition jars.larder.example.com',
    '3000: ServiceAccount larder',
    '4000: ConfigMap settings',
    '5000: Deployment larder',
    '6000: Jar plums',
  ]);
});

test("an operator that uses another's kind waits for it, with all of its parts", () => {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', operator('Jar')).addObject(resourceOf('Lid', 'tight'));
  new OperatorBundle(chart, 'lids', operator('Lid'));
  expect(stepsOf(app).slice(2)).toEqual(['5000: Deployment lids', '5001: Deployment larder, Lid tight']);
});

test("two operators that use each other's kinds are no cycle", () => {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', operator('Jar')).addObject(resourceOf('Lid', 'tight'));
  new OperatorBundle(chart, 'lids', operator('Lid')).addObject(resourceOf('Jar', 'spare'));
  expect(stepsOf(app).slice(2)).toEqual(['5000: Deployment lids, Jar spare', '5001: Deployment larder, Lid tight']);
});

test('addDependency orders objects and charts, and steps know what they follow', () => {
  const { app, chart } = newChart();
  const later = new Chart(app, 'later');
  new Manifest(later, 'config', configMap('late'));
  later.addDependency(chart);
  new Manifest(chart, 'web', deployment('web')).addDependency(new Manifest(chart, 'job', job('migrate')));
  expect(stepsOf(app)).toEqual(['6000: Job migrate', '6001: Deployment web', '6002: ConfigMap late']);
  expect(synthesize(app).steps.map((step) => step.after.map(({ name }) => name))).toEqual([
    [],
    ['shop-resources'],
    ['shop-resources-2'],
  ]);
});

test('a dependency on an object of a bundle with its own plan waits for that plan', () => {
  const { app, chart } = newChart();
  const bundle = new OperatorBundle(chart, 'db', { plans: { deploy: planOf('config', 'resources') } });
  bundle.addObject(configMap('db'));
  new Manifest(chart, 'web', deployment('web')).addDependency(bundle.addObject(job('schema')));
  expect(stepsOf(app)).toEqual(['6000: ConfigMap db', '6001: Job schema', '6002: Deployment web']);
});

test('a long chain of charts takes linear time', () => {
  const { app } = newChart();
  const charts = Array.from({ length: 200 }, (_, index) => new Chart(app, `c${index}`));
  charts.forEach((chart, index) => {
    for (const name of ['a', 'b', 'c']) new Manifest(chart, name, configMap(`${name}${index}`));
    if (index > 0) chart.addDependency(charts[index - 1]);
  });
  expect(stepsOf(app).at(-1)).toBe('4199: ConfigMap a199, ConfigMap b199, ConfigMap c199');
});

test('a cycle of dependencies is an error', () => {
  const { app, chart } = newChart();
  const [first, second] = ['a', 'b'].map((name) => new Manifest(chart, name, configMap(name)));
  first.addDependency(second);
  second.addDependency(first);
  expect(errorsOf(app)).toEqual([expect.stringContaining('shop/a -> shop/b -> shop/a')]);
});

test('an operator cannot depend on its own resource', () => {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', operator('Jar')).node.addDependency(
    new Manifest(chart, 'jar', resourceOf('Jar', 'a')),
  );
  expect(errorsOf(app)).toEqual([expect.stringContaining('a resource always waits for its CRD')]);
});
