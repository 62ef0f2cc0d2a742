import { adopt } from '../../../lib/import/manifests/adoption';
import { formatProblem, isError } from '../../../lib/kubernetes/problem';
import { frozen } from '../../pod/frozen';

const rbac = 'rbac.authorization.k8s.io';
const apiVersions = {
  Deployment: 'apps/v1',
  DaemonSet: 'apps/v1',
  Job: 'batch/v1',
  Role: `${rbac}/v1`,
  RoleBinding: `${rbac}/v1`,
  ClusterRole: `${rbac}/v1`,
  ClusterRoleBinding: `${rbac}/v1`,
  ValidatingWebhookConfiguration: 'admissionregistration.k8s.io/v1',
  APIService: 'apiregistration.k8s.io/v1',
  CustomResourceDefinition: 'apiextensions.k8s.io/v1',
  Certificate: 'cert-manager.io/v1',
  ClusterIssuer: 'cert-manager.io/v1',
  Widget: 'example.com/v1',
};

export function object(kind, namespace, name, { metadata, ...body } = {}) {
  return {
    apiVersion: apiVersions[kind] ?? 'v1',
    kind,
    metadata: { name, ...(namespace && { namespace }), ...metadata },
    ...body,
  };
}

export function workload(kind, namespace, name, ...containers) {
  const labels = { app: name };
  const spec = {
    serviceAccountName: 'operator',
    containers: containers.map((each) => ({ name, image: 'quay.io/x/y:1', ...each })),
  };
  return object(kind, namespace, name, {
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });
}

export function account(namespace, name = 'operator') {
  return { kind: 'ServiceAccount', name, namespace };
}

export function binding(namespace, roleKind, role, ...subjects) {
  const roleRef = { apiGroup: rbac, kind: roleKind, name: role };
  return object(namespace ? 'RoleBinding' : 'ClusterRoleBinding', namespace, role, { roleRef, subjects });
}

/** What adoption makes of plain objects, with its problems and warnings as text. */
export function adopted(objects, props = {}, chartNamespace = undefined) {
  const result = adopt(frozen({ objects, ...props }), chartNamespace);
  const texts = (errors: boolean) => result.problems.filter((each) => isError(each) === errors).map(formatProblem);
  return { ...result, problems: texts(true), warnings: texts(false) };
}
