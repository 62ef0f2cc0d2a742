import { validate } from 'opsynth';
import { upgradeApi } from '../../../lib/import/kudo/upgrade-api';
import { loose } from './support';

const upgrade = (apiVersion: string, kind: string, body: object) =>
  loose(upgradeApi({ apiVersion, kind, metadata: { name: 'jars.larder.k8s.io' }, ...body }));
const errorsIn = (object) => validate([object]).filter(({ severity }) => severity === 'error');
const template = { metadata: { labels: { app: 'jam' } }, spec: { containers: [{ name: 'main', image: 'jam:1' }] } };

test('a workload gets the selector and the strategy that its old API implied', () => {
  const { upgraded } = upgrade('extensions/v1beta1', 'DaemonSet', { spec: { template, templateGeneration: 1 } });
  expect(upgraded.apiVersion).toBe('apps/v1');
  expect(upgraded.spec).toEqual({
    template,
    selector: { matchLabels: { app: 'jam' } },
    updateStrategy: { type: 'OnDelete' },
  });
});

test('a budget with an empty selector goes on picking no pod', () => {
  const { upgraded } = upgrade('policy/v1beta1', 'PodDisruptionBudget', { spec: { minAvailable: 1, selector: {} } });
  expect(upgraded.spec).toEqual({ minAvailable: 1 });
});

test('an Ingress gets path types and the new backends', () => {
  const backend = { serviceName: 'web', servicePort: 'http' };
  const spec = { backend: { ...backend, servicePort: 80 }, rules: [{ http: { paths: [{ path: '/', backend }] } }] };
  const { upgraded } = upgrade('extensions/v1beta1', 'Ingress', { spec });
  expect(upgraded.spec.defaultBackend).toEqual({ service: { name: 'web', port: { number: 80 } } });
  expect(errorsIn(upgraded)).toEqual([]);
});

test('an autoscaler gets targets', () => {
  const metrics = [{ type: 'Resource', resource: { name: 'cpu', targetAverageUtilization: 60 } }];
  expect(
    upgrade('autoscaling/v2beta1', 'HorizontalPodAutoscaler', { spec: { metrics } }).upgraded.spec.metrics,
  ).toEqual([{ type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 60 } } }]);
});

test('a CRD becomes valid and goes on keeping unknown fields', () => {
  const { upgraded } = upgrade('apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition', {
    spec: {
      group: 'larder.k8s.io',
      names: { kind: 'Jar', plural: 'jars' },
      version: 'v1',
      validation: { openAPIV3Schema: { properties: { spec: { properties: { size: { type: 'integer' } } } } } },
      additionalPrinterColumns: [{ name: 'Size', type: 'integer', JSONPath: '.spec.size' }],
    },
  });
  expect(errorsIn(upgraded)).toEqual([]);
  expect(upgraded.spec.versions[0].schema.openAPIV3Schema.properties.spec).toEqual({
    type: 'object',
    properties: { size: { type: 'integer' } },
    'x-kubernetes-preserve-unknown-fields': true,
  });
});

test.each([
  ['policy/v1beta1', 'PodSecurityPolicy', {}, 'Pod Security Admission'],
  [
    'admissionregistration.k8s.io/v1beta1',
    'MutatingWebhookConfiguration',
    { webhooks: [{ name: 'a' }] },
    'side effects',
  ],
])('%s %s is left to a person', (apiVersion, kind, body, reason) => {
  expect(upgrade(apiVersion, kind, body)).toEqual({ message: expect.stringContaining(reason) });
});
