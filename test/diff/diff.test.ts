import { join } from 'node:path';
import { formatMarkdown, formatText } from '../../lib/diff/format';
import { opsynth } from '../support/cli';
import { configMap, deployment } from '../support/objects';
import { temporaryFolder } from '../support/temporary';
import { compare, dangersOf, startingWith } from './support';
import { changed, jarCrd, surprises, updates } from './updates';

test.each(updates)('impossible is $refused for $title', ({ before, after, refused }) => {
  expect(dangersOf([before], [after]).some((danger) => danger.startsWith('impossible'))).toBe(refused);
});

test.each(surprises)('$danger, for $title', ({ before, after, danger }) => {
  expect(dangersOf([before], [after])).toContainEqual(startingWith(danger)[0]);
});

const web = deployment('web');
const store = {
  apiVersion: 'valkey.io/v1alpha1',
  kind: 'ValkeyCluster',
  metadata: { name: 'a' },
  spec: { shards: 4, image: 'a:1' },
};
const role = (...rules) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'Role',
  metadata: { name: 'a' },
  rules,
});
const allow = (verbs, resources, more = {}) => ({ apiGroups: [''], verbs, resources, ...more });
const binding = (...names) => ({
  ...role(),
  kind: 'RoleBinding',
  roleRef: { kind: 'Role', name: 'a' },
  subjects: names.map((name) => ({ kind: 'User', name })),
});

test.each([
  [web, changed(web, { 'spec.template.spec.containers.0.image': 'b:2' }), ['restart: its pods restart']],
  [web, changed(web, { 'spec.replicas': 3, 'spec.template.spec.dnsPolicy': 'ClusterFirst' }), []],
  [store, changed(store, { 'spec.shards': 5 }), []],
  [store, changed(store, { 'spec.shards': 3 }), ['removal: spec.shards falls from 4 to 3, which removes shards']],
  [
    store,
    changed(store, { 'spec.image': 'a:2' }),
    ['restart: its operator is likely to restart its pods for the change of spec.image'],
  ],
  [
    role(allow(['get'], ['pods'])),
    role(allow(['get', 'list'], ['pods', 'secrets'])),
    ['rbac: it now allows list on pods; get, list on secrets'],
  ],
  [role(allow(['*'], ['*'])), role(allow(['get'], ['secrets'])), []],
  [role(allow(['get'], ['*/status'])), role(allow(['get'], ['pods/status'])), []],
  [
    role(allow(['get'], ['secrets'], { resourceNames: ['a'] })),
    role(allow(['get'], ['secrets'])),
    ['rbac: it now allows get on secrets'],
  ],
  [binding('a', 'b'), binding('b', 'c'), ['rbac: it gives Role a to User c']],
])('change %# has the dangers that it should', (before, after, expected) => {
  expect(dangersOf([before], [after])).toEqual(expected);
});

test('a removed CRD, claim, shard or store is flagged, and a ConfigMap is not', () => {
  const shard = { ...web, kind: 'StatefulSet', metadata: { name: 'cache-3', labels: { 'opsynth.dev/shard': '3' } } };
  const removed = [jarCrd, { ...configMap('a'), kind: 'PersistentVolumeClaim' }, shard, store, configMap('a')];
  expect(compare(removed, []).map(({ dangers }) => dangers.length)).toEqual([1, 1, 1, 1, 0]);
});

test('the order of objects and keys is no change', () => {
  expect(compare([web, configMap('a', { a: '1', b: '2' })], [configMap('a', { b: '2', a: '1' }), web])).toEqual([]);
});

test("text shows fields by name, and none of a Secret's values", () => {
  const secret = (key) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, stringData: { key } });
  const after = [changed(web, { 'spec.template.spec.containers.0.image': 'b:2' }), secret('second'), configMap('new')];
  expect(formatText(compare([web, secret('first')], after)).split('\n')).toEqual([
    '~ Deployment web',
    "    spec.template.spec.containers[name=main].image: 'busybox:1.35' -> 'b:2'",
    '~ Secret a',
    '    stringData.key: changed',
    '+ ConfigMap new',
    '',
    'restart: Deployment web: its pods restart',
    '',
    '1 added, 0 removed, 2 changed; 1 dangerous.',
  ]);
});

test("Markdown keeps users' text as text", () => {
  expect(formatMarkdown(compare([], [binding('a|*b*\n@all')]))).toContain(
    '| rbac | RoleBinding a | it gives Role a to User a\\|\\*b\\*\\\\x0a@&#8203;all |',
  );
});

test('the exit code tells no danger, danger and a wrong call apart', () => {
  const root = temporaryFolder({
    'old/a.json': JSON.stringify(web),
    'new/b.json': JSON.stringify(changed(web, { 'spec.template.spec.hostPID': true })),
  });
  const statusOf = (...args) => opsynth(['diff', join(root, 'old'), ...args]).status;
  expect([
    statusOf(join(root, 'new')),
    statusOf(join(root, 'new'), '--allow', 'restart'),
    statusOf(join(root, 'none')),
  ]).toEqual([1, 0, 2]);
});

test('a role with null lists, as Helm charts leave them, is read', () => {
  const rule = allow(['get'], ['pods'], { nonResourceURLs: null, resourceNames: null });
  expect(dangersOf([], [role(rule)])).toEqual(['rbac: it now allows get on pods']);
});

test('a custom resource that drops its storage is a removal', () => {
  const stored = { ...store, spec: { ...store.spec, persistence: { size: '1Gi' } } };
  expect(dangersOf([stored], [store])).toEqual(['removal: spec.persistence goes, so its pods may lose their data']);
});

describe('a changed ConfigMap is ignored', () => {
  const [before, after] = ['1', '2'].map((a) => configMap('settings', { a, b: '1' }));
  const [main, name] = ['spec.template.spec.containers.0', 'settings'];
  const variable = (key) => ({ [`${main}.env`]: [{ name: 'A', valueFrom: { configMapKeyRef: { name, key } } }] });
  const file = (subPath, source = {}) => ({
    [`${main}.volumeMounts`]: [{ name: 'files', mountPath: '/a', subPath }],
    'spec.template.spec.volumes': [{ name: 'files', configMap: { name, ...source } }],
  });

  test.each([
    ['by a variable', variable('a'), true],
    ['not by a variable of another key', variable('b'), false],
    ['by envFrom', { [`${main}.envFrom`]: [{ configMapRef: { name } }] }, true],
    ['not by a Secret of that name', { [`${main}.envFrom`]: [{ secretRef: { name } }] }, false],
    ['by a subPath', file('x', { items: [{ key: 'a', path: 'x' }] }), true],
    ['not by a whole volume', file(undefined), false],
    ['not in another namespace', { ...variable('a'), 'metadata.namespace': 'other' }, false],
    [
      'not with a reloader',
      { ...variable('a'), 'metadata.annotations': { 'reloader.stakater.com/auto': 'true' } },
      false,
    ],
  ])('%s', (_, values, expected) => {
    const reader = changed(web, values);
    const stale = startingWith('ignored: the pods of Deployment web read it only when they start');
    expect(dangersOf([before, reader], [after, reader])).toEqual(expected ? stale : []);
  });

  test('not by pods that restart with it', () => {
    const reader = changed(web, variable('a'));
    const rolled = changed(reader, { [`${main}.image`]: 'b:2' });
    expect(dangersOf([before, reader], [after, rolled])).toEqual(['restart: its pods restart']);
  });
});
