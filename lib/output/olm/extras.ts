import { findMentions } from '../../import/manifests/mentions';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import { visitsOf } from '../../plan/walk';
import type { BundleExport } from '../bundle-export';
import type { Contents } from './contents';

const kindsByGroup = {
  '': 'Service ServiceAccount ConfigMap Secret',
  'rbac.authorization.k8s.io': 'Role RoleBinding ClusterRole ClusterRoleBinding',
  policy: 'PodDisruptionBudget',
  'scheduling.k8s.io': 'PriorityClass',
  'networking.k8s.io': 'NetworkPolicy',
  'autoscaling.k8s.io': 'VerticalPodAutoscaler',
  'monitoring.coreos.com': 'PrometheusRule ServiceMonitor PodMonitor',
  'console.openshift.io': 'ConsoleYAMLSample ConsoleQuickStart ConsoleCLIDownload ConsoleLink ConsolePlugin',
};

function isAllowed(object: KubernetesObject): boolean {
  return Object.entries(kindsByGroup).some(([group, kinds]) =>
    kinds.split(' ').some((kind) => `${group}/${kind}` === groupKindOf(object)),
  );
}

/** OLM puts a bundle wherever its user asks. */
export function withoutNamespace(object: KubernetesObject): KubernetesObject {
  return { ...object, metadata: { ...object.metadata, namespace: undefined } };
}

/** Of what the CSV has no place for, the objects that may lie beside it. The others are reported. */
export function takeExtras(contents: Contents, { warn }: BundleExport): KubernetesObject[] {
  const { rest, namespace } = contents;
  const names = (some: readonly KubernetesObject[]): string => listSome(some.map(describeObject));
  const refused = rest.filter((object) => !isAllowed(object));
  const elsewhere = rest.filter((object) => isAllowed(object) && !contents.isAtHome(object));
  const extras = rest.filter((object) => isAllowed(object) && contents.isAtHome(object));
  if (refused.length > 0)
    warn(`an OLM bundle cannot hold objects of their kinds, so these are left out: ${names(refused)}`);
  if (elsewhere.length > 0) warn(`OLM installs into one namespace, so these are left out: ${names(elsewhere)}`);
  const fixed = [...(contents.deployments as KubernetesObject[]), ...extras].filter(
    (object) => findMentions([object], namespace).length > 0,
  );
  if (fixed.length > 0) {
    warn(
      `'${namespace}' stays written out in ${names(fixed)}; if it means the namespace there, install the operator into that one`,
    );
  }
  return extras.map(withoutNamespace);
}

/** OLM applies everything at once, and runs nothing afterwards. */
export function reportPlans({ synthesis, bundle, declaration, warn }: BundleExport): void {
  const plans = Object.keys(declaration.plans);
  const inner = new Set(visitsOf(synthesis.bundles, bundle, 'deploy').map((visit) => visit.bundle));
  inner.delete(bundle);
  const all = [...plans, ...[...inner].map(({ name }) => `deploy of ${name}`)];
  if (all.length > 0) warn(`OLM has no plans, so the order and the tasks of ${listSome(all)} are left out`);
  const parameters = Object.keys(bundle.parameters);
  if (parameters.length > 0) warn(`OLM has no parameters, so the values of ${listSome(parameters)} are fixed`);
}
