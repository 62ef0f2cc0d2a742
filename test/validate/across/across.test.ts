import { changed, found } from '../kinds/support';

const deployment = changed('Deployment/web');
const warnings = (...objects: object[]) => found('warning', objects);

describe('selectors', () => {
  test('objects that fit together get no warning', () => {
    const others = ['Service/web', 'Ingress/web', 'NetworkPolicy/web', 'PodDisruptionBudget/web'].map((name) =>
      changed(name),
    );
    expect(warnings(deployment, ...others)).toEqual([]);
  });

  test.each([
    ['Service/web', 'spec selector app', 'spec.selector'],
    ['PodDisruptionBudget/web', 'spec selector matchLabels app', 'spec.selector'],
    ['NetworkPolicy/web', 'spec podSelector matchLabels app', 'spec.podSelector'],
  ])('%s picks no pod', (sample, field, at) => {
    expect(warnings(deployment, changed(sample, { [field]: 'wbe' }))).toEqual([`selector-matches-nothing ${at}`]);
  });

  test('pods of another namespace do not count', () => {
    const elsewhere = changed('Deployment/web', { 'metadata namespace': 'other' });
    expect(warnings(elsewhere, changed('DaemonSet/agent'), changed('Service/web'))).toEqual([
      'selector-matches-nothing spec.selector',
    ]);
  });

  test('a namespace with no workload among the objects is left alone', () => {
    expect(warnings(changed('Service/web'))).toEqual([]);
  });

  test("a custom resource's name may be selected, since its operator makes pods", () => {
    const store = { apiVersion: 'example.com/v1', kind: 'Store', metadata: { name: 'store' } };
    const nothing = 'selector-matches-nothing spec.selector';
    expect(warnings(deployment, changed('Service/store'))).toContain(nothing);
    expect(warnings(deployment, changed('Service/store'), store)).not.toContain(nothing);
  });

  test('a label that a controller adds may be selected', () => {
    expect(warnings(deployment, changed('Service/web', { 'spec selector pod-template-hash': 'abc' }))).toEqual([]);
  });
});

describe('ports', () => {
  test.each([
    ['spec ports 0 targetPort', 'web', 0],
    ['spec ports 0 protocol', 'UDP', 0],
    ['spec ports 1 targetPort', 8081, 1],
  ])('a Service with %s %s reaches no port', (field, value, index) => {
    expect(warnings(deployment, changed('Service/web', { [field]: value }))).toEqual([
      `target-port-matches-nothing spec.ports[${index}].targetPort`,
    ]);
  });

  test('a number is not doubted where the pods declare no ports', () => {
    const service = changed('Service/store', { 'spec ports': [{ port: 6379 }] });
    expect(warnings(changed('StatefulSet/store'), service)).toEqual([]);
  });

  test('an Ingress names a port that its Service lacks', () => {
    expect(warnings(changed('Service/web', { 'spec ports 1 port': 81 }), changed('Ingress/web'))).toEqual([
      'backend-port-matches-nothing spec.rules[0].http.paths[1].backend.service.port',
    ]);
  });
});

test.each([
  ['shop', []],
  ['other', ['account-in-other-namespace subjects[0].namespace']],
])('a RoleBinding in shop, with its account in %s', (namespace, expected) => {
  const binding = changed('RoleBinding/reader', { 'metadata namespace': 'shop' });
  expect(warnings(changed('ServiceAccount/shop', { 'metadata namespace': namespace }), binding)).toEqual(expected);
});

test("a workload is held to its own Namespace's level", () => {
  const namespace = changed('Namespace/sample');
  const agent = (name: string) => changed('DaemonSet/agent', { 'metadata namespace': name });
  expect(warnings(namespace, agent('other'))).toEqual([]);
  expect(warnings(namespace, agent('sample'))).toEqual(
    ['hostNetwork', 'hostPID', 'containers[0].ports[0].hostPort', 'containers[1].ports[0].containerPort'].map(
      (field) => `pod-security spec.template.spec.${field}`,
    ),
  );
});

test.each([
  ['a'.repeat(260_000), []],
  ['a'.repeat(263_000), ['too-large-for-client-side-apply']],
  ['<'.repeat(50_000), ['too-large-for-client-side-apply']],
])('the size for client-side apply counts escapes (%#)', (text, expected) => {
  expect(warnings(changed('ConfigMap/settings', { 'data big': text }))).toEqual(expected);
});

test('a namespace does not tell cluster-scoped objects apart', () => {
  const inNamespaces = (sample: string) =>
    ['a', 'b'].map((namespace) => changed(sample, { 'metadata namespace': namespace }));
  expect(warnings(...inNamespaces('ConfigMap/settings'))).toEqual([]);
  expect(warnings(...inNamespaces('PriorityClass/sample-high'))).toEqual(['duplicate-object metadata.name']);
});
