import { validate } from '../../../lib/validate/validate';

export const objectOf =
  (apiVersion: string, kind: string) =>
  (name: string, body = {}, metadata = {}) => ({
    apiVersion,
    kind,
    metadata: { name, namespace: 'shop', ...metadata },
    ...body,
  });

export const secret = objectOf('v1', 'Secret');
export const configMap = objectOf('v1', 'ConfigMap');
export const role = objectOf('rbac.authorization.k8s.io/v1', 'Role');
export const clusterRole = objectOf('rbac.authorization.k8s.io/v1', 'ClusterRole');

export const service = (name: string, ports: object[], spec = {}) =>
  objectOf('v1', 'Service')(name, { spec: { ports, ...spec } }, { labels: { app: name } });

export function workload(name: string, { kind = 'Deployment', container = {}, pod = {}, ...spec } = {}) {
  const labels = { app: name, tier: 'back' };
  const template = {
    metadata: { labels },
    spec: { containers: [{ name: 'main', image: 'app:1', ...container }], ...pod },
  };
  return objectOf('apps/v1', kind)(name, { spec: { selector: { matchLabels: labels }, template, ...spec } });
}

/** Rule and field of each warning, for objects that the server accepts. */
export function warningsOn(...objects: object[]) {
  const findings = validate(objects).filter(({ rule }) => rule !== 'no-schema');
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  return findings.map(({ rule, field }) => `${rule} ${field.replace('spec.template.spec.', '')}`);
}
