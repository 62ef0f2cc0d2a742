import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { MockMonitor } from '@pulumi/pulumi/runtime/mocks';
import { waitForRPCs } from '@pulumi/pulumi/runtime/settings';
import { Chart } from 'cdk8s';
import { examples } from '../../../apps/examples';
import { App, Manifest, ValkeyCluster } from '../../../lib';
import { describeObject } from '../../../lib/kubernetes/object';
import { synthesize } from '../../../lib/compile/compile';
import { ChartComponent } from '../../../lib/pulumi';
import { configMap } from '../../support/objects';
import { larder } from '../gitops/larder';

const unknown = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';
const secretOf = (value) => ({ '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270', value });
const cache = { shards: 1, replicas: 0, auth: 'none', persistence: false, exporter: false };

/** Runs a program against mocks, and returns what the engine would be sent for each Kubernetes object. */
async function requestsOf(program: () => ChartComponent, preview = false) {
  const spy = jest.spyOn(MockMonitor.prototype, 'registerResource');
  await pulumi.runtime.setMocks(
    {
      newResource: ({ name, inputs }) => ({ id: name, state: { ...inputs, metadata: { uid: 'uid' } } }),
      call: () => ({}),
    },
    'project',
    'stack',
    preview,
  );
  const component = program();
  const urns = await Promise.all(
    Object.entries(component.resources).map(async ([label, { urn }]) => [await urn.promise(), label]),
  );
  const labels = Object.fromEntries(urns);
  await waitForRPCs();
  const requests = spy.mock.calls.map(([request]) => ({
    type: request.getType(),
    name: request.getName(),
    object: request.getObject().toJavaScript(),
    after: request
      .getDependenciesList()
      .flatMap((urn) => labels[urn] ?? [])
      .sort(),
    retained: request.getRetainondelete(),
    provider: request.getProvider().split('::').at(-2),
    ignored: request.getIgnorechangesList(),
  }));
  spy.mockRestore();
  const objects = requests.filter(({ type }) => type.startsWith('kubernetes:'));
  return {
    component,
    byLabel: Object.fromEntries(objects.map((request) => [describeObject(request.object), request])),
  };
}

function withoutPulumiParts({ metadata: { annotations = {}, ownerReferences, ...metadata }, ...object }) {
  const own = Object.entries(annotations).filter(([key]) => !key.startsWith('pulumi.com/'));
  return { ...object, metadata: { ...metadata, ...(own.length > 0 && { annotations: Object.fromEntries(own) }) } };
}

beforeEach(() => jest.spyOn(pulumi.log, 'warn').mockResolvedValue());

test.each(examples)("$name gives the objects of its YAML, in its plan's order", async ({ name, define }) => {
  const app = new App();
  define(new Chart(app, name, { namespace: name }));
  const labelsOf = (steps) =>
    steps.flatMap(({ resources }) => resources.map(({ object }) => describeObject(object))).sort();
  const { steps } = synthesize(app);
  const { byLabel } = await requestsOf(() => new ChartComponent(name, { namespace: name, define }));
  expect(
    Object.keys(byLabel)
      .filter((label) => !label.endsWith('-pulumi-owner'))
      .sort(),
  ).toEqual(labelsOf(steps));
  for (const step of steps) {
    for (const { object } of step.resources) {
      const request = byLabel[describeObject(object)];
      expect(withoutPulumiParts(request.object)).toEqual(object);
      expect(request.after).toEqual(labelsOf(step.after));
    }
  }
});

test('types and names, which make the URNs, stay as they are; data is kept; health is waited for', async () => {
  const { byLabel } = await requestsOf(() => new ChartComponent('shop', { namespace: 'shop', define: larder }));
  const rows = Object.values(byLabel).map(({ type, name, retained, object }) => [
    type,
    name,
    retained,
    object.metadata.annotations?.['pulumi.com/waitFor'],
  ]);
  expect(rows.sort()).toEqual([
    [
      'kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition',
      'shop/jars.larder.example.com',
      true,
      'condition=Established=True',
    ],
    ['kubernetes:apps/v1:Deployment', 'shop/shop/larder', false, undefined],
    ['kubernetes:batch/v1:Job', 'shop/shop/label', false, undefined],
    ['kubernetes:core/v1:Namespace', 'shop/shop', true, undefined],
    ['kubernetes:core/v1:PersistentVolumeClaim', 'shop/shop/shelves', true, undefined],
    ['kubernetes:core/v1:PersistentVolumeClaim', 'shop/shop/spare', true, undefined],
    ['kubernetes:larder.example.com/v1:Jar', 'shop/shop/plums', false, 'condition=Sealed=True'],
  ]);
});

test("the user's provider and options reach every resource", async () => {
  const resourceOptions = ({ kind }) => (kind === 'Deployment' ? { ignoreChanges: ['spec.replicas'] } : undefined);
  const { byLabel } = await requestsOf(
    () =>
      new ChartComponent(
        'shop',
        { namespace: 'shop', define: larder, keepData: false, resourceOptions },
        { provider: new kubernetes.Provider('mine', {}) },
      ),
  );
  expect(new Set(Object.values(byLabel).map(({ provider, retained }) => `${provider} ${retained}`))).toEqual(
    new Set(['mine false']),
  );
  expect(byLabel['Deployment shop/larder'].ignored).toEqual(['spec.replicas']);
});

const withInputs = (inputs) =>
  new ChartComponent('shop', {
    namespace: 'shop',
    inputs,
    define(chart, { tag, secretName, policy }) {
      new ValkeyCluster(chart, 'cache', {
        ...cache,
        image: `example.com/store:${tag}`,
        auth: { secretName },
        config: { 'maxmemory-policy': policy },
      });
      new Manifest(chart, 'c', configMap('c', { tag, secretName }));
    },
  });
const plain = { tag: '9.1.0', secretName: 'password', policy: 'allkeys-lru' };

test('Outputs give the same objects as plain values, digests of them included', async () => {
  const late = Object.fromEntries(
    Object.entries(plain).map(([key, value]) => [key, value === plain.policy ? value : pulumi.output(value)]),
  );
  const [expected, actual] = [await requestsOf(() => withInputs(plain)), await requestsOf(() => withInputs(late))];
  expect(actual.byLabel).toEqual(expected.byLabel);
  expect(await actual.component.connections.cache.promise()).toMatchObject({
    host: 'cache.shop.svc',
    passwordSecret: { name: 'password' },
  });
});

test('only the fields that a secret input reaches are secret', async () => {
  const { byLabel } = await requestsOf(() =>
    withInputs({ ...plain, tag: pulumi.output('9.1.0'), secretName: pulumi.secret('hidden') }),
  );
  expect(byLabel['ConfigMap shop/c'].object.data).toEqual({ tag: '9.1.0', secretName: secretOf('hidden') });
});

test('a preview with an unknown value lists every resource', async () => {
  const expected = await requestsOf(() => withInputs(plain));
  const { byLabel } = await requestsOf(() => withInputs({ ...plain, tag: pulumi.output(pulumi.unknown) }), true);
  expect(Object.keys(byLabel).sort()).toEqual(Object.keys(expected.byLabel).sort());
  expect(byLabel['ConfigMap shop/c'].object.data).toEqual({ tag: unknown, secretName: 'password' });
});

test.each([
  [{ define: (chart) => new ValkeyCluster(chart, 'cache', { ...cache, shards: 0 }) }, 'shop/cache: shards is 0'],
  [
    { inputs: { name: pulumi.output('a') }, define: (chart, { name }) => new Manifest(chart, 'c', configMap(name)) },
    'inputs.name decides metadata.name of shop/c',
  ],
  [
    { define: (chart) => new Manifest(chart, 'c', configMap('c', { a: pulumi.output('a') })) },
    "list it in the component's inputs",
  ],
  [{ namespace: pulumi.output('a'), define: () => undefined }, 'shop: namespace: a preview must know it'],
  [{ define: async () => undefined }, 'define must not be async'],
])('mistake %# stops the preview', async (args, message) => {
  await expect(requestsOf(() => new ChartComponent('shop', args), true)).rejects.toThrow(message);
});
