import { JsonPatch, Testing } from 'cdk8s';
import * as opsynth from '../../lib';
import { captureWarnings, deployment, errorsOf, findingsOf, newChart } from '../support/objects';

captureWarnings();

const auth = { secretName: 'password' };
const tooMuch = { requests: { memory: '2Gi' }, limits: { memory: '1Gi' } };
const toleration = { key: 'a', operator: 'Maybe' };

// Each mistake is keyed by the prop that it must be reported under.
const anyConstruct = {
  nmae: { nmae: 'x' },
  name: { name: 'No_Name' },
  'resources.requests.memory': { resources: tooMuch },
  'probes.readiness.periodSeconds': { probes: { readiness: { periodSeconds: -1 } } },
};
const ownPods = {
  'containers[0].name': { containers: [{ name: 'sever', env: [] }] },
  'volumes[0].name': { volumes: [{ name: 'Bad_Name', emptyDir: {} }] },
  'podTemplate.spec.dnsPolicy': { podTemplate: { spec: { dnsPolicy: 'Never' } } },
  image: { image: 'two words' },
};
const anyValkey = {
  ...anyConstruct,
  name: { name: 'a'.repeat(60) },
  replicas: { replicas: -1 },
  'auth.key': { auth: { ...auth, key: 'a b' } },
  'scheduling.nodeSelector.disk': { scheduling: { nodeSelector: { disk: 'a b' } } },
  'scheduling.tolerations[0].operator': { scheduling: { tolerations: [toleration] } },
  'exporter.resources.limits.memory': { exporter: { resources: { limits: { memory: '1GB' } } } },
  'podSecurityContext.fsGroup': { podSecurityContext: { fsGroup: -1 } },
  'backup.resources.requests.cpu': { backup: { size: '1Gi', resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } } },
};
const { name: _, 'backup.resources.requests.cpu': __, ...apartFromBackup } = anyValkey;

const constructs = {
  ValkeyCluster: [
    (chart, props) => new opsynth.ValkeyCluster(chart, 'it', { shards: 3, auth, ...props }),
    { ...anyValkey, ...ownPods, name: anyConstruct.name },
  ],
  'ValkeyCluster with an operator': [
    (chart, props) =>
      new opsynth.ValkeyCluster(chart, 'it', {
        operator: opsynth.ValkeyOperator.installed(),
        shards: 3,
        auth,
        ...props,
      }),
    {
      ...apartFromBackup,
      name: anyValkey.name,
      'containers[0].env[0].name': { containers: [{ name: 'server', env: [{ name: 'A=B', value: '1' }] }] },
    },
  ],
  RedisCluster: [
    (chart, props) =>
      new opsynth.RedisCluster(chart, 'it', { operator: opsynth.RedisOperator.installed(), auth, ...props }),
    {
      ...anyConstruct,
      name: anyValkey.name,
      shards: { shards: 2 },
      'persistence.size': { persistence: { size: 'big' } },
      'tolerations[0].operator': { tolerations: [toleration] },
      'redisLeader.nodeSelector.disk': { redisLeader: { nodeSelector: { disk: 'a b' } } },
      'sidecars[0].args': { sidecars: [{ name: 'side', image: 'a:1', args: [] }] },
      'labels.team': { labels: { team: 'a b' } },
    },
  ],
  RedisOperator: [
    (chart, props) => new opsynth.RedisOperator(chart, 'it', props),
    {
      ...anyConstruct,
      ...ownPods,
      install: { install: 'some' },
      replicas: { replicas: -1 },
      clusterDomain: { clusterDomain: '.' },
    },
  ],
  'OperatorBundle.fromManifests': [
    (chart, props) => opsynth.OperatorBundle.fromManifests(chart, 'it', { objects: [deployment('web')], ...props }),
    {
      ...ownPods,
      ...{ nmae: anyConstruct.nmae, 'resources.requests.memory': { resources: tooMuch } },
      registryMirror: { registryMirror: 'https://' },
      'patches[0].spec.replicas': {
        patches: [{ kind: 'Deployment', metadata: { name: 'web' }, spec: { replicas: -1 } }],
      },
    },
  ],
  SquashDebugger: [
    (chart, props) => new opsynth.SquashDebugger(chart, 'it', { mode: 'direct', ...props }),
    {
      name: { name: '1st' },
      podAccess: { podAccess: 'all' },
      'server.resources.requests.memory': { server: { resources: tooMuch } },
      'client.containers[0].name': { client: ownPods['containers[0].name'] },
    },
  ],
};

const isPlain = (value) => value?.constructor === Object;
const merge = (left, right) =>
  isPlain(left) && isPlain(right)
    ? { ...left, ...Object.fromEntries(Object.entries(right).map(([key, value]) => [key, merge(left[key], value)])) }
    : right;

describe.each(Object.entries(constructs))('%s', (_, [define, mistakes]) => {
  function blamed(props, synth = ({ app }) => app.synthObjects(), made = newChart()) {
    define(made.chart, props);
    return findingsOf(() => synth(made))
      .map(({ construct, prop, field }) => `${construct.split('/').slice(1)}: ${prop ?? `field ${field}`}`)
      .sort();
  }
  const all = Object.values(mistakes).reduce(merge);
  const each = Object.keys(mistakes)
    .map((prop) => `it: ${prop}`)
    .sort();

  test.each(Object.entries(mistakes))('a wrong %s is reported once, under that name', (prop, props) => {
    expect(blamed(props)).toEqual([`it: ${prop}`]);
  });

  if ('probes.readiness.periodSeconds' in mistakes)
    test.each([
      ['probes.liveness.periodSeconds', { periodSeconds: 1.5 }],
      ['probes.liveness.periodSeconds', { periodSeconds: 2 ** 31 }],
      ['probes.liveness.periodSeconds', { periodSeconds: '5' }],
      ['probes.liveness.periodSeconds', { periodSeconds: NaN }],
      ['probes.liveness.period', { period: 5 }],
      ['probes.liveness.exec', { exec: ['true'] }],
      ['probes.liveness', 'ping'],
    ])('so is %s in the probe %j', (prop, liveness) => {
      expect(blamed({ probes: { liveness } })).toEqual([`it: ${prop}`]);
    });

  test('no mistake hides or repeats another', () => {
    expect(blamed(all)).toEqual(each);
  });

  test("nor under cdk8s's App", () => {
    expect(blamed(all, ({ chart }) => Testing.synth(chart), { chart: Testing.chart() })).toEqual(each);
  });
});

test.each([
  ['Valkey', {}],
  ['ValkeyCluster', { shards: 3 }],
  ['ValkeyCluster', { shards: 3, operator: opsynth.ValkeyOperator.installed() }],
])('in a %s, a container that is no object hides no mistake in the others (%#)', (kind, props) => {
  const { app, chart } = newChart();
  new opsynth[kind](chart, 'it', { auth, ...props, containers: [null, false, { name: 'sever', env: [] }] });
  expect(findingsOf(() => app.synthObjects()).map(({ prop }) => prop)).toEqual([
    'containers[0]',
    'containers[1]',
    'containers[2].name',
  ]);
});

test('a traced finding keeps the object and the field, as data and in its line', () => {
  const { app, chart } = newChart();
  new opsynth.ValkeyCluster(chart, 'cache', { shards: 3, auth, volumes: [{ name: 'Bad_Name', emptyDir: {} }] });
  expect(findingsOf(() => app.synthObjects())).toEqual([
    expect.objectContaining({
      ...{ severity: 'error', construct: 'shop/cache', prop: 'volumes[0].name', value: 'Bad_Name' },
      object: 'StatefulSet shop/cache-0',
      field: expect.stringMatching(/^spec\.template\.spec\.volumes\[\d\]\.name$/),
      others: ['StatefulSet shop/cache-1', 'StatefulSet shop/cache-2'],
    }),
  ]);
  expect(errorsOf(app)).toEqual([
    expect.stringMatching(
      /^shop\/cache: volumes\[0\]\.name is 'Bad_Name'; .* \(in StatefulSet shop\/cache-0 and 2 more\) \[[-\w]+\]$/,
    ),
  ]);
});

test('a value from a JSON patch is not blamed on the prop that it replaced', () => {
  const { app, chart } = newChart();
  const cluster = new opsynth.ValkeyCluster(chart, 'cache', {
    shards: 3,
    auth,
    resources: { limits: { memory: '1Gi' } },
  });
  const patch = JsonPatch.replace('/spec/template/spec/containers/0/resources/limits/memory', '1GB');
  cluster.node.findChild('StatefulSet.cache-1').addJsonPatch(patch);
  expect(errorsOf(app)).toEqual([
    expect.stringMatching(/^shop\/cache\/StatefulSet.cache-1: StatefulSet .*memory is '1GB'/),
  ]);
});

describe.each([
  ['ValkeyCluster', { operator: opsynth.ValkeyOperator.installed(), shards: 3, auth }, '/spec/resources'],
  ['Redis', { operator: opsynth.RedisOperator.installed(), auth }, '/spec/kubernetesConfig/resources'],
])("the pods predicted for a %s follow the resource's JSON patches", (kind, props, path) => {
  const patched = (chart, value, more = {}) =>
    new opsynth[kind](chart, 'it', { ...props, ...more }).node.defaultChild.addJsonPatch(JsonPatch.add(path, value));

  test('so requests above limits are refused, under any App', () => {
    const [{ app, chart }, plain] = [newChart(), Testing.chart()];
    for (const each of [chart, plain]) patched(each, tooMuch);
    const expected = [expect.objectContaining({ predicted: true, value: '2Gi' })];
    expect(findingsOf(() => app.synthObjects())).toEqual(expected);
    expect(findingsOf(() => Testing.synth(plain))).toEqual(expected);
  });

  test('and a patch can mend a prop', () => {
    const { app, chart } = newChart();
    patched(chart, { limits: tooMuch.limits }, { resources: tooMuch });
    expect(errorsOf(app)).toEqual([]);
  });
});

test('predictPod follows them too', () => {
  const cluster = new opsynth.ValkeyCluster(Testing.chart(), 'it', {
    operator: opsynth.ValkeyOperator.installed(),
    shards: 3,
    auth,
  });
  cluster.node.defaultChild.addJsonPatch(JsonPatch.add('/spec/image', 'valkey/valkey:9.9.9'));
  expect(cluster.predictPod().spec.containers[0].image).toBe('valkey/valkey:9.9.9');
});

test('a prediction that throws is reported, unless a mistake in its object explains that', () => {
  const predict = () => {
    throw new Error('no such thing');
  };
  const { app, chart } = newChart();
  new opsynth.Manifest(chart, 'sound', deployment('a'), { predict });
  new opsynth.Manifest(chart, 'wrong', { ...deployment('b'), spek: {} }, { predict });
  expect(errorsOf(app)).toEqual([
    'shop/sound: its prediction failed: no such thing',
    expect.stringMatching(/^shop\/wrong: .*spek/),
  ]);
});
