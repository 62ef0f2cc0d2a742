import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart, Testing } from 'cdk8s';
import { OperatorBundle, suppressFindings } from '../../../lib';
import { compareSettings, settingsOf } from '../../../lib/cluster/plans/changes';
import { synthesize } from '../../../lib/compile/compile';
import { readCrds } from '../../../lib/import/types/read-crds';
import { argoCdFiles } from '../../../lib/output/gitops/argo-cd';
import { visitsOf } from '../../../lib/plan/walk';
import { captureWarnings, configMap, deployment, errorsOf, job, namesOf, newChart } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { crdWith } from '../types/support';
import { chartWith, hook } from './charts';

const warnings = captureWarnings();
const crds = readFileSync(join(__dirname, '../../fixtures/import/crds.yaml'), 'utf8');

function adopt(props, appProps = {}) {
  const { app, chart } = newChart(appProps);
  const bundle = OperatorBundle.fromHelmChart(chart, 'larder', { helm: process.env.OPSYNTH_TEST_HELM, ...props });
  return { app, bundle };
}

/** Each plan of the bundle, as the objects of each step that has any. */
function plansOf(app) {
  const { bundles, resources } = synthesize(app);
  const bundle = bundles.get('shop/larder');
  const linesOf = (plan: string) =>
    visitsOf(bundles, bundle, plan)
      .flatMap(({ tasks }) => tasks)
      .filter((task) => task.resources.length > 0)
      .map((task) => `${task.kind} ${task.resources.map((id) => resources.get(id).object.metadata.name).join(' ')}`);
  return Object.fromEntries(Object.keys(bundle.plans).map((plan) => [plan, linesOf(plan)]));
}

test.each([
  [{}, /chart: this is required; give the chart's folder/],
  [{ chart: 'oci://example.com/larder' }, /chart is 'oci:.*'; there is no such folder or archive; .*helm pull/],
  [{ chart: __dirname, helm: '/no/helm' }, /'\/no\/helm' cannot be run \(ENOENT\); install Helm/],
  [{ chart: __dirname, valuesFiles: ['no.yaml'] }, /valuesFiles\[0\] is 'no.yaml'; there is no such file/],
  [{ chart: __dirname, values: 'password: hunter2' }, /values: use an object$/],
  [{ chart: __dirname, values: { a: () => 1 } }, /values: a: a function cannot be written/],
])('%j is refused', (props, message) => {
  expect(errorsOf(adopt(props).app)).toEqual([expect.stringMatching(message)]);
});

describeWith(['OPSYNTH_TEST_HELM'], 'a chart', () => {
  test('is rendered for its release and cluster, with its CRDs, and then changed', () => {
    const facts = `{ apiVersion: v1, kind: ConfigMap, metadata: { name: "{{ .Release.Name }}" }, data: {
      where: "{{ .Release.Namespace }} {{ .Capabilities.KubeVersion.Minor }}", values: {{ toJson .Values | quote }},
      has: "{{ range list "apps/v1/Deployment" "larder.example.com/v1/Pantry" "a.io/v1" "b.io/v1" }}{{ $.Capabilities.APIVersions.Has . }} {{ end }}" } }`;
    const pantry = {
      apiVersion: 'larder.example.com/v1',
      kind: 'Pantry',
      metadata: { name: 'a' },
      spec: { shelves: 1 },
    };
    const chart = chartWith([pantry, facts, deployment('web'), '# nothing'], {
      'crds/all.yaml': crds,
      'values.yaml': 'gone: 1',
    });
    const { app } = adopt(
      {
        ...{ chart, namespace: 'food', createNamespace: true, apiVersions: ['a.io/v1'], image: 'busybox:1.36' },
        valuesFiles: [join(temporaryFolder({ 'a,b.yaml': 'a: file\nb: file' }), 'a,b.yaml')],
        values: { b: 'no, {{ 1 }}', gone: null },
      },
      { kubernetesVersion: '1.31' },
    );
    const objects = app.synthObjects();
    expect(objects.map(({ kind, metadata }) => `${kind} ${metadata.namespace ?? '-'}`)).toEqual([
      ...['Namespace -', 'CustomResourceDefinition -', 'CustomResourceDefinition -'],
      ...['ConfigMap food', 'Deployment food', 'Pantry food'],
    ]);
    expect(objects[3].data).toEqual({
      where: 'food 31',
      values: '{"a":"file","b":"no, {{ 1 }}"}',
      has: 'true true true false ',
    });
    expect(objects[4].spec.template.spec.containers[0].image).toBe('busybox:1.36');
    expect(synthesize(app).bundles.get('shop/larder').metadata).toEqual({ version: '1.2.3', appVersion: '4.5' });
    expect(warnings).toEqual([]);
  });

  const hooked = () =>
    chartWith([
      deployment('web'),
      { ...configMap('kept'), metadata: { name: 'kept', annotations: { 'helm.sh/resource-policy': 'keep' } } },
      hook(job('seed'), 'pre-install', { weight: '10' }),
      hook(job('migrate'), 'pre-install, pre-upgrade', { weight: '2' }),
      hook(configMap('b-scripts'), 'pre-install', { weight: '-1', policy: 'hook-succeeded' }),
      hook(configMap('a-scripts'), 'pre-install', { weight: '-1' }),
      `{{ if .Release.IsUpgrade }}${JSON.stringify(hook(job('backup'), 'pre-upgrade'))}{{ end }}`,
      hook(job('announce'), 'post-install,post-upgrade', { policy: 'before-hook-creation,hook-succeeded' }),
      hook(job('drain'), 'pre-delete'),
      hook({ ...job(''), metadata: { generateName: 'sweep-' } }, 'post-delete'),
      hook(job('smoke'), 'test'),
      hook(job('undo'), 'pre-rollback'),
    ]);

  test('has its hooks in the right plans, by weight', () => {
    const patches = [{ kind: 'Job', metadata: { name: 'backup' }, spec: { backoffLimit: 1 } }];
    const { app } = adopt({ chart: hooked(), patches });
    const release = ['apply kept', 'apply web', 'apply announce', 'delete announce'];
    expect(plansOf(app)).toEqual({
      deploy: ['apply a-scripts b-scripts', 'apply migrate', 'apply seed', 'delete b-scripts', ...release],
      upgrade: ['delete migrate', 'apply backup', 'apply migrate', ...release],
      test: ['apply smoke'],
      cleanup: ['apply drain', 'delete kept web', 'apply sweep', expect.stringMatching(/^delete .*smoke/)],
    });
    const written = ['ConfigMap a-scripts', 'Job migrate', 'Job seed', 'ConfigMap kept', 'Deployment web'];
    expect(namesOf(app.synthObjects())).toEqual(written);
    expect(warnings).toEqual([expect.stringContaining('Job undo is left out, since no plan runs rollback hooks')]);
    const { bundles, resources } = synthesize(app);
    expect(resources.get('shop/larder/ConfigMap.kept').keep).toBe(true);
    expect(resources.get('shop/larder/Job.backup').object.spec).toMatchObject({ backoffLimit: 1 });
    const forArgo = argoCdFiles(synthesize(app), 'shop', '.', { repoUrl: 'https://example.com/shop' });
    expect([...forArgo.values()].join('')).not.toContain('helm.sh/hook:');
    const bundle = bundles.get('shop/larder');
    expect(compareSettings(bundle, settingsOf(bundle)).change).toEqual({
      plan: 'upgrade',
      reasons: ['it is installed already'],
    });
  });

  test('runs a Job again that has the name of an earlier hook', () => {
    const chart = chartWith([hook(job('migrate'), 'pre-install'), hook(job('migrate'), 'post-install')]);
    expect(plansOf(adopt({ chart }).app).deploy).toEqual(['apply migrate', 'delete migrate', 'apply migrate']);
  });

  test('has a cleanup leave every form of what Helm is to keep, but no Job', () => {
    const kept = ({ metadata, ...object }) => ({
      ...object,
      metadata: { ...metadata, annotations: { ...metadata.annotations, 'helm.sh/resource-policy': 'keep' } },
    });
    const chart = chartWith([
      kept(hook(configMap('installed'), 'pre-install')),
      kept(hook(configMap('upgraded'), 'pre-upgrade')),
      kept(configMap('early')),
      hook(configMap('early'), 'pre-install'),
      hook(configMap('plain'), 'pre-install'),
      kept(hook(job('drain'), 'pre-delete')),
    ]);
    const names = [...synthesize(adopt({ chart }).app).resources.values()].flatMap(({ keep, object }) =>
      keep ? [object.metadata.name] : [],
    );
    expect(names.sort()).toEqual(['early', 'early', 'installed', 'upgraded']);
  });

  const [jars, pots] = ['Jar', 'Pot'].map((kind) => crdWith(kind, {}));

  test('brings the CRDs of its subcharts, and those that another chart has rendered', () => {
    const chart = chartWith([configMap('a')], {
      'crds/pots.yaml': `---\n# Source: pots/templates/crds.yaml\n${JSON.stringify(pots)}`,
      'charts/jars/Chart.yaml': 'apiVersion: v2\nname: jars\nversion: 1.0.0',
      'charts/jars/crds/jars.yaml': JSON.stringify(jars),
    });
    const names = adopt({ chart })
      .app.synthObjects()
      .map(({ metadata }) => metadata.name);
    expect(names.sort()).toEqual(['a', jars.metadata.name, pots.metadata.name]);
    expect(warnings).toEqual([]);
  });

  test.each([
    ['all', ['apply jars.larder.example.com', 'apply a']],
    ['only-crds', ['apply jars.larder.example.com']],
    ['without-crds', ['apply a']],
  ])('with a CRD as a hook installs %s', (install, steps) => {
    const chart = chartWith([configMap('a'), hook(jars, 'pre-install,pre-upgrade')]);
    const { deploy, upgrade = [] } = plansOf(adopt({ chart, install }).app);
    expect(deploy).toEqual(steps);
    expect(upgrade).toEqual(install === 'all' ? [steps[0], ...steps] : []);
  });

  test('gets values with characters that are special to YAML as they are', () => {
    const text = 'a\u0085b \u2028 \u007f \u{1f600}';
    const chart = chartWith([{ ...configMap('a'), data: { text: '{{ b64enc .Values.text }}' } }]);
    const [{ data }] = adopt({ chart, values: { text } }).app.synthObjects();
    expect(data).toEqual({ text: Buffer.from(text).toString('base64') });
  });

  test.each([
    ['an alias', 'p: {{ .Values.password }}', '*hunter2', {}],
    ['a map', 'p: {{ .Values.password }}', '{{hunter2}}', {}],
    ["a part of the chart's message", '{{ fail (print "bad: " .Values.password) }}', 'hunter2', {}],
    [
      'against the schema',
      '',
      "it's hunter2",
      { 'values.schema.json': '{"properties":{"password":{"pattern":"^a$"}}}' },
    ],
  ])('that Helm refuses does not show a password that is %s', (_, template, password, files) => {
    const chart = chartWith([template], files);
    const file = join(temporaryFolder({ 'a.yaml': JSON.stringify({ password }) }), 'a.yaml');
    for (const props of [{ values: { password } }, { valuesFiles: [file] }]) {
      const errors = errorsOf(adopt({ chart, ...props }).app);
      expect(errors).toEqual([expect.stringMatching(/Helm cannot render the chart: .*(0\.yaml|password)/)]);
      expect(errors[0]).not.toContain('hunter2');
    }
  });

  test("gives cdk8s's own App the install hooks that it is asked for, and no others", () => {
    const chart = new Chart(Testing.app(), 'shop');
    const props = { chart: hooked(), helm: setting('OPSYNTH_TEST_HELM'), keepInstallHooks: true };
    OperatorBundle.fromHelmChart(chart, 'larder', { ...props, hooks: ['install', 'upgrade'] });
    const names = Testing.synth(chart).map(({ metadata }) => metadata.name);
    expect(names.sort()).toEqual(['a-scripts', 'announce', 'b-scripts', 'kept', 'migrate', 'seed', 'web']);
  });

  test('with a random password is refused, unless that is patched away or accepted', () => {
    const secret = `{ apiVersion: v1, kind: Secret, metadata: { name: db }, data: { user: YQ==, password: "{{ randAlphaNum 12 | b64enc }}" } }`;
    const chart = chartWith([secret, deployment('web')]);
    const { app, bundle } = adopt({ chart });
    expect(errorsOf(app)).toEqual([expect.stringContaining('would change Secret shop/db (data.password); give the')]);
    suppressFindings(bundle, 'helm-unstable');
    expect(errorsOf(app)).toEqual([]);
    const patched = adopt({ chart, patches: [{ kind: 'Secret', metadata: { name: 'db' }, $patch: 'delete' }] });
    expect(namesOf(patched.app.synthObjects())).toEqual(['Deployment web']);
  });

  test('that differs at an upgrade, or repeats a key, is taken with a warning', () => {
    const chart = chartWith([
      'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\ndata:\n  new: x\n  new: "{{ .Release.IsInstall }}"',
    ]);
    expect(adopt({ chart }).app.synthObjects()[0].data).toEqual({ new: 'true' });
    expect(warnings).toEqual([
      expect.stringContaining('would render ConfigMap shop/a (data.new) differently'),
      expect.stringMatching(/larder\/templates\/0.yaml \(as rendered\):7: the key 'new' is also on line 6; as in Helm/),
    ]);
  });

  test.each([
    ['{{ required "give a host" .Values.host }}', /Helm cannot render the chart: .*0.yaml.*give a host/],
    ['# nothing', /it renders no objects/],
  ])('with the template %s is refused', (template, message) => {
    expect(errorsOf(adopt({ chart: chartWith([template]) }).app)).toEqual([expect.stringMatching(message)]);
  });

  test('gives `opsynth import` the CRDs that its values ask for', () => {
    const chart = chartWith([`{{ if .Values.crds }}\n${crds}{{ end }}`]);
    const helm = setting('OPSYNTH_TEST_HELM');
    expect(() => readCrds([chart], { helm })).toThrow('give such values with --values');
    const valuesFiles = [join(temporaryFolder({ 'values.yaml': 'crds: true' }), 'values.yaml')];
    expect(readCrds([chart], { helm, valuesFiles }).crds.map(({ spec }) => spec.names.kind)).toEqual([
      'Pantry',
      'recipe',
    ]);
  });
});
