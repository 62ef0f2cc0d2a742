import { spawnSync } from 'node:child_process';
import { Testing } from 'cdk8s';
import { OperatorBundle, ValkeyCluster } from 'opsynth';
import { exportKudoPackage } from '../../../lib/output/kudo';
import { synthesize } from '../../../lib/compile/compile';
import { captureWarnings, configMap, crdOf, job, newChart, planOf } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { type ExportCase, exported, ourOperators } from '../export-support';

const warnings = captureWarnings();

const awkward = {
  jinja: '{{ item }} {{{ x }}} {{- y -}} }} {% if %}',
  script: 'a\n---\nkind: Namespace\n{{/* b */}}\n',
  flow: 'match: [{kind: Namespace}, {{kind: Namespace}}, {{{kind: Namespace}}}]',
  missing: '<no value>',
  mark: '@opsynthmark@ {system:serviceaccount:shop:larder',
};

function larder(chart) {
  const bundle = new OperatorBundle(chart, 'larder', {
    version: '1.2.3',
    kubernetesVersion: '>=1.30 <1.40',
    createNamespace: true,
    image: 'larder:1',
    crds: [crdOf('Jar')],
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }],
    parameters: {
      extra: { type: 'boolean', default: true },
      size: { type: 'integer', default: 3 },
      'backup-id': { runTime: true },
    },
  });
  bundle.addObject(configMap('texts', awkward));
  const initContainers = [{ name: 'make', image: 'maker:1', volumeMounts: [{ name: 'out', mountPath: '/out' }] }];
  const spec = {
    initContainers,
    containers: [{ name: 'read', image: 'maker:1' }],
    volumes: [{ name: 'out', emptyDir: {} }],
  };
  const restore = job('restore', {
    args: [`{{ "kind: Namespace" }} ${bundle.parameter('backup-id')}`],
    envFrom: [{ secretRef: { name: 'key' } }],
  });
  bundle.addTask('extra', { kind: 'toggle', parameter: 'extra', resources: [configMap('extra')] });
  bundle.addTask('key', {
    kind: 'pipe',
    pod: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'maker' }, spec },
    files: [{ path: '/out/key', kind: 'Secret', name: 'key' }],
  });
  bundle.addTask('restore', { kind: 'apply', resources: [restore] });
  bundle.addTask('tidy', { kind: 'delete', resources: [restore] });
  bundle.addTask('stop', { kind: 'dummy', outcome: 'fail', message: 'not now' });
  bundle.addPlan('restore', planOf('extra', 'key', 'restore', 'tidy'));
  bundle.addPlan('refuse', {
    description: 'Refuses.',
    phases: [
      { name: 'main', approval: true, steps: [{ name: 'stop', tasks: ['stop', 'resources'], timeoutSeconds: 5 }] },
    ],
  });
  return bundle;
}

function nested(chart) {
  const outer = new OperatorBundle(chart, 'outer', { version: '1.0.0' });
  outer.addObject(configMap('first'));
  const inner = new OperatorBundle(outer, 'inner');
  inner.addTask('one', { kind: 'apply', resources: [configMap('one')] });
  inner.addPlan('deploy', planOf('one'));
  return outer;
}

function store(chart) {
  const bundle = new OperatorBundle(chart, 'store', { version: '1.0.0' });
  new ValkeyCluster(bundle, 'cache', { shards: 3, replicas: 1, auth: 'none', persistence: { size: '1Gi' } });
  return bundle;
}

const cases: ExportCase[] = [...ourOperators, { title: 'every kind of task', define: larder }];
const compound: ExportCase[] = [
  { title: 'nested plans', define: nested },
  { title: 'a store', define: store },
];

test('writes the namespace and run-time parameters as variables, and fixed parameters with one choice', () => {
  const { text, read } = exported(exportKudoPackage, larder);
  expect(read('operator.yaml')).toMatchObject({
    operatorVersion: '1.2.3',
    kubernetesVersion: '1.30.0',
    namespaceManifest: 'namespace.yaml',
  });
  expect(text('templates/shop-larder-clusterrolebinding.yaml')).toMatch(/namespace: .\{\{ \.Namespace }}.\n/);
  expect(text('templates/restore-job.yaml')).toContain('(index $ "Params" "backup-id") | toJson }}');
  expect(text('templates/restore-job.yaml')).toContain('name: {{ .Pipes.file | quote }}');
  expect(read('params.yaml').parameters).toContainEqual({ name: 'size', type: 'integer', default: '3', enum: ['3'] });
});

test('warns of what KUDO cannot hold', () => {
  exported(exportKudoPackage, larder);
  exported(exportKudoPackage, nested);
  const reported = warnings
    .join('\n')
    .split('\n')
    .filter((line) => line.endsWith('[kudo-export]'));
  for (const loss of [
    'no approvals',
    'no time limits',
    'lower bound',
    'values of size',
    'names of its own',
    'copied in',
  ]) {
    expect(reported).toContainEqual(expect.stringContaining(loss));
  }
});

test.each([
  [{}, "exportKudoPackage.version: a KUDO package needs a version such as '1.0.0'"],
  [{ version: '1.0', directory: 'dist/kudo' }, "is inside the App's outdir"],
  [{ folder: 'x' }, 'exportKudoPackage.folder: there is no such prop'],
])('refuses the options %j', (options, message) => {
  expect(() => exported(exportKudoPackage, (chart) => new OperatorBundle(chart, 'bare'), options)).toThrow(message);
});

test("says that cdk8s's App would not write it", () => {
  const chart = Testing.chart();
  exportKudoPackage(new OperatorBundle(chart, 'bare'), { directory: 'package' });
  expect(() => Testing.synth(chart)).toThrow("use opsynth's App");
});

/** The plans with default strategies written out, and with each task's objects in place of their ids. */
function plansOf(app, bundle) {
  const { bundles, resources } = synthesize(app);
  const { plans = {}, tasks = {} } = bundles.get(bundle.node.path) ?? {};
  const resolve = (task) => ({
    ...task,
    pod: resources.get(task.pod)?.object,
    resources: task.resources?.map((id) => ({ ...resources.get(id), id: undefined })),
  });
  return Object.entries(plans).map(([name, plan]) => ({
    name,
    strategy: 'serial',
    ...plan,
    phases: plan.phases.map((phase) => ({
      strategy: 'serial',
      ...phase,
      steps: phase.steps.map((step) => ({ ...step, does: step.tasks.map((task) => resolve(tasks[task])) })),
    })),
  }));
}

describeWith(['OPSYNTH_TEST_HELM'], 'an exported package, read back', () => {
  function readBack(path: string, name: string, namespace?: string) {
    const { app, chart } = newChart();
    return {
      app,
      bundle: OperatorBundle.fromKudoPackage(chart, name, { path, namespace, helm: setting('OPSYNTH_TEST_HELM') }),
    };
  }

  test.each(cases)('has the objects and plans of $title', ({ define, options }) => {
    const first = exported(exportKudoPackage, define, options);
    const second = readBack(first.folder, first.bundle.name);
    expect(plansOf(first.app, first.bundle)).not.toEqual([]);
    expect(plansOf(second.app, second.bundle)).toEqual(plansOf(first.app, first.bundle));
    expect(second.app.synthObjects()).toEqual(first.app.synthObjects());
  });

  test.each(compound)('has the objects of $title', ({ define, options }) => {
    const first = exported(exportKudoPackage, define, options);
    const texts = (app) =>
      app
        .synthObjects()
        .map((object) => JSON.stringify(object))
        .sort();
    expect(texts(readBack(first.folder, first.bundle.name).app)).toEqual(texts(first.app));
  });

  test('installs into another namespace', () => {
    const objects = readBack(exported(exportKudoPackage, larder).folder, 'larder', '123').app.synthObjects();
    expect(objects.find(({ kind }) => kind === 'Namespace')?.metadata?.name).toBe('123');
    expect(objects.find(({ kind }) => kind === 'ClusterRoleBinding')?.subjects).toMatchObject([{ namespace: '123' }]);
  });
});

describeWith(['OPSYNTH_TEST_KUDO'], "KUDO's package verify", () => {
  test.each([...cases, ...compound])('accepts $title', ({ define, options }) => {
    const { folder } = exported(exportKudoPackage, define, options);
    const { stdout, stderr } = spawnSync(setting('OPSYNTH_TEST_KUDO'), ['package', 'verify', folder], {
      encoding: 'utf8',
    });
    expect(stdout + stderr).toContain('package is valid');
  });
});
