import { formatFinding } from '../../../lib/validate/format';
import { validate } from '../../../lib/validate/validate';
import { objectOf, role, service, workload } from './support';

const autoscaler = (metric: object) =>
  objectOf('autoscaling/v2', 'HorizontalPodAutoscaler')('web', {
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
      maxReplicas: 5,
      metrics: [metric],
    },
  });
const target = { type: 'Utilization', averageUtilization: 70 };
const ofContainer = { type: 'ContainerResource', containerResource: { name: 'cpu', container: 'main', target } };
const withoutPlural = (group: string) => [
  objectOf('apiextensions.k8s.io/v1', 'CustomResourceDefinition')('a', { spec: { group, names: { kind: 'Widget' } } }),
  role('a', { rules: [{ apiGroups: [group], resources: ['Widget', 'gadgets'], verbs: ['get'] }] }),
];
const monitor = (spec: object) => objectOf('monitoring.coreos.com/v1', 'ServiceMonitor')('a', { spec });
const noText = { toString: 'a' };

test.each<[string, object[]]>([
  ['a measured container with no name', [workload('web', { container: { name: undefined } }), autoscaler(ofContainer)]],
  ['a metric with no name', [workload('web'), autoscaler({ type: 'Resource', resource: { target } })]],
  [
    "a Service's port with no number",
    [
      workload('web', { container: { ports: [{ name: 'http', containerPort: 80 }] } }),
      service('web', [{ name: 'http' }], { selector: { app: 'web' } }),
    ],
  ],
  ['a CRD with no plural', withoutPlural('example.com')],
  ['a CRD with no plural in a built-in group', withoutPlural('storage.k8s.io')],
  ["a mapping as a monitor's label", [monitor({ selector: { matchLabels: { app: noText } } })]],
  [
    "a mapping as a monitor's namespace",
    [monitor({ selector: { matchLabels: { app: 'web' } }, namespaceSelector: { matchNames: [noText] } })],
  ],
  [
    "a mapping as the name of KEDA's target",
    [
      objectOf('keda.sh/v1alpha1', 'ScaledObject')('a', { spec: { scaleTargetRef: { name: noText } } }),
      objectOf('policy/v1', 'PodDisruptionBudget')('a'),
    ],
  ],
])('the checks across objects pass over %s', (_, objects) => {
  expect(validate(objects).map(formatFinding).join('\n')).not.toContain('undefined');
});
