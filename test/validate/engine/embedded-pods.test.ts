import { validate } from '../../../lib';
import { findDefinition, kubernetesApi } from '../../../lib/kubernetes/schema';
import { crdWith, list, object, text } from '../../import/types/support';

/** A type of Kubernetes, written out as controller-gen does. */
function copyOf(schema) {
  if (/Quantity|IntOrString/.test(schema.$ref)) return { 'x-kubernetes-int-or-string': true };
  if (schema.$ref) return copyOf(findDefinition(kubernetesApi(), schema.$ref));
  const { type, items, properties, additionalProperties } = schema;
  const fields = Object.entries(properties ?? {}).map(([key, field]) => [key, copyOf(field)]);
  if (properties) return object(Object.fromEntries(fields));
  return items
    ? list(copyOf(items))
    : { type, additionalProperties: additionalProperties && copyOf(additionalProperties) };
}

const core = (name: string) => copyOf({ $ref: `core.v1.${name}` });
const crd = crdWith('Jar', {
  spec: object({
    selector: copyOf({ $ref: 'meta.v1.LabelSelector' }),
    template: core('PodTemplateSpec'),
    podTemplate: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    containers: list(core('Container')),
    initContainers: list(core('Container')),
    exporter: core('Container'),
    roles: { type: 'object', additionalProperties: object({ livenessProbe: core('Probe') }) },
    resources: core('ResourceRequirements'),
    tolerations: list(core('Toleration')),
    volumes: list(core('Volume')),
    env: list(core('EnvVar')),
    plugins: list(object({ name: text, image: text, args: list(text), version: text, vendor: text })),
  }),
});

const main = { name: 'main', image: 'busybox' };
const mounting = { spec: { containers: [{ ...main, volumeMounts: [{ name: 'data', mountPath: '/data' }] }] } };
const twoHandlers = { exec: { command: ['true'] }, tcpSocket: { port: 1 } };

test.each([
  [{ containers: [{ name: 'main', readinessProbe: { periodSeconds: 2 } }] }, []],
  [{ containers: mounting.spec.containers }, []],
  [{ template: { spec: { containers: [] } } }, []],
  [{ exporter: { args: ['-v'] } }, []],
  [{ plugins: [{ name: 'Not A Container' }] }, []],
  [{ containers: [{ ...main, livenessProbe: twoHandlers }] }, ['embedded-pod spec.containers[0].livenessProbe']],
  [{ exporter: { ports: [{ containerPort: 70000 }] } }, ['embedded-pod spec.exporter.ports[0].containerPort']],
  [
    { roles: { a: { livenessProbe: { successThreshold: 2 } } } },
    ['embedded-pod spec.roles.a.livenessProbe.successThreshold'],
  ],
  [
    { resources: { limits: { memory: '1Gi' }, requests: { memory: '2Gi' } } },
    ['embedded-pod spec.resources.requests.memory'],
  ],
  [{ tolerations: [{ key: 'a', effect: 'Never' }] }, ['embedded-pod spec.tolerations[0].effect']],
  [{ volumes: [{ name: 'my_data' }] }, ['embedded-pod spec.volumes[0].name']],
  [{ env: [{ name: 'A=', value: 'b' }] }, ['embedded-pod spec.env[0].name']],
  [{ podTemplate: { metadata: { labels: { a: 'b c' } } } }, ['embedded-pod spec.podTemplate.metadata.labels.a']],
  [{ initContainers: [{ ...main, livenessProbe: {} }] }, ['incomplete-pod spec.initContainers[0].livenessProbe']],
  [{ template: mounting }, ['incomplete-pod spec.template.spec.containers[0].volumeMounts[0].name']],
  [
    { template: mounting, selector: { matchLabels: { a: 'b' } } },
    ['embedded-pod spec.template.spec.containers[0].volumeMounts[0].name'],
  ],
])('a custom resource with %j', (spec, expected) => {
  const jar = { apiVersion: 'larder.example.com/v1', kind: 'Jar', metadata: { name: 'a' }, spec };
  const findings = validate([jar], { crds: [crd] });
  expect(findings.map(({ rule, field }) => `${rule} ${field}`)).toEqual(expected);
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});
