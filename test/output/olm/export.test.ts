import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorBundle } from 'opsynth';
import { exportOlmBundle } from '../../../lib/output/olm';
import { captureWarnings, configMap, crdOf, deployment, job, resourceOf } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { allWebhooks, twoVersionCrd } from '../../support/webhooks';
import { exported, ourOperators } from '../export-support';

const warnings = captureWarnings();
const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }];
const clusterRules = [{ apiGroups: [''], resources: ['nodes'], verbs: ['get'] }];
const csvFile = 'manifests/larder.clusterserviceversion.yaml';

const larder =
  (props = {}) =>
  (chart) =>
    new OperatorBundle(chart, 'larder', {
      version: '1.2.3',
      image: 'larder:1',
      crds: [crdOf('Jar')],
      userRoles: false,
      rules,
      clusterRules,
      examples: [resourceOf('Jar', 'plum')],
      ...props,
    });

const modesOf = (csv) => csv.spec.installModes.filter((mode) => mode.supported).map((mode) => mode.type);

function withWebhook(chart) {
  const server = deployment('server');
  const service = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'hooks' },
    spec: { selector: server.spec.selector.matchLabels, ports: [{ port: 443, targetPort: 9443 }] },
  };
  const webhook = {
    name: 'jars.example.com',
    clientConfig: { service: { name: 'hooks', namespace: 'shop', path: '/check' } },
    namespaceSelector: { matchLabels: { checked: 'yes' } },
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  };
  const configuration = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'hooks' },
    webhooks: [webhook],
  };
  return OperatorBundle.fromManifests(chart, 'larder', {
    objects: [server, service, configuration],
    namespace: 'shop',
  });
}

test('writes the CSV, the CRDs and the metadata, and nothing that OLM makes itself', () => {
  const { read, text, list } = exported(exportOlmBundle, larder({ kubernetesVersion: '>=1.31' }), {
    channels: ['fast', 'stable'],
  });
  expect(list('manifests')).toEqual([
    'jars.larder.example.com.customresourcedefinition.yaml',
    'larder.clusterserviceversion.yaml',
  ]);
  const csv = read(csvFile);
  expect(csv.metadata.name).toBe('larder.v1.2.3');
  expect(JSON.parse(csv.metadata.annotations['alm-examples'])).toEqual([resourceOf('Jar', 'plum')]);
  expect(csv.spec).toMatchObject({
    version: '1.2.3',
    minKubeVersion: '1.31.0',
    customresourcedefinitions: { owned: [{ name: 'jars.larder.example.com', version: 'v1', kind: 'Jar' }] },
    install: {
      spec: {
        deployments: [{ name: 'larder' }],
        permissions: [],
        clusterPermissions: [{ serviceAccountName: 'larder', rules: [...rules, ...clusterRules] }],
      },
    },
  });
  expect(modesOf(csv)).toEqual(['AllNamespaces']);
  expect(read('metadata/annotations.yaml').annotations['operators.operatorframework.io.bundle.channels.v1']).toBe(
    'fast,stable',
  );
  expect(text('bundle.Dockerfile')).toContain('LABEL operators.operatorframework.io.bundle.channel.default.v1=fast\n');
  expect(warnings.join()).not.toContain('olm-export');
});

test('an operator that reads WATCH_NAMESPACE follows the OperatorGroup', () => {
  const container = { name: 'manager', env: [{ name: 'WATCH_NAMESPACE', value: 'a,shop' }] };
  const csv = exported(exportOlmBundle, larder({ container, watchNamespaces: ['a', 'shop'] })).read(csvFile);
  const { deployments, permissions } = csv.spec.install.spec;
  expect(modesOf(csv)).toHaveLength(4);
  expect(warnings.join()).not.toContain('olm-export');
  expect(permissions).toEqual([{ serviceAccountName: 'larder', rules }]);
  expect(deployments[0].spec.template.spec.containers[0].env).toEqual([
    { name: 'WATCH_NAMESPACE', valueFrom: { fieldRef: { fieldPath: "metadata.annotations['olm.targetNamespaces']" } } },
  ]);
});

test('an operator that watches the namespace of its pod supports only that', () => {
  const env = [{ name: 'WATCH_NAMESPACE', valueFrom: { fieldRef: { fieldPath: 'metadata.namespace' } } }];
  const { read } = exported(exportOlmBundle, larder({ container: { name: 'manager', env } }));
  expect(modesOf(read(csvFile))).toEqual(['OwnNamespace']);
});

test('keeps the kinds that OLM allows, and warns of the rest', () => {
  const { read } = exported(exportOlmBundle, (chart) => {
    const bundle = larder({ watchNamespaces: ['shop'], samples: [resourceOf('Jar', 'fig')] })(chart);
    bundle.addObject(configMap('settings'));
    bundle.addObject(job('migrate'));
    return bundle;
  });
  expect(read('manifests/settings.configmap.yaml').metadata).toEqual({ name: 'settings' });
  expect(modesOf(read(csvFile))).toEqual(['OwnNamespace']);
  for (const loss of ['left out: Job shop/migrate', 'Jar shop/fig will not be created', 'watches shop whatever']) {
    expect(warnings.join()).toContain(loss);
  }
});

test("turns an adopted operator's webhooks into definitions", () => {
  expect(exported(exportOlmBundle, withWebhook, { version: '1.0.0' }).read(csvFile).spec.webhookdefinitions).toEqual([
    {
      type: 'ValidatingAdmissionWebhook',
      generateName: 'jars.example.com',
      deploymentName: 'server',
      containerPort: 443,
      targetPort: 9443,
      webhookPath: '/check',
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
    },
  ]);
  expect(warnings.join()).toContain('webhook jars.example.com loses its namespaceSelector');
});

describe('webhooks and metrics from props', () => {
  const container = { name: 'manager', ports: [{ name: 'metrics', containerPort: 8080 }] };
  const serving = (webhooks = {}, props = {}) =>
    larder({
      container,
      crds: [twoVersionCrd()],
      serviceMonitor: true,
      webhooks: { ...allWebhooks, ...webhooks },
      ...props,
    });

  test('become definitions and files, and leave the certificate to OLM', () => {
    const { read, text, list } = exported(exportOlmBundle, serving());
    const server = { deploymentName: 'larder', containerPort: 443, targetPort: 9443 };
    expect(read(csvFile).spec.webhookdefinitions).toMatchObject([
      { type: 'ValidatingAdmissionWebhook', ...server, webhookPath: '/validate', rules: [{ resources: ['jars'] }] },
      { type: 'MutatingAdmissionWebhook', ...server, webhookPath: '/default', failurePolicy: 'Ignore' },
      { type: 'ConversionWebhook', ...server, webhookPath: '/convert', conversionCRDs: ['jars.larder.example.com'] },
    ]);
    expect(list('manifests')).toEqual([
      'jars.larder.example.com.customresourcedefinition.yaml',
      'larder-metrics.service.yaml',
      'larder-metrics.servicemonitor.yaml',
      'larder.clusterserviceversion.yaml',
    ]);
    for (const file of list('manifests'))
      expect(text(`manifests/${file}`)).not.toMatch(/cert-manager|webhook-(tls|certificate)/);
    expect(warnings).toEqual([]);
  });

  test('get names that differ, as OLM demands', () => {
    const both = [{ path: '/admit', kinds: ['Jar'] }];
    const { read } = exported(exportOlmBundle, serving({ validating: both, mutating: both, conversion: false }));
    const names = read(csvFile).spec.webhookdefinitions.map(({ generateName }) => generateName);
    expect(names).toEqual(['admit.larder.shop', 'admit.larder.shop-2']);
  });

  test.each(['*', 'operators.coreos.com', 'admissionregistration.k8s.io'])(
    'warn that OLM refuses all of %s',
    (group) => {
      const rules = [{ apiGroups: [group], apiVersions: ['*'], resources: ['*'], operations: ['CREATE'] }];
      exported(exportOlmBundle, serving({ validating: [{ path: '/all', rules, failurePolicy: 'Ignore' }] }));
      expect(warnings.join()).toContain('OLM will refuse the bundle, since webhook all.larder.shop covers');
    },
  );

  test('warn of a folder in which OLM puts no certificate, and not of the watched namespaces', () => {
    exported(
      exportOlmBundle,
      serving({ certificateDirectory: '/certs', conversion: false }, { watchNamespaces: ['shop'] }),
    );
    expect(warnings.join()).toContain('the operator must read it there');
    expect(warnings.join()).not.toContain('loses its');
  });
});

test.each([
  [{ version: '1.2' }, "exportOlmBundle.version is '1.2'; an OLM bundle needs a version of three numbers"],
  [{ channels: ['a b'] }, "exportOlmBundle.channels[0] is 'a b'"],
  [{ replaces: 'larder.v1.2.3' }, "exportOlmBundle.replaces is 'larder.v1.2.3'; this is its own name"],
  [{ installModes: [] }, 'exportOlmBundle.installModes is []; give at least one'],
])('refuses the options %j', (options, message) => {
  expect(() => exported(exportOlmBundle, larder(), options)).toThrow(message);
});

function expectValid(folder: string) {
  const { status, stdout, stderr } = spawnSync(setting('OPSYNTH_TEST_OLM_VALIDATOR'), [folder], { encoding: 'utf8' });
  expect(status === 0 ? 'valid' : stdout + stderr).toBe('valid');
}

describeWith(['OPSYNTH_TEST_OLM_VALIDATOR'], "operator-framework's validation", () => {
  test.each(ourOperators)('accepts $title', ({ define, options }) =>
    expectValid(exported(exportOlmBundle, define, options).folder),
  );
});

describeWith(['OPSYNTH_TEST_OLM_VALIDATOR', 'OPSYNTH_TEST_UPSTREAM'], "other projects' operators", () => {
  test('pass that validation once adopted', () => {
    const root = join(setting('OPSYNTH_TEST_UPSTREAM'), 'operators');
    const names = readdirSync(root).filter((name) => !name.includes('.'));
    expect(names).not.toEqual([]);
    for (const name of names) {
      const adopt = (chart) => OperatorBundle.fromManifests(chart, name, { paths: [join(root, name, 'install.yaml')] });
      expectValid(exported(exportOlmBundle, adopt, { version: '1.0.0' }).folder);
    }
  });
});
