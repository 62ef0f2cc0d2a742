import { Lazy, Testing } from 'cdk8s';
import { Manifest, OperatorBundle } from '../../lib';
import { synthesize } from '../../lib/compile/compile';
import {
  captureWarnings,
  configMap,
  crdOf,
  deployment,
  errorsOf,
  job,
  namesOf,
  newChart,
  planOf,
  resourceOf,
} from '../support/objects';

const warnings = captureWarnings();
const applying = (...resources) => ({ kind: 'apply', resources });

function bundleWith(props) {
  const { app, chart } = newChart();
  return { app, chart, bundle: new OperatorBundle(chart, 'db', props) };
}

test('serial steps follow each other, and parallel ones share a position', () => {
  const tasks = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, applying(job(name))]));
  const phases = [
    { ...planOf('b', 'c').phases[0], strategy: 'parallel' },
    { ...planOf('a').phases[0], name: 'last' },
  ];
  const { steps } = synthesize(bundleWith({ tasks, plans: { deploy: { phases } } }).app);
  expect(steps.map(({ name, position, after }) => [name, position, after.length])).toEqual([
    ['shop-db-main-b', 6000, 0],
    ['shop-db-main-c', 6000, 0],
    ['shop-db-last-a', 6001, 2],
  ]);
});

test('objects of an on-demand plan are checked but not deployed', () => {
  const { app, bundle } = bundleWith({ plans: { backup: planOf('dump') } });
  bundle.addObject(deployment('db'));
  bundle.addTask('dump', applying(bundle.addObject(job('dump'))));
  expect(namesOf(app.synthObjects())).toEqual(['Deployment db']);
  expect(
    errorsOf(bundleWith({ tasks: { dump: applying(job('Dump')) }, plans: { backup: planOf('dump') } }).app),
  ).toEqual([expect.stringContaining("metadata.name is 'Dump'")]);
});

test('an upgrade plan leaves its workloads deployed, and its Jobs not', () => {
  const { app, bundle } = bundleWith({ plans: { upgrade: planOf('all') } });
  bundle.addTask('all', applying(bundle.addObject(job('migrate')), bundle.addObject(deployment('db'))));
  expect(namesOf(app.synthObjects())).toEqual(['Deployment db']);
});

test('a workload that only an on-demand plan applies gets a warning', () => {
  const { app, bundle } = bundleWith({ plans: { repair: planOf('again') } });
  bundle.addTask('again', applying(bundle.addObject(deployment('db'))));
  expect(app.synthObjects()).toEqual([]);
  expect(warnings).toEqual([expect.stringMatching(/Deployment shop\/db is applied only on demand.*\[not-deployed\]/)]);
});

test("applying a whole bundle does not set off that bundle's on-demand Jobs", () => {
  const { app, chart, bundle } = bundleWith({
    tasks: { restore: applying(job('restore')) },
    plans: { restore: planOf('restore') },
  });
  bundle.addObject(deployment('db'));
  new OperatorBundle(chart, 'site', { tasks: { db: applying(bundle) }, plans: { deploy: planOf('db') } });
  expect(namesOf(app.synthObjects())).toEqual(['Deployment db']);
});

test.each([
  [true, ['ConfigMap extra']],
  [false, []],
])('a toggle that is %p deploys %j', (on, expected) => {
  const { app } = bundleWith({
    parameters: { extra: { type: 'boolean', default: false } },
    values: { extra: on },
    tasks: { extra: { kind: 'toggle', parameter: 'extra', resources: [configMap('extra')] } },
    plans: { deploy: planOf('extra') },
  });
  expect(namesOf(app.synthObjects())).toEqual(expected);
  expect(synthesize(app).gaps).toEqual([]);
});

test('what deploy deletes or replaces is not desired state, and is reported as a gap', () => {
  const [setUp, first, second] = [job('set-up'), configMap('c', { form: '1' }), configMap('c', { form: '2' })];
  const tasks = {
    start: applying(setUp, first),
    tidy: { kind: 'delete', resources: [setUp] },
    finish: applying(second),
  };
  const { app } = bundleWith({ tasks, plans: { deploy: planOf('start', 'tidy', 'finish') } });
  expect(app.synthObjects()).toMatchObject([second]);
  expect(synthesize(app).gaps.map((gap) => gap.description)).toEqual([
    'step start applies Job shop/set-up, which step tidy deletes',
    'step start applies a form of ConfigMap shop/c that step finish replaces',
  ]);
});

test("a plan task puts a child's deploy plan in its place", () => {
  const { app, bundle } = bundleWith({
    tasks: { seed: applying(job('seed')) },
    plans: { deploy: planOf('child', 'seed') },
  });
  const child = new OperatorBundle(bundle, 'store');
  child.addObject(deployment('store'));
  child.addObject(configMap('store'));
  bundle.addTask('child', { kind: 'plan', bundle: child });
  expect(namesOf(app.synthObjects())).toEqual(['ConfigMap store', 'Deployment store', 'Job seed']);
});

test('parameters give their values, defaults and placeholders', () => {
  const parameters = { size: { type: 'integer', default: 1 }, tier: { default: 'gold' }, backup: { runTime: true } };
  const { bundle } = bundleWith({ parameters, values: { size: 3 } });
  expect([bundle.parameter('size', 'integer'), bundle.parameter('tier'), bundle.parameter('backup')]).toEqual([
    3,
    'gold',
    '$(opsynth:backup)',
  ]);
});

const jar = { crds: [crdOf('Jar')], userRoles: false, samples: [resourceOf('Jar', 'plums')] };

test.each([
  [
    { plans: { fix: planOf('reources') } },
    "plans.fix.phases[0].steps[0].tasks[0] is 'reources'; there is no such task; did you mean 'resources'?",
  ],
  [{ plans: { fix: planOf('crds', 'crds') } }, "steps[1].name is 'crds'; an earlier one has this name"],
  [{ plans: { fix: { phases: [] } } }, 'plans.fix.phases is []; give at least one'],
  [{ plans: { fix: { ...planOf('crds'), strategy: 'paralel' } } }, "did you mean 'parallel'?"],
  [{ tasks: { a: { kind: 'aply' } } }, "tasks.a.kind is 'aply'; did you mean 'apply'?"],
  [{ tasks: { a: { kind: 'apply' } } }, 'tasks.a.resources: this is required'],
  [{ tasks: { a: { kind: 'toggle', parameter: 'on', resources: [] } } }, 'there is no such boolean parameter'],
  [
    { tasks: { a: { kind: 'pipe', pod: job('j'), files: [{ path: '/a', kind: 'Secret', name: 's' }] } } },
    'use one Pod',
  ],
  [{ ...jar, plans: { deploy: planOf('resources', 'crds') } }, 'step resources applies Jar shop/plums before its CRD'],
  [
    { ...jar, plans: { deploy: { phases: [{ ...planOf('crds', 'resources').phases[0], strategy: 'parallel' }] } } },
    'before its CRD',
  ],
  [
    { ...jar, plans: { deploy: planOf('crds') } },
    "no step applies Jar shop/plums; name it in a task, or add the built-in task 'resources'",
  ],
  [{ parameters: { size: {} } }, 'values.size: the parameter is required'],
  [
    { parameters: { size: { type: 'integer' } }, values: { size: '3' } },
    "values.size is '3'; use a value of type integer",
  ],
  [{ parameters: { tier: { enum: ['a', 'b'], default: 'c' } } }, "parameters.tier.default is 'c'; use one of 'a', 'b'"],
  [{ parameters: { size: { default: '' } }, values: { szie: '' } }, "there is no such parameter; did you mean 'size'?"],
  [
    { parameters: { size: { default: '', trigger: 'resize' } } },
    "parameters.size.trigger is 'resize'; db has no such plan",
  ],
  [{ health: [{ apiVersion: 'a/v1', kind: 'A', ready: [{ field: 'status["x"]', equals: 1 }] }] }, 'use a dotted path'],
])('mistake %# stops the synth under either App', (props, message) => {
  expect(errorsOf(bundleWith(props).app)).toEqual([expect.stringContaining(message)]);
  const chart = Testing.chart();
  new OperatorBundle(chart, 'db', { namespace: 'shop', ...props });
  expect(() => Testing.synth(chart)).toThrow(message);
});

test('plans that run each other are a cycle', () => {
  const { app, chart, bundle } = bundleWith({ plans: { ping: planOf('call') } });
  const other = new OperatorBundle(chart, 'web', {
    tasks: { call: { kind: 'plan', bundle, plan: 'ping' } },
    plans: { pong: planOf('call') },
  });
  bundle.addTask('call', { kind: 'plan', bundle: other, plan: 'pong' });
  expect(errorsOf(app)).toEqual([expect.stringContaining('ping of db -> pong of web -> ping of db')]);
});

test('a run-time parameter cannot be in a deployed object', () => {
  const { app, bundle } = bundleWith({ parameters: { backup: { runTime: true } } });
  bundle.addObject(configMap('c', { name: bundle.parameter('backup') }));
  expect(errorsOf(app)).toEqual([expect.stringContaining("uses the run-time parameter 'backup'")]);
});

test("cdk8s's own App never writes an on-demand object", () => {
  const withPlain = Testing.chart();
  new OperatorBundle(withPlain, 'db', { tasks: { wipe: applying(job('wipe')) }, plans: { wipe: planOf('wipe') } });
  expect(Testing.synth(withPlain)).toEqual([]);
  const withConstruct = Testing.chart();
  const tasks = { wipe: applying(new Manifest(withConstruct, 'wipe', job('wipe'))) };
  new OperatorBundle(withConstruct, 'db', { tasks, plans: { wipe: planOf('wipe') } });
  expect(() => Testing.synth(withConstruct)).toThrow("cdk8s's App would write Job wipe");
});

test.each(['deploy', 'tidy'])('an object that %s only deletes needs just a name, and is never deployed', (plan) => {
  const old = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'old' } };
  const { app } = bundleWith({
    tasks: { bye: { kind: 'delete', resources: [old, configMap('old')] } },
    plans: { [plan]: planOf('bye') },
  });
  expect(app.synthObjects()).toEqual([]);
});

test('an object to delete needs its name', () => {
  const tasks = { bye: { kind: 'delete', resources: [{ apiVersion: 'apps/v1', kind: 'Deployment' }] } };
  expect(errorsOf(bundleWith({ tasks, plans: { tidy: planOf('bye') } }).app)).toEqual([
    expect.stringContaining('metadata.name'),
  ]);
});

test("late values in a task's plain object are filled in", () => {
  const tasks = { put: applying(configMap('late', { key: Lazy.any({ produce: () => 'value' }) })) };
  const { app } = bundleWith({ tasks, plans: { deploy: planOf('put') } });
  expect(app.synthObjects()).toMatchObject([{ data: { key: 'value' } }]);
});

test("the App's resolvers reach a task's plain object", () => {
  const resolvers = [{ resolve: (context) => context.value === 'TOKEN' && context.replaceValue('value') }];
  const { app, chart } = newChart({ resolvers });
  const tasks = { put: applying(configMap('late', { key: 'TOKEN' })) } as never;
  new OperatorBundle(chart, 'db', { tasks, plans: { deploy: planOf('put') } });
  expect(app.synthObjects()).toMatchObject([{ data: { key: 'value' } }]);
});

test('a dependency holds through a construct that has no objects', () => {
  const { app, chart, bundle } = bundleWith({});
  new Manifest(chart, 'last', deployment('last')).addDependency(bundle);
  bundle.node.addDependency(new Manifest(chart, 'first', deployment('first')));
  expect(namesOf(app.synthObjects())).toEqual(['Deployment first', 'Deployment last']);
});

test('a bundle with its own plan waits for what its objects depend on', () => {
  const { app, chart, bundle } = bundleWith({ plans: { deploy: planOf('resources') } });
  bundle.addObject(deployment('inner')).addDependency(new Manifest(chart, 'outer', deployment('outer')));
  expect(namesOf(app.synthObjects())).toEqual(['Deployment outer', 'Deployment inner']);
  expect(warnings).toEqual([]);
});

test('a dependency that a written plan goes against is a warning', () => {
  const { app, bundle } = bundleWith({ plans: { deploy: planOf('resources') } });
  bundle.addObject(deployment('second')).addDependency(bundle.addObject(deployment('first')));
  app.synthObjects();
  expect(warnings).toEqual([expect.stringMatching(/Deployment.second: .*Deployment.first.*\[dependency-ignored\]$/)]);
});
