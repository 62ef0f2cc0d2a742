import { example } from '../../apps/redis';
import { Redis, RedisOperator } from '../../lib/redis';
import { auth, report, synth, withoutScripts } from './support';

const install = (props?: object) => synth((chart) => new RedisOperator(chart, 'redis-operator', props));
const managerOf = (objects) => objects.find(({ kind }) => kind === 'Deployment').spec.template.spec.containers[0];

test('the example', () => {
  const objects = synth(example.define, example.name);
  expect(objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toMatchSnapshot('order');
  const shown = objects.filter(({ kind }) => /^(Redis|Deployment$|Role$)/.test(kind));
  for (const object of shown) expect(withoutScripts(object)).toMatchSnapshot(`${object.kind} ${object.metadata.name}`);
});

test('by default it watches every namespace, with its webhooks off', () => {
  const objects = install();
  expect(managerOf(objects).env).toEqual([{ name: 'ENABLE_WEBHOOKS', value: 'false' }]);
  expect(objects.filter(({ kind }) => kind === 'ClusterRoleBinding')).toHaveLength(1);
});

test('with watchNamespaces it is told of them, and has no right on the whole cluster', () => {
  const objects = install({ watchNamespaces: ['a', 'b'], clusterDomain: 'example.test' });
  expect(managerOf(objects).env.slice(1)).toEqual([
    { name: 'WATCH_NAMESPACE', value: 'a,b' },
    { name: 'SERVICE_DNS_DOMAIN', value: 'example.test' },
  ]);
  expect(objects.filter(({ kind }) => kind === 'ClusterRoleBinding')).toEqual([]);
});

test('metrics: false closes the port as well', () => {
  const objects = install({ metrics: false });
  expect(managerOf(objects).args).toContain('--metrics-bind-address=0');
  expect(objects.map(({ kind }) => kind)).not.toContain('Service');
});

test('it can install its CRDs alone', () => {
  const kinds = install({ install: 'only-crds', userRoles: false }).map(({ kind }) => kind);
  expect(kinds).toEqual(Array(4).fill('CustomResourceDefinition'));
});

test('its mistakes come in one report', () => {
  const message = report((chart) => new RedisOperator(chart, 'op', { replica: 2, clusterDomain: 'A B' }));
  expect(message).toContain("replica: there is no such prop; did you mean 'replicas'?");
  expect(message).toContain("clusterDomain is 'A B'");
});

test.each([
  ['ours', (chart) => new RedisOperator(chart, 'op', { watchNamespaces: ['other'] }), 'watches only other'],
  ['one elsewhere', () => RedisOperator.installed({ watchNamespaces: ['other'] }), 'watches only other'],
  ['a misspelt option', () => RedisOperator.installed({ watchNamespace: ['a'] }), "did you mean 'watchNamespaces'"],
  ['a bare namespace', () => RedisOperator.installed({ watchNamespaces: 'shop' }), "use 'all', or a list"],
  ['none', () => undefined, 'operator: this is required; give a RedisOperator'],
])('a resource needs an operator that watches it: %s', (_, operatorIn, message) => {
  expect(report((chart) => new Redis(chart, 'db', { operator: operatorIn(chart), auth }))).toContain(message);
});
