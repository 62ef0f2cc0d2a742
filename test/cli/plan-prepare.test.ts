import type { Chart } from 'cdk8s';
import { OperatorBundle } from '../../lib/import/operator-bundle';
import type { OperatorBundleProps } from '../../lib/bundle/props';
import { describeWork } from '../../lib/cli/plan-outline';
import { Catalog } from '../../lib/cluster/plans/catalog';
import { Journal } from '../../lib/cluster/plans/journal';
import { checkServerVersion, type PreparedRun, prepareRun, type RunRequest } from '../../lib/cluster/plans/prepare';
import type { RunRecord, StateRecord } from '../../lib/cluster/plans/state';
import { findTarget, type TargetFlags } from '../../lib/cluster/plans/target';
import { nodesOf, pathsOf, toStatus } from '../../lib/cluster/plans/tree';
import { refuseIncomplete } from '../../lib/cluster/releases/run-objects';
import { readSynthesizedFolder } from '../../lib/output/synthesized-folder';
import { configMap, planOf, service, synthesized } from './plan-fixture';

type Options = Partial<RunRequest> & TargetFlags & { records?: StateRecord[] };

function prepare(define: (chart: Chart) => unknown, plan: string, { records = [], ...options }: Options = {}) {
  const folder = readSynthesizedFolder(synthesized(define));
  const catalog = new Catalog(folder);
  const request = {
    folder,
    catalog,
    target: findTarget(catalog, plan, options),
    values: {},
    alsoDelete: [],
    restart: false,
  };
  return prepareRun({ ...request, ...options }, { records, namespaceIds: new Map([['shop', 'uid-1']]) });
}

const stepsOf = ({ tree }: PreparedRun) =>
  [...pathsOf(tree)].flatMap(([{ work }, path]) => (work ? `${path}: ${describeWork(work)}` : []));

function store(chart: Chart, name: string, props: OperatorBundleProps = {}) {
  const bundle = new OperatorBundle(chart, name, props);
  bundle.addObject(configMap(name));
  bundle.addObject(service(name));
  return bundle;
}

describe('a changed bundle', () => {
  const define = (chart: Chart) => {
    store(chart, 'a', {
      createNamespace: true,
      version: '2.0.0',
      parameters: {
        size: { default: 'big', trigger: 'resize' },
        tls: { default: 'on', trigger: 'deploy' },
        zone: { default: 'east', immutable: true },
        color: { default: 'red' },
      },
      plans: { upgrade: planOf('config', 'resources'), update: planOf('config'), resize: planOf('resources') },
    });
    store(chart, 'b');
  };
  const deployed = (version: string, parameters = {}, uid = 'uid-1'): Options => ({
    records: [
      {
        type: 'bundle',
        subject: 'shop/a',
        version,
        parameters: { size: 'big', tls: 'on', zone: 'east', color: 'red', ...parameters },
        namespaces: { shop: uid },
      },
    ],
  });
  const innerPlans = ({ tree }: PreparedRun) =>
    nodesOf(tree).flatMap(({ type, bundle, name }) => (type === 'plan' && bundle ? name : []));

  test('runs its upgrade where its workloads would be applied, and leaves the others in place', () => {
    expect(stepsOf(prepare(define, 'deploy', deployed('1.0.0')))).toEqual([
      'namespaces/shop: apply Namespace shop',
      'config/shop: apply ConfigMap shop/b',
      'resources/shop: apply Service shop/b',
      'resources/shop/shop/a:upgrade/main/config: apply ConfigMap shop/a',
      'resources/shop/shop/a:upgrade/main/resources: apply Service shop/a',
    ]);
  });

  test.each([
    ['nothing', 'deploy', deployed('2.0.0'), []],
    ['a plain parameter', 'deploy', deployed('2.0.0', { color: 'blue' }), ['update']],
    ['one with a trigger and one without', 'deploy', deployed('2.0.0', { color: 'blue', size: 'small' }), ['resize']],
    ['the version and two triggers', 'deploy', deployed('1.0.0', { size: 'small', tls: 'off' }), ['upgrade']],
    ['the version, in a namespace since deleted', 'deploy', deployed('1.0.0', { zone: 'west' }, 'uid-0'), []],
    ['nothing', 'upgrade', deployed('2.0.0'), ['upgrade']],
    ['the version', 'update', deployed('1.0.0'), ['upgrade']],
  ])('with a change of %s, %s runs the right plan', (_, plan, options, expected) => {
    expect(innerPlans(prepare(define, plan, options))).toEqual(expected);
  });

  test('is refused for an immutable parameter or two triggers, unless the run leaves it alone', () => {
    expect(() => prepare(define, 'deploy', deployed('1.0.0', { zone: 'west' }))).toThrow('zone is immutable');
    expect(() => prepare(define, 'deploy', deployed('2.0.0', { size: 's', tls: 'off' }))).toThrow(
      'size triggers resize, tls triggers deploy',
    );
    expect(stepsOf(prepare(define, 'deploy', { ...deployed('2.0.0', { zone: 'west' }), bundle: 'b' }))).toHaveLength(2);
    expect(stepsOf(prepare(define, 'cleanup', deployed('2.0.0', { zone: 'west' })))).toHaveLength(2);
  });

  test('resumes with the same tree after its new version has been recorded', () => {
    const first = prepare(define, 'deploy', deployed('1.0.0'));
    const records = [...(deployed('2.0.0').records ?? []), { ...first.record, tree: toStatus(first.tree) }];
    const second = prepare(define, 'deploy', { records });
    expect([second.resumes, stepsOf(second)]).toEqual([true, stepsOf(first)]);
  });
});

describe('cleanup', () => {
  const define = (chart: Chart) => {
    store(chart, 'a', {
      createNamespace: true,
      tasks: { note: { kind: 'apply', resources: [configMap('note')] } },
      plans: { note: planOf('note') },
    });
    store(chart, 'b', {
      tasks: { bye: { kind: 'delete', resources: [configMap('old')] } },
      plans: { cleanup: planOf('bye') },
    });
  };

  test("is deploy backwards, with a bundle's own cleanup in its place", () => {
    expect(stepsOf(prepare(define, 'cleanup'))).toEqual([
      'on demand/leftovers: delete ConfigMap shop/note',
      'resources/shop: delete Service shop/a',
      'resources/shop/shop/b:cleanup/main/bye: delete ConfigMap shop/old',
      'config/shop: delete ConfigMap shop/a',
    ]);
  });

  test('deletes what an on-demand plan has piped only with --delete all', () => {
    const spec = {
      initContainers: [{ name: 'write', image: 'busybox', volumeMounts: [{ name: 'out', mountPath: '/out' }] }],
      containers: [{ name: 'main', image: 'busybox' }],
      volumes: [{ name: 'out', emptyDir: {} }],
    };
    const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'keys' }, spec };
    const piping = (chart: Chart) =>
      store(chart, 'a', {
        tasks: { keys: { kind: 'pipe', pod, files: [{ path: '/out/key', kind: 'Secret', name: 'key' }] } },
        plans: { keys: planOf('keys') },
      });
    expect(stepsOf(prepare(piping, 'cleanup'))[0]).toBe('on demand/leftovers: delete Pod shop/keys');
    expect(stepsOf(prepare(piping, 'cleanup', { alsoDelete: ['all'] }))[0]).toBe(
      'on demand/leftovers: delete Pod shop/keys; delete Secret key',
    );
  });

  test('deletes a Namespace only with --delete all', () => {
    expect(stepsOf(prepare(define, 'cleanup', { alsoDelete: ['crds', 'claims'] })).join()).not.toContain('Namespace');
    expect(stepsOf(prepare(define, 'cleanup', { alsoDelete: ['all'] })).at(-1)).toBe(
      'namespaces/shop: delete Namespace shop',
    );
  });
});

describe('a plan on demand', () => {
  const define = (chart: Chart, text = 'from') =>
    ['a', 'b'].forEach((name) => {
      const bundle = store(chart, name, {
        kubernetesVersion: '>=1.31',
        parameters: { from: { runTime: true }, mode: { runTime: true, enum: ['fast', 'safe'], default: 'safe' } },
      });
      const data = { text: `${text} ${bundle.parameter('from')}, ${bundle.parameter('mode')}` };
      bundle.addTask('restore', { kind: 'apply', resources: [configMap(`${name}-restore`, data)] });
      bundle.addPlan('restore', planOf('restore'));
    });
  const given = { bundle: 'a', values: { from: '$& "$(opsynth:mode)"' } };
  const textOf = (run: PreparedRun) => run.objectOf('/ConfigMap/shop/a-restore').data;

  test('needs a choice among the bundles that have it', () => {
    expect(() => prepare(define, 'restore')).toThrow('shop/a, shop/b; choose one with --bundle, or pass --all');
    expect(() => prepare(define, 'restor')).toThrow("did you mean 'restore'?");
    expect(stepsOf(prepare(define, 'restore', { all: true, values: { from: 'x' } }))).toHaveLength(2);
  });

  test('gets its values as text, and needs them only if it uses them', () => {
    expect(textOf(prepare(define, 'restore', given))).toEqual({ text: 'from $& "$(opsynth:mode)", safe' });
    expect(() => prepare(define, 'restore', { bundle: 'a', values: { mode: 'rash', form: 'x' } })).toThrow(
      /form: .*did you mean 'from'\?\nthe plan needs --param from=VALUE\n--param mode is 'rash'; use one of 'fast', 'safe'/,
    );
    expect(stepsOf(prepare(define, 'deploy'))).toHaveLength(2);
  });

  test('resumes with its values, but not once it has ended, changed or been overtaken', () => {
    const first = prepare(define, 'restore', given);
    const record: RunRecord = { ...first.record, tree: { ...toStatus(first.tree), state: 'running' } };
    expect(textOf(prepare(define, 'restore', { bundle: 'a', records: [record] }))).toEqual(textOf(first));
    const resumes = (changes: Partial<RunRecord>, text?: string) =>
      prepare((chart) => define(chart, text), 'restore', { ...given, records: [{ ...record, ...changes }] }).resumes;
    expect(resumes({})).toBe(true);
    expect(resumes({}, 'other')).toBe(false);
    expect(resumes({ superseded: true })).toBe(false);
    expect(resumes({ namespaces: { shop: 'uid-0' } })).toBe(false);
    expect(resumes({ tree: { ...record.tree, state: 'failed' } })).toBe(false);
  });

  test("is checked against the server's version", () => {
    const run = prepare(define, 'restore', given);
    expect(() => checkServerVersion(run, 'v1.30.9')).toThrow(
      'shop/a needs Kubernetes >=1.31, and the server is v1.30.9',
    );
    expect(() => checkServerVersion(run, 'v1.31.0-gke.1')).not.toThrow();
  });
});

describe('a bundle that is installed once', () => {
  const deploy = { ...planOf('config', 'resources'), once: true };
  const define =
    (annotations = {}) =>
    (chart: Chart) =>
      store(chart, 'a', { plans: { deploy, upgrade: planOf('resources') } }).addObject({
        ...configMap('seed'),
        metadata: { name: 'seed', annotations },
      });
  const planNode = ({ tree }: PreparedRun) => nodesOf(tree).find(({ type, bundle }) => type === 'plan' && bundle);

  /** The state after a first deploy that is killed in the bundle's plan, or just after it. */
  async function stateAfter(isInstalled: boolean) {
    const records: StateRecord[] = [];
    const api = { get: async () => ({ metadata: { uid: 'uid-1' } }) };
    const run = prepare(define(), 'deploy');
    const journal = new Journal({ api, write: async (record) => void records.push(record) } as never, run);
    await journal.begin();
    if (isInstalled) await journal.noteOutcome(planNode(run));
    return records;
  }

  test.each([
    { isInstalled: false, restart: false, plan: 'deploy' },
    { isInstalled: false, restart: true, plan: 'deploy' },
    { isInstalled: true, restart: false, plan: 'deploy' },
    { isInstalled: true, restart: true, plan: 'upgrade' },
  ])(
    'without a version runs $plan (installed: $isInstalled, restart: $restart)',
    async ({ isInstalled, restart, plan }) => {
      const run = prepare(define(), 'deploy', { records: await stateAfter(isInstalled), restart });
      expect([planNode(run).name, run.resumes]).toEqual([plan, !restart]);
    },
  );

  test('can be pruned without an install hook, but not without another object', async () => {
    const options = { records: await stateAfter(true), restart: true };
    const live = { of: (object) => (object.metadata.name === 'seed' ? undefined : object), isUnreadable: () => false };
    const check = (annotations) => () =>
      refuseIncomplete(prepare(define(annotations), 'deploy', options), live as never);
    expect(check({ 'helm.sh/hook': 'pre-install' })).not.toThrow();
    expect(check({})).toThrow(/does not make ConfigMap shop\/seed, .*; have its bundle's upgrade plan apply it/);
  });

  test.each([
    [{ deploy }, 'plans.deploy.once is true; no plan could run in its place later'],
    [{ seed: deploy }, 'plans.seed.once is true; only the plan deploy can run once'],
  ])('is refused where that would mean nothing', (plans, message) => {
    expect(() => synthesized((chart) => store(chart, 'a', { plans }))).toThrow(message);
  });
});
