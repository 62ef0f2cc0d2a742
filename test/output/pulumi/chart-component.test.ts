import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { MockMonitor } from '@pulumi/pulumi/runtime/mocks';
import { waitForRPCs } from '@pulumi/pulumi/runtime/settings';
import { Chart } from 'cdk8s';
import { examples } from '../../../apps/examples';
import { App, Manifest, Valkey, ValkeyCluster } from '../../../lib';
import { describeObject } from '../../../lib/kubernetes/object';
import { synthesize } from '../../../lib/compile/compile';
import { ChartComponent } from '../../../lib/pulumi';
import { configMap, deployment } from '../../support/objects';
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
      .flatMap((urn) => labels[urn.replace('Patch::', '::')] ?? [])
      .sort(),
    afterWatchers: request.getDependenciesList().filter((urn) => urn.includes('Patch::')).length,
    timeout: request.getCustomtimeouts()?.getUpdate(),
    retained: request.getRetainondelete(),
    provider: request.getProvider().split('::').at(-2),
    secretOutputs: request.getAdditionalsecretoutputsList(),
    ignored: request.getIgnorechangesList(),
  }));
  spy.mockRestore();
  const objects = requests.filter(({ type }) => type.startsWith('kubernetes:'));
  const index = (isWatcher: boolean) =>
    Object.fromEntries(
      objects
        .filter(({ type }) => type.endsWith('Patch') === isWatcher)
        .map((request) => [describeObject(request.object), request]),
    );
  return { component, byLabel: index(false), watchers: index(true) };
}

function withoutPulumiParts({ metadata: { annotations = {}, ownerReferences, ...metadata }, ...object }) {
  const own = Object.entries(annotations).filter(([key]) => !key.startsWith('pulumi.com/'));
  return { ...object, metadata: { ...metadata, ...(own.length > 0 && { annotations: Object.fromEntries(own) }) } };
}

beforeEach(() => {
  jest.spyOn(pulumi.log, 'warn').mockResolvedValue();
  jest.spyOn(pulumi.log, 'info').mockResolvedValue();
});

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
      const alongside = labelsOf(steps.filter(({ after }) => after === step.after));
      expect(request.after.filter((label) => !alongside.includes(label))).toEqual(labelsOf(step.after));
    }
  }
});

test('types and names, which make the URNs, stay as they are; data is kept; health is waited for', async () => {
  const { byLabel } = await requestsOf(
    () => new ChartComponent('shop', { namespace: 'shop', define: (chart) => larder(chart) }),
  );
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
        { namespace: 'shop', define: (chart) => larder(chart), keepData: false, resourceOptions },
        { provider: new kubernetes.Provider('mine', {}) },
      ),
  );
  expect(new Set(Object.values(byLabel).map(({ provider, retained }) => `${provider} ${retained}`))).toEqual(
    new Set(['mine false']),
  );
  expect(byLabel['Deployment shop/larder'].ignored).toEqual(['spec.replicas']);
});

describe('waiting for stores', () => {
  function shop(chart, props = {}) {
    new Manifest(chart, 'web', deployment('web'));
    new ValkeyCluster(chart, 'cache', { ...cache, shards: 2, ...props });
    const queue = new Valkey(chart, 'queue', { replicas: 1, auth: 'none' });
    new Manifest(chart, 'worker', deployment('worker')).node.addDependency(queue);
  }
  const component = (args = {}, options = {}) =>
    new ChartComponent('shop', { namespace: 'shop', define: (chart) => shop(chart), ...args }, options);
  const workloads = [
    'Deployment shop/queue-proxy',
    ...['cache-0', 'cache-1', 'queue', 'queue-sentinel'].map((name) => `StatefulSet shop/${name}`),
  ];
  const skips = ({ object }) => object.metadata.annotations?.['pulumi.com/skipAwait'] === 'true';

  test('nothing waits until all their workloads and Services are sent', async () => {
    const { byLabel, watchers } = await requestsOf(component);
    expect(Object.keys(watchers).sort()).toEqual(workloads);
    expect(workloads.filter((label) => skips(byLabel[label]))).toEqual(workloads);
    const needed = [...workloads, ...Object.keys(byLabel).filter((label) => label.startsWith('Service '))];
    for (const waiter of [...Object.values(watchers), byLabel['Deployment shop/web']]) {
      expect(waiter).toMatchObject({ after: expect.arrayContaining(needed), afterWatchers: 0 });
      expect(skips(waiter)).toBe(false);
    }
    expect(watchers['StatefulSet shop/queue'].secretOutputs).toEqual(['metadata', 'spec']);
    expect(watchers['StatefulSet shop/queue'].after).not.toContain('Deployment shop/web');
    expect(byLabel['StatefulSet shop/queue']).toMatchObject({
      type: 'kubernetes:apps/v1:StatefulSet',
      name: 'shop/shop/queue',
    });
  });

  test('a later step, a connection and what depends on the component come after the watchers', async () => {
    const { byLabel } = await requestsOf(() => {
      const made = component();
      const metadata = (name) => ({ name, namespace: 'shop' });
      new kubernetes.core.v1.ConfigMap('a', { metadata: metadata('a') }, { dependsOn: made });
      new kubernetes.core.v1.ConfigMap('b', { metadata: metadata('b'), data: { host: made.connections.queue.host } });
      return made;
    });
    expect(byLabel['Deployment shop/worker'].afterWatchers).toBe(5);
    expect(byLabel['ConfigMap shop/a'].afterWatchers).toBe(5);
    expect(byLabel['ConfigMap shop/b'].afterWatchers).toBe(3);
  });

  test('a watcher changes with its own workload only, and has its time limit', async () => {
    const resourceOptions = () => ({ customTimeouts: { update: '1h' } });
    const define = (chart) => shop(chart, { image: 'valkey/valkey:9.1.1' });
    const before = await requestsOf(component);
    const { watchers } = await requestsOf(() => component({ define, resourceOptions }));
    const inputOf = (request) => JSON.stringify(request.object);
    const changed = workloads.filter((label) => inputOf(watchers[label]) !== inputOf(before.watchers[label]));
    expect(changed).toEqual(['StatefulSet shop/cache-0', 'StatefulSet shop/cache-1']);
    expect(watchers['StatefulSet shop/queue'].timeout).toBe('1h');
  });

  test('a transformation can add to the annotations', async () => {
    const annotate = ({ props: { metadata, ...props }, opts }) =>
      metadata && {
        props: { ...props, metadata: { ...metadata, annotations: { ...metadata.annotations, a: 'b' } } },
        opts,
      };
    const { byLabel } = await requestsOf(() => component({}, { transformations: [annotate] }));
    expect(byLabel['StatefulSet shop/queue'].object.metadata.annotations).toMatchObject({
      a: 'b',
      'pulumi.com/skipAwait': 'true',
    });
  });

  test.each([{ enableServerSideApply: false }, { renderYamlToDirectory: 'out' }])(
    'under a provider with %j, each workload waits for itself',
    async (settings) => {
      const { byLabel, watchers } = await requestsOf(() =>
        component({}, { provider: new kubernetes.Provider('mine', settings) }),
      );
      expect(watchers).toEqual({});
      expect(workloads.filter((label) => skips(byLabel[label]))).toEqual([]);
    },
  );

  test('the scripts stay when a release replaces them, and go with their store', async () => {
    const { byLabel } = await requestsOf(component);
    const scripts = Object.keys(byLabel).find((label) => label.startsWith('ConfigMap shop/queue-scripts-'));
    expect(byLabel[scripts]).toMatchObject({
      retained: true,
      object: { metadata: { ownerReferences: [{ name: 'queue-pulumi-owner' }] } },
    });
  });
});

test('an input reaches an owner reference of an object that is not pruned', async () => {
  const owner = (uid) => ({ apiVersion: 'v1', kind: 'Secret', name: 'a', uid });
  const define = (chart, { uid }) =>
    new Manifest(
      chart,
      'c',
      { ...configMap('c'), metadata: { name: 'c', ownerReferences: [owner(uid)] } },
      { prune: false },
    );
  const { byLabel } = await requestsOf(
    () => new ChartComponent('shop', { namespace: 'shop', inputs: { uid: pulumi.output('real') }, define }),
  );
  expect(byLabel['ConfigMap shop/c'].object.metadata.ownerReferences[0]).toEqual(owner('real'));
});

test("the platform's switches reach the pods", async () => {
  const define = (chart) => new ValkeyCluster(chart, 'cache', cache);
  const { byLabel } = await requestsOf(
    () => new ChartComponent('shop', { namespace: 'shop', openShift: true, istio: true, define }),
  );
  const { metadata, spec } = byLabel['StatefulSet shop/cache-0'].object.spec.template;
  expect(metadata.annotations['sidecar.istio.io/nativeSidecar']).toBe('true');
  expect(spec.securityContext).not.toHaveProperty('runAsUser');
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
  [{ keepData: 'false', define: () => undefined }, 'shop: keepData'],
  [{ resourceOptions: {}, define: () => undefined }, 'give a function of an object'],
  [{ define: async () => undefined }, 'define must not be async'],
])('mistake %# stops the preview', async (args, message) => {
  await expect(requestsOf(() => new ChartComponent('shop', args), true)).rejects.toThrow(message);
});
