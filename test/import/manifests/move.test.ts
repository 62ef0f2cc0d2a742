import { account, adopted, binding, object, workload } from './support';

/** An install that refers to its namespace in every way that can be rewritten. It is named `kite`, as its namespace is. */
function install(ns) {
  const service = { name: 'kite', namespace: ns };
  const byName = { 'kubernetes.io/metadata.name': ns };
  return [
    object('Namespace', undefined, ns, { metadata: { labels: { ...byName, app: 'kite' } } }),
    object('ServiceAccount', ns, 'operator'),
    object('Service', ns, 'kite', { spec: { selector: { app: 'kite' } } }),
    object('ConfigMap', ns, 'settings', {
      data: { url: `https://kite.${ns}.svc.cluster.local:443/kite`, docs: 'see kite.io' },
    }),
    object('ClusterRole', undefined, 'kite', {
      rules: [
        { resources: ['namespaces'], resourceNames: [ns] },
        { resources: ['leases'], resourceNames: ['kite'] },
      ],
    }),
    binding(undefined, 'ClusterRole', 'kite', account(ns), account('monitoring'), account(ns, 'made-later')),
    binding(
      ns,
      'Role',
      'users',
      { kind: 'Group', name: `system:serviceaccounts:${ns}` },
      { kind: 'User', name: `system:serviceaccount:${ns}:operator` },
    ),
    binding('kube-system', 'Role', 'extension-apiserver-authentication-reader', account(ns)),
    workload('Deployment', ns, 'kite', {
      image: 'kite/kite:1',
      command: ['kite'],
      args: [
        `--leader-election-namespace=${ns}`,
        '--webhook-namespace',
        ns,
        `--publish=${ns}/kite`,
        `--peer=kite.${ns}:80`,
      ],
      env: [{ name: 'POD_NAMESPACE', value: ns }],
    }),
    object('CustomResourceDefinition', undefined, 'widgets.example.com', {
      metadata: { annotations: { 'cert-manager.io/inject-ca-from': `${ns}/serving` } },
      spec: { conversion: { webhook: { clientConfig: { service } } } },
    }),
    object('APIService', undefined, 'v1.kite.io', { spec: { service } }),
    object('ValidatingWebhookConfiguration', undefined, 'kite', {
      metadata: { annotations: { 'cert-manager.io/inject-ca-from-secret': `${ns}/made-later` } },
      webhooks: [
        {
          name: 'check.kite.io',
          clientConfig: { service },
          namespaceSelector: {
            matchExpressions: [{ key: 'kubernetes.io/metadata.name', values: ['kube-system', ns] }],
          },
          matchConditions: [{ expression: `request.userInfo.username != 'system:serviceaccount:${ns}:operator'` }],
        },
      ],
    }),
    object('Certificate', ns, 'serving', {
      spec: {
        commonName: `kite.${ns}.svc`,
        dnsNames: ['kite', `kite.${ns}`, `*.${ns}.svc`, `*.kite.${ns}.svc.cluster.local`, 'www.kite.io'],
      },
    }),
    object('ClusterIssuer', undefined, 'kite'),
  ];
}

test('a move rewrites every reference, and nothing else that bears the name', () => {
  expect(adopted(install('kite'), { namespace: 'new' })).toEqual({
    namespace: 'new',
    objects: install('new'),
    problems: [],
    warnings: [],
  });
});

test.each([
  ['no namespace is asked for', {}, undefined],
  ['the same namespace is asked for', { namespace: 'kite' }, undefined],
  ['only the chart has another', {}, 'shop'],
])('nothing changes if %s', (_, props, chartNamespace) => {
  expect(adopted(install('kite'), props, chartNamespace)).toEqual({
    namespace: 'kite',
    objects: install('kite'),
    problems: [],
    warnings: [],
  });
});

describe('manifests that leave the namespace to kubectl', () => {
  const unplaced = (ns, expected) => [
    object('ServiceAccount', ns, 'operator'),
    binding(undefined, 'ClusterRole', 'view', account('monitoring', 'prometheus'), account(expected)),
    workload('Deployment', ns, 'kite', {}),
  ];

  test('stay as they are, with a warning of where they must go', () => {
    const { objects, namespace, warnings } = adopted(unplaced(undefined, 'demo'));
    expect([objects, namespace]).toEqual([unplaced(undefined, 'demo'), 'demo']);
    expect(warnings).toEqual([expect.stringContaining("only if those are applied to 'demo'")]);
  });

  test.each([
    [{ namespace: 'new' }, 'shop', 'new'],
    [{}, 'shop', 'shop'],
  ])('follow %j in a chart for %s', (props, chartNamespace, expected) => {
    expect(adopted(unplaced(undefined, 'demo'), props, chartNamespace).objects).toEqual(unplaced(expected, expected));
  });
});

test('an operator that leaves kube-system takes only what is its own', () => {
  const host = 'kube-system';
  const dns = { resources: ['configmaps'], resourceNames: ['coredns'] };
  const mixed = (ns) => object('Role', ns, 'mixed', { rules: [dns, { resources: ['leases'] }] });
  const guest = (ns) => [
    workload('Deployment', ns, 'kite', { args: ['--dns=kube-dns.kube-system.svc'] }),
    binding(host, 'Role', 'extension-apiserver-authentication-reader', account(ns)),
    binding(undefined, 'ClusterRole', 'view', account(ns), account(host, 'horizontal-pod-autoscaler')),
    object('Role', ns, 'leader', { rules: [{ resources: ['leases'] }] }),
    binding(ns, 'Role', 'leader', account(ns)),
    object('Role', host, 'dns', { rules: [dns] }),
    binding(host, 'Role', 'dns', account(ns)),
    mixed(host),
  ];
  const { objects, warnings } = adopted(guest(host), { namespace: 'new' });
  expect(objects).toEqual([...guest('new'), mixed('new')]);
  expect(warnings).toEqual([]);
});

test('of workloads in two namespaces, fromNamespace says which move', () => {
  const two = (second) => [workload('Deployment', 'one', 'a', {}), workload('Deployment', second, 'b', {})];
  expect(adopted(two('two'), { namespace: 'new', fromNamespace: 'two' }).objects).toEqual(two('new'));
  expect(adopted(two('two'), { namespace: 'new', fromNamespace: 'tow' }).problems).toEqual([
    expect.stringContaining("did you mean 'two'?"),
  ]);
});

test.each([
  [{ namespace: 'new', createNamespace: false }, []],
  [{ namespace: 'default' }, []],
  [{ createNamespace: { labels: { b: '2' } } }, [{ name: 'old', labels: { a: '1', b: '2' } }]],
])('with %j the Namespaces are %j', (props, expected) => {
  const given = [
    object('Namespace', undefined, 'old', { metadata: { labels: { a: '1' } } }),
    workload('Deployment', 'old', 'a', {}),
  ];
  expect(
    adopted(given, props)
      .objects.filter(({ kind }) => kind === 'Namespace')
      .map(({ metadata }) => metadata),
  ).toEqual(expected);
});

describe('a mention that cannot be rewritten safely', () => {
  const encode = (text) => Buffer.from(text).toString('base64');

  test.each([
    ['old', workload('DaemonSet', 'old', 'b', { args: ['--watch=a,old'] }), 'containers[0].args[0]'],
    ['old', workload('DaemonSet', 'old', 'b', { env: [{ name: 'WATCH_NAMESPACE', value: 'old' }] }), 'env[0].value'],
    ['old', object('ConfigMap', 'old', 'c', { data: { db: 'postgres://u:hunter2@db.old.svc/x' } }), 'data.db'],
    ['old', object('Secret', 'old', 's', { data: { conf: encode('namespace: old\npassword: hunter2') } }), 'data.conf'],
    ['old', object('Widget', 'old', 'w', { spec: { query: 'up{namespace="old"}' } }), 'spec.query'],
    ['old', object('Widget', 'old', 'w', { spec: { target: 'old' } }), 'spec.target'],
    [
      'old',
      object('Service', 'old', 's', { metadata: { annotations: { 'example.com/source': 'old' } } }),
      'annotations[example.com/source]',
    ],
    [
      'default',
      object('ConfigMap', 'default', 'c', {
        data: { class: 'default', api: 'kubernetes.default.svc', watched_namespace: 'default' },
      }),
      'in data.watched_namespace;',
    ],
  ])('of %s is a warning: %#', (ns, holder, field) => {
    const { objects, warnings } = adopted([workload('Deployment', ns, 'a', {}), holder], { namespace: 'new' });
    expect(objects[1]).toEqual({ ...holder, metadata: { ...holder.metadata, namespace: 'new' } });
    expect(warnings).toEqual([expect.stringContaining(field)]);
    expect(warnings[0]).not.toContain('hunter2');
  });

  test('is not an API group or a resource that is called what the namespace is', () => {
    const rules = [{ apiGroups: ['apps'], resources: ['apps', 'apps/status'], verbs: ['get'] }];
    const given = [workload('Deployment', 'apps', 'a', {}), object('Role', 'apps', 'r', { rules })];
    expect(adopted(given, { namespace: 'new' }).warnings).toEqual([]);
  });

  test('includes the hosts in a certificate', () => {
    // Self-signed, for hook.old.svc.
    const certificate = `-----BEGIN CERTIFICATE-----
MIIBSzCB/qADAgECAhRpANrL45r9tMuUdP4lJQG1ZkZPXjAFBgMrZXAwDzENMAsG
A1UEAwwEaG9vazAeFw0yNjEyMjUwMTUyMjdaFw0yNjEyMjYwMTUyMjdaMA8xDTAL
BgNVBAMMBGhvb2swKjAFBgMrZXADIQAYTXsmbixAMXH09Ztt9h+M2X976DQliybS
kPiDadkTD6NsMGowHQYDVR0OBBYEFHJcgp+lQdZteqlPN6pMUJazoOc/MB8GA1Ud
IwQYMBaAFHJcgp+lQdZteqlPN6pMUJazoOc/MA8GA1UdEwEB/wQFMAMBAf8wFwYD
VR0RBBAwDoIMaG9vay5vbGQuc3ZjMAUGAytlcANBAA2jxi05HmfUERbteVE7ovhE
22FbvGZuQaB8IEHMyEj0YKKpDl3+6fgszcjSsr/41wk9o7ILt43fFkjQD6hsggQ=
-----END CERTIFICATE-----`;
    const secret = object('Secret', 'old', 'tls', { data: { 'tls.crt': encode(certificate) } });
    expect(adopted([secret], { namespace: 'new' }).warnings).toEqual([
      expect.stringMatching(/data\[tls.crt\]; a certificate is valid only/),
    ]);
  });

  test('is no warning once a patch has changed it', () => {
    const given = [workload('Deployment', 'old', 'a', { args: ['--watch=old'] })];
    expect(adopted(given, { namespace: 'new', containers: [{ name: 'a', args: ['--watch=new'] }] }).warnings).toEqual(
      [],
    );
  });
});
