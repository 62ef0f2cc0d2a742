import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { parseAllDocuments } from 'yaml';
import { Manifest, OperatorBundle, validate } from '../../../lib';
import { captureWarnings, configMap, errorsOf, job, newChart, planOf } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { annotationsIn, claim, documentsIn, objectsIn, synthProject } from './larder';

const warnings = captureWarnings();
const argoCd = { repoUrl: 'https://git.example.com/shop.git' };
const all = { argoCd, flux: true, kustomize: true };

test('dist stays the same, whatever else is written', () => {
  const [plain, full] = [{}, all].map((props) => join(synthProject(props), 'dist'));
  expect(readdirSync(full)).toEqual(readdirSync(plain));
  for (const name of readdirSync(plain))
    expect(readFileSync(join(full, name))).toEqual(readFileSync(join(plain, name)));
});

describe('Argo CD', () => {
  test('waves follow the plan, Jobs are hooks, data is kept, and claims wait for their pods', () => {
    const [wave, options] = ['argocd.argoproj.io/sync-wave', 'argocd.argoproj.io/sync-options'];
    const kept = 'Prune=false,Delete=false';
    expect(annotationsIn(synthProject({ argoCd }), 'dist-argocd/manifests')).toEqual({
      'Namespace shop': { [wave]: '1000', [options]: kept },
      'CustomResourceDefinition jars.larder.example.com': { [wave]: '2000', [options]: `ServerSideApply=true,${kept}` },
      'PersistentVolumeClaim shelves': { [wave]: '5000', [options]: kept },
      'Deployment larder': { [wave]: '5000' },
      'Jar plums': { [wave]: '6000' },
      'Job label': {
        [wave]: '6001',
        'argocd.argoproj.io/hook': 'Sync',
        'argocd.argoproj.io/hook-delete-policy': 'BeforeHookCreation',
      },
      'ConfigMap label-job-digest': { [wave]: '6001' },
      'PersistentVolumeClaim spare': {
        [wave]: '6002',
        [options]: kept,
        'argocd.argoproj.io/ignore-healthcheck': 'true',
      },
    });
  });

  test('each environment has the path of its own folder, and two of one name are reported', () => {
    const [project, start] = [temporaryFolder(), process.cwd()];
    process.chdir(project);
    try {
      for (const [environment, name] of [
        ['prod', 'shop'],
        ['test', 'shop-test'],
        ['staging', 'shop'],
      ]) {
        const { app, chart } = newChart({ outdir: `dist/${environment}`, name, argoCd });
        new Manifest(chart, 'c', configMap('c'));
        app.synth();
      }
    } finally {
      process.chdir(start);
    }
    const [{ spec }] = objectsIn(project, 'dist/prod-argocd/application.yaml');
    expect(spec.source.path).toBe('dist/prod-argocd/manifests');
    expect(warnings).toEqual([expect.stringContaining('the Application in prod-argocd is also named shop,')]);
  });

  test("an object's own sync options are merged, and its own wave is reported", () => {
    const annotations = {
      'argocd.argoproj.io/sync-options': 'Replace=true, Prune=confirm',
      'argocd.argoproj.io/sync-wave': '-1',
    };
    const root = synthProject(
      { argoCd },
      (chart) => new Manifest(chart, 'c', { ...claim('c'), metadata: { name: 'c', annotations } }),
    );
    expect(objectsIn(root, 'dist-argocd/manifests')[0].metadata.annotations['argocd.argoproj.io/sync-options']).toBe(
      'Replace=true,Prune=confirm,Delete=false',
    );
    expect(warnings).toEqual([expect.stringContaining('[sync-wave-replaced]')]);
  });

  test('the Application points at the manifests, and the patch has a check for each kind', () => {
    const root = synthProject({ argoCd: { ...argoCd, path: './teams/shop/dist-argocd/', automated: true } });
    expect(documentsIn(root, 'dist-argocd/application.yaml')).toMatchSnapshot();
    expect(Object.keys(documentsIn(root, 'dist-argocd/argocd-cm-patch.yaml')[0].data)).toEqual([
      'resource.customizations.health.PersistentVolumeClaim',
      'resource.customizations.health.larder.example.com_Jar',
    ]);
  });
});

describe('Flux', () => {
  test('each step depends on the one before it, and knows the health of its kinds', () => {
    const steps = documentsIn(synthProject({ flux: true, name: 'app' }), 'dist-flux/steps.yaml');
    expect(
      steps.map(({ metadata, spec }) => [metadata.name, spec.dependsOn?.[0].name, spec.healthCheckExprs?.[0].kind]),
    ).toEqual([
      ['app-shop-namespaces', undefined, undefined],
      ['app-shop-crds', 'app-shop-namespaces', undefined],
      ['app-shop-config', 'app-shop-crds', 'PersistentVolumeClaim'],
      ['app-shop-operators', 'app-shop-config', undefined],
      ['app-shop-resources', 'app-shop-operators', 'Jar'],
      ['app-shop-resources-2', 'app-shop-resources', undefined],
    ]);
    expect(steps[4]).toMatchSnapshot();
  });

  test('data is never pruned, and a changed Job is made anew', () => {
    const annotations = annotationsIn(synthProject({ flux: true }), 'dist-flux/steps');
    expect(annotations['PersistentVolumeClaim spare']).toEqual({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' });
    expect(annotations['Job label']).toEqual({ 'kustomize.toolkit.fluxcd.io/force': 'enabled' });
    expect(annotations['Deployment larder']).toBeUndefined();
  });

  test('long names fit a label and stay apart', () => {
    const root = synthProject({ flux: true }, (chart) => {
      for (const end of ['a', 'b'])
        new Manifest(new Chart(chart, 'x'.repeat(60) + end, { namespace: 'shop' }), 'c', configMap(end));
    });
    const names = documentsIn(root, 'dist-flux/steps.yaml').map(({ metadata }) => metadata.name);
    expect(names.map((name) => name.length)).toEqual([63, 63]);
    expect(names[0]).not.toBe(names[1]);
  });

  test('an object with no namespace is refused', () => {
    expect(() =>
      synthProject({ flux: true }, (chart) => new Manifest(new Chart(chart, 'bare'), 'c', configMap('c'))),
    ).toThrow('ConfigMap c has no namespace');
  });
});

test('what the roads cannot do is said', () => {
  const seed = job('seed');
  const deploy = { phases: [{ ...planOf('seed', 'tidy').phases[0], approval: true }] };
  const tasks = { seed: { kind: 'apply', resources: [seed] }, tidy: { kind: 'delete', resources: [seed] } };
  synthProject(all, (chart) => new OperatorBundle(chart, 'db', { tasks, plans: { deploy, upgrade: planOf('seed') } }));
  expect(warnings).toEqual([
    expect.stringContaining(
      'shop/db: step seed applies Job shop/seed, which step tidy deletes; kubectl, Argo CD and Flux cannot do that',
    ),
    expect.stringContaining('shop/db: phase main waits for approval;'),
    expect.stringContaining('shop/db: Argo CD and Flux will not run the upgrade plan'),
  ]);
});

test.each([
  [{ argoCd: {} }, 'argoCd.repoUrl: this is required'],
  [{ argoCd: { repoUrl: 'https://ghp_hidden@git.example.com/a.git' } }, 'argoCd.repoUrl: it holds credentials'],
  [{ flux: { interval: '10' } }, "flux.interval is '10'; use a duration"],
  [{ flux: { directory: '../deploy' } }, 'flux.path: it cannot be told from directory'],
  [{ flux: { sourceRef: { kind: 'GitRepo', name: 'a' } } }, "flux.sourceRef.kind is 'GitRepo'"],
  [{ flux: { postBuild: { substitute: { 'a-b': 'c' } } } }, 'use letters, digits and _'],
  [{ flux: { postBuild: { substituteFrom: [{ kind: 'Secret' }] } } }, 'substituteFrom[0].name: this is required'],
  [{ kustomize: { folder: 'x' } }, 'kustomize.folder: there is no such prop'],
])('%j is refused', (props, message) => {
  const errors = errorsOf(newChart(props).app);
  expect(errors).toEqual([expect.stringContaining(message)]);
  expect(errors[0]).not.toContain('hidden');
});

describeWith(['OPSYNTH_TEST_KUSTOMIZE'], 'kustomize build', () => {
  const build = (...path: string[]) =>
    parseAllDocuments(
      execFileSync(setting('OPSYNTH_TEST_KUSTOMIZE'), ['build', join(...path)], { encoding: 'utf8' }),
    ).map((each) => each.toJS());

  test("gives dist's objects in dist's order, and takes Flux's folders", () => {
    const root = synthProject(all);
    expect(build(root, 'dist-kustomize')).toEqual(objectsIn(root, 'dist'));
    const steps = build(root, 'dist-flux');
    expect(steps.flatMap(({ spec }) => build(root, spec.path))).toHaveLength(objectsIn(root, 'dist').length);
  });
});

describeWith(['OPSYNTH_TEST_GITOPS_CRDS'], "Argo CD's and Flux's own CRDs", () => {
  test('accept the Application and the Kustomizations', () => {
    const root = synthProject({ argoCd: { ...argoCd, automated: true }, flux: { serviceAccountName: 'deployer' } });
    const objects = [
      ...documentsIn(root, 'dist-argocd/application.yaml'),
      ...documentsIn(root, 'dist-flux/steps.yaml'),
    ];
    expect(validate(objects, { crds: objectsIn(setting('OPSYNTH_TEST_GITOPS_CRDS')) })).toEqual([]);
  });
});
