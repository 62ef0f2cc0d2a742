import { Manifest, OperatorBundle } from '../../lib';
import { synthesize } from '../../lib/compile/compile';
import { healthOf } from '../../lib/plan/health';
import { captureWarnings, crdOf, deployment, errorsOf, namesOf, newChart, resourceOf } from '../support/objects';
import { allWebhooks, twoVersionCrd } from '../support/webhooks';

const warnings = captureWarnings();
const container = { name: 'manager', image: 'larder:1', ports: [{ name: 'metrics', containerPort: 8080 }] };
const larder = { container, crds: [twoVersionCrd(), crdOf('Lid')], userRoles: false, webhooks: allWebhooks };
const podRule = { apiGroups: [''], apiVersions: ['v1'], resources: ['pods'], operations: ['CREATE'] };

function define(props = {}) {
  const { app, chart } = newChart();
  return { app, chart, bundle: new OperatorBundle(chart, 'larder', { ...larder, ...props }) };
}

function synth(props = {}) {
  const objects = JSON.parse(JSON.stringify(define(props).app.synthObjects()));
  const find = (kind: string, name?: string) =>
    objects.find((each) => each.kind === kind && (name ?? each.metadata.name) === each.metadata.name);
  return { objects, find, pod: find('Deployment')?.spec.template.spec };
}

/** The position of the step that applies each object. */
function positionsOf(app) {
  const { steps } = synthesize(app);
  return Object.fromEntries(
    steps.flatMap(({ position, resources }) => resources.map(({ object }) => [namesOf([object])[0], position])),
  );
}

test('the objects keep their names, and draw no warning', () => {
  expect(namesOf(synth({ serviceMonitor: true }).objects).slice(3)).toEqual([
    'Service larder-metrics',
    'Service larder-webhook',
    'Deployment larder',
    'ServiceMonitor larder-metrics',
    'Issuer larder-webhook-self-signed',
    'Certificate larder-webhook-ca',
    'Issuer larder-webhook-ca',
    'Certificate larder-webhook',
    'MutatingWebhookConfiguration larder.shop',
    'ValidatingWebhookConfiguration larder.shop',
  ]);
  expect(warnings).toEqual([]);
});

test('the server reaches the pod, under a name that its certificate has', () => {
  const { find, pod } = synth();
  const { metadata, webhooks } = find('ValidatingWebhookConfiguration');
  const operations = ['CREATE', 'UPDATE'];
  expect(webhooks).toEqual([
    {
      name: 'validate.larder.shop',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: { service: { name: 'larder-webhook', namespace: 'shop', path: '/validate' } },
      rules: [
        { apiGroups: ['larder.example.com'], apiVersions: ['v1beta1', 'v1'], resources: ['jars'], operations },
        { apiGroups: ['larder.example.com'], apiVersions: ['v1'], resources: ['lids'], operations },
      ],
    },
  ]);
  expect(metadata.annotations['cert-manager.io/inject-ca-from']).toBe('shop/larder-webhook');
  expect(find('Service', 'larder-webhook').spec).toEqual({
    selector: find('Deployment').spec.selector.matchLabels,
    ports: [{ name: 'webhook', port: 443, targetPort: 9443 }],
  });
  const { secretName, dnsNames } = find('Certificate', 'larder-webhook').spec;
  expect(dnsNames).toEqual(['larder-webhook.shop.svc']);
  expect(pod.volumes).toEqual([{ name: 'webhook-certificate', secret: { secretName } }]);
  expect(pod.containers[0]).toMatchObject({
    volumeMounts: [{ name: 'webhook-certificate', mountPath: '/tmp/k8s-webhook-server/serving-certs' }],
    startupProbe: { tcpSocket: { port: 9443 } },
  });
});

test('only a kind with several versions is converted', () => {
  const { find } = synth();
  const { metadata, spec } = find('CustomResourceDefinition', 'jars.larder.example.com');
  expect(spec.conversion.webhook.clientConfig.service).toEqual({
    name: 'larder-webhook',
    namespace: 'shop',
    path: '/convert',
  });
  expect(metadata.annotations).toEqual({ 'cert-manager.io/inject-ca-from': 'shop/larder-webhook' });
  expect(find('CustomResourceDefinition', 'lids.larder.example.com').spec.conversion).toBeUndefined();
});

test("takes the container's port and probe, a folder, an issuer and the watched namespaces", () => {
  const issuerRef = { name: 'company', kind: 'ClusterIssuer' };
  const startupProbe = { httpGet: { port: 8081 } };
  const { objects, find, pod } = synth({
    container: { ...container, ports: [{ name: 'webhook', containerPort: 8443 }], startupProbe },
    watchNamespaces: ['cellar'],
    webhooks: { mutating: [{ path: '/pods', rules: [podRule] }], certificateDirectory: '/certs', issuerRef },
  });
  expect(pod.containers[0]).toMatchObject({
    ports: [{ containerPort: 8443 }],
    volumeMounts: [{ mountPath: '/certs' }],
    startupProbe,
    readinessProbe: { tcpSocket: { port: 8443 } },
  });
  expect(objects.filter(({ apiVersion }) => apiVersion.startsWith('cert-'))).toMatchObject([{ spec: { issuerRef } }]);
  expect(find('MutatingWebhookConfiguration').webhooks).toMatchObject([
    { rules: [podRule], namespaceSelector: { matchExpressions: [{ values: ['cellar'] }] } },
  ]);
});

describe('a resource comes after its webhook', () => {
  const expectAfterWebhook = (positions, resource: string) => {
    for (const part of ['Deployment larder', 'ValidatingWebhookConfiguration larder.shop'])
      expect(positions[resource]).toBeGreaterThan(positions[part]);
  };

  test.each(['all', 'without-crds'])('in a bundle that installs %s', (install) => {
    const { app, chart, bundle } = define({ install, samples: [resourceOf('Lid', 'sample')] });
    new Manifest(bundle, 'inside', resourceOf('Lid', 'inside'));
    new Manifest(chart, 'outside', resourceOf('Lid', 'outside'));
    const positions = positionsOf(app);
    for (const name of ['sample', 'inside', 'outside']) expectAfterWebhook(positions, `Lid ${name}`);
  });

  test('in another operator, when the CRDs are installed apart', () => {
    const { app, chart } = define({ install: 'without-crds' });
    new OperatorBundle(chart, 'crds', { ...larder, name: 'larder', install: 'only-crds' });
    new OperatorBundle(chart, 'cook', { image: 'cook:1' }).addObject(resourceOf('Lid', 'needed'));
    expectAfterWebhook(positionsOf(app), 'Lid needed');
  });

  test('and the Certificate after a cert-manager of the same app', () => {
    const { app, chart } = define();
    const anySpec = {
      spec: { schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }, required: false },
    };
    const crds = ['Certificate', 'Issuer'].map((kind) => ({
      group: 'cert-manager.io',
      version: 'v1',
      kind,
      ...anySpec,
    }));
    new OperatorBundle(chart, 'cert-manager', { crds }).addObject(deployment('cert-manager'));
    const positions = positionsOf(app);
    expect(positions['Certificate larder-webhook']).toBeGreaterThan(positions['Deployment cert-manager']);
  });
});

test('our configuration is healthy once it has its authority, and any other at once', () => {
  const configuration = synth().find('MutatingWebhookConfiguration');
  expect(healthOf(configuration).state).toBe('waiting');
  expect(healthOf({ ...configuration, metadata: { name: 'other' } }).state).toBe('healthy');
  configuration.webhooks[0].clientConfig.caBundle = 'Q0E=';
  expect(healthOf(configuration).state).toBe('healthy');
});

test('the ServiceMonitor selects the metrics Service alone', () => {
  const serviceMonitor = { labels: { release: 'watch' }, interval: '15s', endpoint: { scheme: 'https' } };
  const { objects, find } = synth({ serviceMonitor });
  const { metadata, spec } = find('ServiceMonitor');
  const isSelected = ({ kind, metadata }) =>
    kind === 'Service' &&
    Object.entries(spec.selector.matchLabels).every(([key, value]) => metadata.labels[key] === value);
  expect(namesOf(objects.filter(isSelected))).toEqual(['Service larder-metrics']);
  expect(spec.endpoints).toEqual([{ port: 'metrics', interval: '15s', scheme: 'https' }]);
  expect(metadata.labels.release).toBe('watch');
  expect(warnings).toEqual([]);
});

test.each([
  [{ webhooks: {} }, 'webhooks: it names no webhook'],
  [{ webhooks: { validating: [{}] } }, 'webhooks.validating[0].path: this is required'],
  [{ webhooks: { validating: [{ path: 'check' }] } }, "path is 'check'; use a path that starts with a slash"],
  [
    { webhooks: { mutating: [{ path: '/a', kinds: ['Jars'] }] } },
    "kinds[0] is 'Jars'; the bundle has no such kind; did you mean 'Jar'?",
  ],
  [{ webhooks: { validating: [{ path: '/a', timeoutSeconds: 31 }] } }, 'webhooks.validating[0].timeoutSeconds is 31'],
  [{ webhooks: { validating: [{ path: '/a', rules: [podRule] }] } }, "the operator's own pod could not be made"],
  [{ webhooks: { validating: [{ path: '/a' }] }, crds: [] }, 'the bundle has no kinds for it to see'],
  [{ webhooks: { conversion: true }, crds: [crdOf('Lid')] }, 'no kind of the bundle has several versions'],
  [{ container: undefined }, 'webhooks: the bundle has no operator'],
  [{ serviceMonitor: true, metrics: false }, 'serviceMonitor: there is nothing to scrape'],
  [{ serviceMonitor: { interval: 15 } }, 'serviceMonitor.interval is 15'],
])('refuses %j', (props, message) => {
  expect(errorsOf(define(props).app)).toEqual([expect.stringContaining(message)]);
});
