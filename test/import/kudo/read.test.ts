import { OperatorBundle } from 'opsynth';
import { captureWarnings, errorsOf, newChart } from '../../support/objects';
import { configMapText, load, packageFiles, serialPlan, task } from './support';

// Nothing here renders, so Helm is not needed.

const warnings = captureWarnings();
const idle = { tasks: [task('idle', 'Dummy', { done: true })], plans: { deploy: serialPlan('idle') } };
const idleText = `tasks:
  - { name: idle, kind: Dummy, spec: { done: true } }
plans:
  deploy:
    phases:
      - name: main
        steps:
          - { name: one, tasks: [idle] }
`;

test('reads the early names of the metadata, and versions as they were typed', () => {
  const text = `name: larder\nversion: 1.10\nappVersion: 5.70 # x\nkudoVersion: ">= 0.2.0"\nkubeVersion: ">= 1.14"
maintainers:\n  - Ops <ops@example.com>\n  - { name: Dev, email: <dev@example.com> }\n${idleText}`;
  expect(load({ 'operator.yaml': text }).compiled().metadata).toEqual({
    version: '1.10',
    appVersion: '5.70',
    kubernetesVersion: '>= 1.14',
    maintainers: [
      { name: 'Ops', email: 'ops@example.com' },
      { name: 'Dev', email: 'dev@example.com' },
    ],
  });
});

test.each([
  ['1.15.3', '>=1.15'],
  ['v1.20', '>=1.20'],
  ['>=1.20, <2', '>=1.20, <2'],
])('kubernetesVersion %s means %s', (kubernetesVersion, range) => {
  expect(load(packageFiles({}, { ...idle, kubernetesVersion })).compiled().metadata.kubernetesVersion).toBe(range);
});

test('an omitted strategy is parallel', () => {
  expect(load({ 'operator.yaml': `name: larder\n${idleText}` }).compiled().plans.deploy).toEqual({
    strategy: 'parallel',
    phases: [{ name: 'main', strategy: 'parallel', steps: [{ name: 'one', tasks: ['idle'] }] }],
  });
});

test('a file from Windows reads like a clean one', () => {
  const text = `name: larder\nappVersion: 1.10\n${idleText}`;
  const saved = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(load({ 'operator.yaml': saved }).compiled()).toEqual(load({ 'operator.yaml': text }).compiled());
});

test.each([
  [{ done: true }, 'succeed'],
  [{}, 'wait'],
  [{ wantErr: true }, 'wait'],
  [{ wantErr: true, fatal: true }, 'fail'],
])('a Dummy with %j will %s', (spec, outcome) => {
  const { compiled } = load(packageFiles({}, { ...idle, tasks: [task('idle', 'Dummy', spec)] }));
  expect(compiled().tasks.idle).toEqual({ kind: 'dummy', outcome });
});

test('parameters are text unless they have a type, and take values in either form', () => {
  const parameters = [
    { name: 'COUNT', default: 2, trigger: 'deploy', immutable: true },
    { name: 'PORT', type: 'integer', default: '80', enum: ['80', '443'] },
    { name: 'ZONES', type: 'array' },
    { name: 'NOTE', required: false },
  ];
  const { compiled } = load(packageFiles({}, idle, parameters), {
    parameters: { COUNT: 3, PORT: '443', ZONES: '[a]' },
  });
  expect(compiled().parameters).toEqual({
    COUNT: { type: 'string', default: '2', trigger: 'deploy', immutable: true, value: '3' },
    PORT: { type: 'integer', default: 80, enum: [80, 443], value: 443 },
    ZONES: { type: 'array', required: false, value: ['a'] },
    NOTE: { type: 'string', required: false },
  });
});

test('reports unknown, missing and unfit values together, without printing any', () => {
  const files = packageFiles({}, idle, [{ name: 'PASSWORD' }, { name: 'PORT', type: 'integer', default: '80' }]);
  const errors = load(files, { parameters: { PASWORD: 'hunter2', PORT: 'hunter2' } }).errors();
  expect(errors).toEqual([
    "parameters: the package has no parameter 'PASWORD'; did you mean 'PASSWORD'?",
    expect.stringMatching(/^params.yaml:3: the parameter 'PASSWORD' is required/),
    "parameters: the value of 'PORT' does not fit params.yaml:4; use a value of type integer",
  ]);
});

test.each([
  ['kind: Dummy', 'kind: Dumy', /^operator.yaml:3: tasks\[0\].kind is 'Dumy'; did you mean 'Dummy'/],
  ['[idle]', '[idel]', /^operator.yaml:9: .* is 'idel'; there is no such task; did you mean 'idle'/],
  ['deploy:', 'install:', /^operator.yaml:4: plans: a package needs a plan named 'deploy'/],
  ['name: larder', 'kubeVersion: newest\nname: larder', /^operator.yaml:1: kubeVersion is 'newest'; use a version/],
  ['name: larder', 'name: [larder', /^operator.yaml:\d: /],
  ['[idle]', 'idle', /^operator.yaml:9: .*use a list/],
  [
    'Dummy, spec: {',
    'Apply, spec: { resources: [gone.yaml],',
    /^operator.yaml:3: .*there is no file templates\/gone.yaml/,
  ],
  ['Dummy, spec: {', 'Apply, spec: { resources: [../operator.yaml],', /^operator.yaml:3: .*inside templates\//],
  ['Dummy, spec: {', 'KudoOperator, spec: { package: ./,', /^operator.yaml:3: .*install each other without end/],
  ['Dummy, spec: {', 'KudoOperator, spec: { package: nowhere-at-all,', /^operator.yaml:3: .*the packages prop/],
])('names the line when %s becomes %s', (from, to, message) => {
  const text = `name: larder\n${idleText}`.replace(from, to);
  expect(load({ 'operator.yaml': text }).errors()[0]).toMatch(message);
});

test.each([
  ['a: {{ .Params.SIZ }}', "the package does not declare .Params.SIZ; did you mean 'SIZE'?"],
  ['a: {{ $.Nmae }}', "there is no variable .Nmae; did you mean 'Name'?"],
  ['a: {{ randAlphaNum 8 }}', expect.stringContaining('randAlphaNum gives another result at each synth')],
])('refuses %s', (line, message) => {
  const [error] = load(
    packageFiles({ 'app.yaml': configMapText(line) }, {}, [{ name: 'SIZE', default: '1' }]),
  ).errors();
  expect(error?.split(/(?<=:6): /)).toEqual(['templates/app.yaml:6', message]);
});

test('says what to do without Helm', () => {
  expect(load(packageFiles({ 'app.yaml': configMapText('a: b') }), { helm: '/no/helm' }).errors()).toEqual([
    expect.stringMatching(/'\/no\/helm' cannot be run \(ENOENT\); install Helm/),
  ]);
});

test('warns of a task that no plan runs', () => {
  load(packageFiles({}, { ...idle, tasks: [...idle.tasks, task('spare', 'Dummy', {})] })).objects();
  expect(warnings.join()).toMatch(/operator.yaml:\d+: no plan runs 'spare'/);
});

test.each([
  [undefined, 'path: this is required'],
  [{ path: 'no/such/folder' }, 'there is no operator.yaml in it'],
  [{ path: '.', params: {} }, 'params: there is no such prop'],
  [{ path: '.', parameters: [] }, 'parameters: use an object'],
])('refuses the props %j', (props, message) => {
  const { app, chart } = newChart();
  OperatorBundle.fromKudoPackage(chart, 'jam', props as never);
  expect(errorsOf(app)).toEqual([expect.stringContaining(message)]);
});
