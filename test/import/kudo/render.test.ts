import { Testing } from 'cdk8s';
import { OperatorBundle } from 'opsynth';
import { formatYaml } from '../../../lib/yaml/write';
import { captureWarnings, deployment, job, namesOf } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { configMapText, load, loose, packageFiles, serialPlan, task } from './support';

const warnings = captureWarnings();
const labels = { heritage: 'kudo', 'kudo.dev/operator': 'larder', 'kudo.dev/instance': 'jam' };

describeWith(['OPSYNTH_TEST_HELM'], 'rendering a KUDO package', () => {
  test('gives templates the variables, and scalars as text', () => {
    const data = [
      'who: "{{ .Name }} {{ .Namespace }} {{ .OperatorName }} {{ .OperatorVersion }}"',
      'when: "{{ .PlanName }} {{ .PhaseName }} {{ .StepName }}"',
      'kinds: "{{ kindOf .Params.ON }} {{ kindOf .Params.ZONES }} [{{ .Params.UNSET }}] {{ "{{ .Params.NONE }}" }}"',
    ].join('\n  ');
    const parameters = [
      { name: 'ON', type: 'boolean', default: false },
      { name: 'ZONES', type: 'array', default: ['a'] },
      { name: 'UNSET', required: false },
    ];
    expect(load(packageFiles({ 'app.yaml': configMapText(data) }, {}, parameters)).objects()[0].data).toEqual({
      who: 'jam shop larder 1.0.0',
      when: 'deploy main app',
      kinds: 'string slice [] {{ .Params.NONE }}',
    });
  });

  test('labels objects and pods, overwrites the namespace, and drops what KUDO dropped', () => {
    const web = { ...deployment('web'), metadata: { name: 'web', namespace: 'elsewhere' }, colour: 'red' };
    const budget =
      'apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: { name: web }\nspec: { minAvailable: 1 }';
    const objects = load(packageFiles({ 'app.yaml': `${budget}\n---\n${formatYaml(web)}` })).objects();
    const found = objects.find(({ kind }) => kind === 'Deployment');
    expect(found.metadata).toEqual({ name: 'web', namespace: 'shop', labels });
    expect(found.spec.template.metadata.labels).toMatchObject(labels);
    expect(found.spec.selector).toEqual(web.spec.selector);
    expect(warnings.join('\n')).toMatch(/app.yaml:\d+: a Deployment has no field colour/);
    expect(warnings.join('\n')).toMatch(
      /app.yaml:1: PodDisruptionBudget web uses policy\/v1beta1.*written as policy\/v1 /,
    );
  });

  test("leaves in the manifests only what the deploy plan leaves, under cdk8s's App too", () => {
    const templates = {
      'app.yaml': configMapText('a: b'),
      'extra.yaml': configMapText('a: b', 'extra'),
      'job.yaml': formatYaml(job('PLAN-job')).replace('PLAN', '{{ .PlanName }}'),
    };
    const operator = {
      tasks: [
        task('app', 'Apply', { resources: ['app.yaml'] }),
        task('extra', 'Toggle', { parameter: 'EXTRA', resources: ['extra.yaml'] }),
        task('run', 'Apply', { resources: ['job.yaml'] }),
        task('tidy', 'Delete', { resources: ['job.yaml'] }),
      ],
      plans: { backup: serialPlan('run'), deploy: serialPlan('app', 'extra', 'run', 'tidy') },
    };
    const files = packageFiles(templates, operator, [{ name: 'EXTRA', default: 'false' }]);
    const { objects, compiled } = load(files);
    expect(namesOf(objects())).toEqual(['ConfigMap settings']);
    expect(compiled().tasks).toMatchObject({
      run: { resources: ['shop/jam/Job.deploy-job'] },
      'run-backup': { resources: ['shop/jam/Job.backup-job'] },
    });
    const chart = Testing.chart();
    const props = { path: temporaryFolder(files), helm: setting('OPSYNTH_TEST_HELM'), parameters: { EXTRA: 'T' } };
    OperatorBundle.fromKudoPackage(chart, 'jam', props);
    expect(namesOf(Testing.synth(chart))).toEqual(['ConfigMap settings', 'ConfigMap extra']);
  });

  test('an object that a Toggle only deletes needs no more than a name', () => {
    const templates = { 'app.yaml': 'apiVersion: v1\nkind: Service\nmetadata: { name: outside }\nspec:\n  ports:\n' };
    const tasks = [task('app', 'Toggle', { parameter: 'OUTSIDE', resources: ['app.yaml'] })];
    const files = packageFiles(templates, { tasks }, [{ name: 'OUTSIDE', default: 'false' }]);
    expect(load(files).compiled().tasks.app.resources).toEqual(['shop/jam/Service.outside']);
    expect(load(files, { parameters: { OUTSIDE: true } }).errors()).toEqual([expect.stringContaining('spec.ports')]);
  });

  test("names a Pipe's pod and results as KUDO does", () => {
    const initContainers = [{ name: 'make', image: 'maker:1', volumeMounts: [{ name: 'out', mountPath: '/out' }] }];
    const pod = { apiVersion: 'v1', kind: 'Pod', spec: { initContainers, volumes: [{ name: 'out', emptyDir: {} }] } };
    const operator = {
      tasks: [
        task('make-key', 'Pipe', { pod: 'pod.yaml', pipe: [{ envFile: '/out/env', kind: 'Secret', key: 'tlsKey' }] }),
        task('app', 'Apply', { resources: ['app.yaml'] }),
      ],
      plans: { deploy: serialPlan('make-key', 'app') },
    };
    const { objects, compiled } = load(
      packageFiles({ 'pod.yaml': formatYaml(pod), 'app.yaml': configMapText('from: {{ .Pipes.tlsKey }}') }, operator),
    );
    const name = 'jam.deploy.main.makekey.makekey.tlskey';
    expect(objects().map(({ data }) => data)).toEqual([{ from: name }]);
    expect(compiled().tasks['make-key']).toEqual({
      kind: 'pipe',
      pod: 'shop/jam/Pod.jam.deploy.main.makekey.makekey.pipepod',
      files: [{ path: '/out/env', kind: 'Secret', name, format: 'env' }],
    });
  });

  test('installs a child package with the values of its parameterFile', () => {
    const child = packageFiles({ 'app.yaml': configMapText('v: {{ .Params.V }}', '{{ .Name }}') }, {}, [{ name: 'V' }]);
    const operator = {
      name: 'pantry',
      tasks: [task('shelf', 'KudoOperator', { package: './shelf', parameterFile: 'values.yaml' })],
      plans: { deploy: serialPlan('shelf') },
    };
    const files = {
      ...packageFiles({ 'values.yaml': 'V: of-{{ .Name }}' }, operator),
      ...Object.fromEntries(Object.entries(child).map(([path, text]) => [`shelf/${path}`, text])),
    };
    expect(load(files).objects()).toMatchObject([{ metadata: { name: 'jam-larder' }, data: { v: 'of-jam' } }]);
  });

  test('the early layout prefixes names and references, and deletes by step', () => {
    const web = loose(structuredClone(deployment('web')));
    web.spec.template.spec.volumes = ['settings', 'foreign'].map((name) => ({ name, configMap: { name } }));
    const steps = [
      { name: 'up', tasks: ['app', 'init'] },
      { name: 'tidy', tasks: ['init'], delete: true },
    ];
    const [settings, found, ...others] = load({
      'operator.yaml': formatYaml({
        name: 'larder',
        version: '0.1.0',
        tasks: { app: { resources: ['app.yaml'] }, init: { resources: ['init.yaml'] } },
        plans: { deploy: { phases: [{ name: 'main', strategy: 'serial', steps }] } },
      }),
      'params.yaml': 'size:\n  default: 3\n',
      'templates/app.yaml': `${configMapText('size: "{{ .Params.size }}"')}---\n${formatYaml(web)}`,
      'templates/init.yaml': formatYaml(job('init')),
    }).objects();
    expect(others).toEqual([]);
    expect(settings).toMatchObject({ metadata: { name: 'jam-settings' }, data: { size: '3' } });
    expect(found.spec.template.spec.volumes.map((each) => each.configMap.name)).toEqual(['jam-settings', 'foreign']);
    expect(found.spec.selector.matchLabels).toMatchObject(labels);
  });

  test('keeps the definitions of each file apart', () => {
    const text = (name: string) => `{{ define "v" }}${name}{{ end }}${configMapText('v: {{ template "v" }}', name)}`;
    const tasks = [task('app', 'Apply', { resources: ['a.yaml', 'b.yaml'] })];
    const { objects } = load(packageFiles({ 'a.yaml': text('a'), 'b.yaml': text('b') }, { tasks }));
    expect(objects().map(({ data }) => data.v)).toEqual(['a', 'b']);
  });

  test.each([
    ['{{ fail .Params.PASSWORD }}', { PASSWORD: 'hunter2' }, 'cannot be rendered'],
    ['{{ range .Params.PASSWORD }}{{ end }}', { PASSWORD: 'hunter2' }, 'cannot be rendered'],
    ['b', { PASSWORD: 'a', 'PASSWORD=hunter2': '' }, "no parameter 'PASSWORD …'"],
    ['b', { PASSWORD: () => 'hunter2' }, 'use a value of type string'],
  ])('%s with %p is refused, and no password is shown', (text, parameters, message) => {
    const files = packageFiles({ 'app.yaml': configMapText(`a: ${text}`) }, {}, [{ name: 'PASSWORD' }]);
    const errors = load(files, { parameters }).errors();
    expect(errors).toEqual([expect.stringContaining(message)]);
    expect(errors.join()).not.toContain('hunter2');
  });

  test.each([
    ['keys .Params.MAP', true],
    ['keys .Params.MAP | sortAlpha', false],
  ])('a warning says whether %s varies', (list, varies) => {
    const parameters = [{ name: 'MAP', type: 'map', default: { a: 1, b: 2 } }];
    load(packageFiles({ 'app.yaml': configMapText(`a: {{ ${list} | join "-" }}`) }, {}, parameters)).objects();
    expect(/app.yaml:6: keys gives another order/.test(warnings.join())).toBe(varies);
  });

  test('a template that is to be kept may hold several objects', () => {
    const text = `${configMapText('a: b', 'one')}---\n${configMapText('a: b', 'two')}`;
    const { objects } = load(packageFiles({ 'app.yaml': text }, { opsynth: { format: 1, keep: ['app.yaml'] } }));
    expect(namesOf(objects())).toEqual(['ConfigMap one', 'ConfigMap two']);
  });

  test.each([
    ['a: {{ nosuch 1 }}', /^templates\/app.yaml:6: the template cannot be rendered: function "nosuch" not defined$/],
    ['a: {{ index .Params.MAP 1 2 }}', /^templates\/app.yaml:6: the template cannot be rendered: at <index/],
    [
      'a: {{ .Params.MAP.missing }}',
      /^templates\/app.yaml:6 \(as rendered\): the template prints a key that is not set/,
    ],
    ['a: {{ fail "too small" }}', /^templates\/app.yaml(:6)?: the template cannot be rendered: .*too small$/],
    ['a: b: {{ .Name }}', /^templates\/app.yaml:6: /],
  ])('names the line of %s', (line, message) => {
    const files = packageFiles({ 'app.yaml': configMapText(line) }, {}, [
      { name: 'MAP', type: 'map', default: { a: 1 } },
    ]);
    expect(load(files).errors()).toEqual([expect.stringMatching(message)]);
  });
});
