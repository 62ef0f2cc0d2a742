// The input of the benches of `validate`.

/** Ten objects of ten kinds, which refer to each other. */
export function application(index: number, port: unknown = 8080): object[] {
  const [name, labels] = [`app-${index}`, { app: `app-${index}` }];
  const metadata = { name, namespace: 'shop', labels };
  const container = {
    name: 'main',
    image: 'example.com/app:1.0.0',
    env: ['A', 'B', 'C'].map((key) => ({ name: key, value: name })),
    ports: [{ name: 'http', containerPort: port }],
    resources: { requests: { cpu: '100m', memory: '64Mi' }, limits: { memory: '128Mi' } },
    readinessProbe: { httpGet: { path: '/ready', port: 'http' } },
  };
  const selector = { matchLabels: labels };
  const template = { metadata: { labels }, spec: { serviceAccountName: name, containers: [container] } };
  const task = { name: 'report', image: container.image, args: ['report'], envFrom: [{ secretRef: { name } }] };
  const jobTemplate = { spec: { template: { spec: { restartPolicy: 'Never', containers: [task] } } } };
  const backend = { service: { name, port: { number: 80 } } };
  const rule = { host: `${name}.example.com`, http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } };
  return [
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec: { replicas: 2, selector, template } },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: labels, ports: [{ port: 80, targetPort: 'http' }] },
    },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { mode: name } },
    { apiVersion: 'v1', kind: 'Secret', metadata, data: { token: btoa(name) } },
    { apiVersion: 'batch/v1', kind: 'CronJob', metadata, spec: { schedule: `${index % 60} 3 * * *`, jobTemplate } },
    { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', metadata, spec: { rules: [rule] } },
    { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata, spec: { maxUnavailable: 1, selector } },
    { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata, spec: { podSelector: selector } },
    { apiVersion: 'example.com/v1', kind: 'Cache', metadata, spec: { least: 1, most: 1 + index } },
  ];
}

const spec = {
  type: 'object',
  properties: { least: { type: 'integer', minimum: 0 }, most: { type: 'integer' } },
  'x-kubernetes-validations': [{ rule: 'self.least <= self.most' }],
};
export const cacheSchema = { type: 'object', properties: { spec } };
const version = {
  name: 'v1',
  served: true,
  storage: true,
  schema: { openAPIV3Schema: cacheSchema },
};
export const crds = [
  {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Cache', plural: 'caches' },
      versions: [version],
    },
  },
];

export function applications(size: number, port?: unknown): object[] {
  return Array.from({ length: size / 10 }, (_, index) => application(index, port)).flat();
}
