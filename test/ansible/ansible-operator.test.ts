import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Testing } from 'cdk8s';
import { parse } from 'yaml';
import { AnsibleOperator } from '../../lib/ansible';
import { checkImage } from '../../lib/ansible/image';
import { Field } from '../../lib/bundle/crd-field';
import { temporaryFolder } from '../support/temporary';

const spec = Field.object(
  {
    text: Field.string({ required: true }),
    port: Field.integer({ default: 80 }),
    title: Field.string(),
    labels: Field.map(Field.string()),
  },
  { required: true },
);
const configMap = (name: string, data = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const rbac = (kind: string, name: string, body: object) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind,
  metadata: { name },
  ...body,
});

function build(objects, props = {}) {
  const chart = Testing.chart();
  const crd = { group: 'my-site.example.com', version: 'v1', kind: 'Page', spec };
  const operator = new AnsibleOperator(chart, 'pages', { image: 'example.com/pages:1', crd, objects, ...props });
  return { operator, synth: () => Testing.synth(chart) };
}

test('makes a whole build context', () => {
  const { operator } = build(({ name, spec }) => [
    configMap(`${name}-page`, { text: spec('text'), title: `${spec('title', 'Untitled')} on ${spec('port')}` }),
  ]);
  expect(Object.fromEntries(operator.buildContextFiles())).toMatchSnapshot();
});

test('writes it on request, with the role as the entry', () => {
  const folder = temporaryFolder();
  build(({ name }) => [configMap(name)], { entry: 'role', reconcilePeriodSeconds: 60 }).operator.writeBuildContext(
    folder,
  );
  const [watch] = parse(readFileSync(join(folder, 'watches.yaml'), 'utf8'));
  expect([watch.role, watch.playbook, watch.reconcilePeriod]).toEqual(['page', undefined, '60s']);
});

test.each(['{{ 7 * 7 }}', '{% endraw %}', '{# a #}', 'a {\n{ b', 'jinja0 {', '\\{"', '$& {', '\u2028{\u0085'])(
  'the text %j gives Jinja nothing to run, and reads back whole',
  (text) => {
    const kind = { apiVersion: 'example.com/v1', kind: 'Note' };
    const note = ({ name }) => [{ ...configMap(name, { [text]: text, plain: 'jinja0' }), ...kind }];
    const files = build(note, { otherKinds: [{ ...kind, plural: 'notes' }] }).operator.buildContextFiles();
    const template = files.get('roles/page/templates/01-note.yaml.j2');
    const data = template.slice(template.indexOf('\ndata:'));
    expect(data).not.toContain('{');
    expect(parse(data).data).toEqual({ [text]: text, plain: 'jinja0' });
  },
);

test('asks for the rights to manage its objects, and to grant what they grant', () => {
  const readPods = { apiGroups: [''], resources: ['pods'], verbs: ['get'] };
  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' };
  const objects = build(
    ({ name, namespace }) => [
      rbac('Role', name, { rules: [readPods] }),
      rbac('ClusterRoleBinding', `${namespace}:${name}`, { roleRef }),
    ],
    { watchNamespaces: ['default'] },
  ).synth();
  const rulesOf = (kind: string, name: string) =>
    objects
      .find((each) => each.kind === kind && each.metadata.name === name)
      .rules.map((rule) => `${rule.resources}: ${rule.verbs}`);
  expect(rulesOf('Role', 'pages')).toEqual([
    'pages: get,list,watch,update',
    'pages/status,pages/finalizers: update',
    'roles: get,list,watch,create,patch,delete',
    'pods: get',
  ]);
  expect(rulesOf('ClusterRole', 'default:pages')).toEqual([
    'clusterrolebindings: get,list,watch,create,patch,delete',
    'clusterroles: bind',
  ]);
});

test('may bind its own Role, whose name has a field of the spec', () => {
  const { synth } = build(({ name, spec }) => [
    rbac('Role', `${name}-${spec('text')}`, {}),
    rbac('RoleBinding', name, {
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: `${name}-${spec('text')}` },
    }),
  ]);
  expect(JSON.stringify(synth())).not.toContain('"bind"');
});

test("checks what it would make from a sample, with the CRD's defaults", () => {
  const service = ({ name, spec }) => [
    { apiVersion: 'v1', kind: 'Service', metadata: { name }, spec: { ports: [{ port: spec('port') }] } },
  ];
  const samples = (spec: object) => [
    { apiVersion: 'my-site.example.com/v1', kind: 'Page', metadata: { name: 'home' }, spec },
  ];
  expect(build(service, { samples: samples({ text: 'a' }) }).synth).not.toThrow();
  expect(build(service, { samples: samples({ text: 'a', port: 70000 }) }).synth).toThrow(
    /its operator would make Service default\/home.*70000/,
  );
});

test.each([
  ['a fixed name', () => [configMap('page')], 'two resources would share this ConfigMap'],
  [
    'a cluster-wide name without the namespace',
    ({ name }) => [rbac('ClusterRole', name, {})],
    "is '<name>'; two resources",
  ],
  ['a repeat', ({ name }) => [configMap(name), configMap(name)], 'an earlier ConfigMap has this name'],
  ['a mistyped field', ({ name, spec }) => [configMap(name, { a: spec('txet') })], "did you mean 'text'?"],
  [
    'an optional field with no fallback',
    ({ name, spec }) => [configMap(name, { a: spec('title') })],
    'pass a fallback',
  ],
  ['an object inside text', ({ name, spec }) => [configMap(name, { a: `x${spec('labels', {})}` })], 'use it whole'],
  ['an unknown kind', ({ name }) => [{ ...configMap(name), kind: 'Route' }], 'list it in otherKinds'],
  [
    'rules from the spec',
    ({ name, spec }) => [rbac('Role', name, { rules: [{ verbs: [spec('text')] }] })],
    'grant themselves',
  ],
  [
    'a whole rule from the spec',
    ({ name, spec }) => [rbac('Role', name, { rules: [spec('labels', {})] })],
    'grant themselves',
  ],
  ['rules that are no list', ({ name }) => [rbac('Role', name, { rules: { verbs: ['get'] } })], 'use a list of rules'],
  ['no object', () => [null], 'objects[0]: use an object'],
  ['no function', [], 'objects: use a function'],
])('refuses %s', (_, objects, message) => {
  const { operator, synth } = build(objects);
  expect(synth).toThrow(message);
  expect(() => operator.buildContextFiles()).toThrow(message);
});

test.each([
  'REPLACE_IMAGE',
  '{{ REPLACE_IMAGE }}',
  'controller:latest',
  '${IMG}',
  '<image>',
  'quay.io/your-org/op:1',
  'a/b:TODO',
  '',
  'a b',
  'A/B',
])('%j is no image', (image) => expect(checkImage(['image'], image)).toHaveLength(1));

test.each([
  'busybox',
  'localhost:5000/a/b_c:v1.2-rc',
  'example.com/ingress/controller:v1',
  'acme/todo:1',
  `a/b:1@sha256:${'a'.repeat(64)}`,
])('%j is an image', (image) => expect(checkImage(['image'], image)).toEqual([]));

test('a number that is made text stays text', () => {
  const files = build(({ name, spec }) => [configMap(name, { port: `${spec('port')}` })]).operator.buildContextFiles();
  expect(files.get('roles/page/templates/01-configmap.yaml.j2')).toMatch(/port: "\{\{ .*'port'.* \}\}"/);
});

describe('what the playbook could not do is refused', () => {
  const withData = (data) => (resource) => [configMap(resource.name, data(resource))];

  test.each([
    ['a sum', ({ spec }) => ({ a: `port ${spec('port') + 1}` }), /objects\[0\].data.a: this is computed/],
    ['a change of case', ({ name }) => ({ a: name.toUpperCase() }), /objects\[0\].data.a: this is computed/],
    ['a branch', ({ spec }) => (spec('port') ? { a: 'set' } : {}), /objects\[0\].data.a: this is computed/],
    ['a spread', ({ spec }) => ({ ...spec('labels', {}) }), /objects\[0\].data.*: this is computed/],
    ['a call that fails', ({ spec }) => spec('text').map(String), /objects: it failed with .* are markers/],
  ])('%s', (_, data, message) => {
    expect(build(withData(data)).synth).toThrow(message);
  });

  test('an unknown field, even with no sample to try', () => {
    const objects = ({ name, spec }) => [{ ...configMap(name), dta: { a: spec('text') } }];
    expect(build(objects).synth).toThrow(/its operator would make ConfigMap.*dta/);
  });

  test('a rule that is no object', () => {
    expect(build(({ name }) => [rbac('Role', name, { rules: [null] })]).synth).toThrow('use a list of rules');
  });

  test('a placeholder that comes in through a patch', () => {
    const containers = [{ name: 'manager', image: 'REPLACE_IMAGE' }];
    expect(build(({ name }) => [configMap(name)], { containers }).synth).toThrow('that is a placeholder');
  });
});
