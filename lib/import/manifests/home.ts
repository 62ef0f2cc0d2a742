import { valueAt } from '../../kubernetes/field-path';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import { namespacedTest } from '../../kubernetes/scope';
import { textsOf } from './texts';

/** Namespaces that every cluster has. An operator in one of them is a guest: not all that is there is its own. */
export function isSharedNamespace(namespace: string | undefined): boolean {
  return ['default', 'kube-system', 'kube-public', 'kube-node-lease'].includes(namespace ?? '');
}

/** The most frequent, and of those the first. A namespace of the operator's own beats a shared one. */
function likeliest(namespaces: readonly unknown[]): string | undefined {
  const named = namespaces.filter((each): each is string => typeof each === 'string' && each !== '');
  const candidates = named.every(isSharedNamespace) ? named : named.filter((each) => !isSharedNamespace(each));
  const counts = new Map<string, number>();
  for (const each of candidates) counts.set(each, (counts.get(each) ?? 0) + 1);
  return [...counts].sort((left, right) => right[1] - left[1])[0]?.[0];
}

/** The namespace that the manifests give their workloads. */
export function statedNamespace(objects: readonly KubernetesObject[]): string | undefined {
  const workloads = objects.filter((object) => tryFindPodTemplate(object));
  const deployments = workloads.filter(({ kind }) => kind === 'Deployment');
  const others = workloads.length > 0 ? workloads : objects.filter(namespacedTest(objects));
  return likeliest([...deployments, ...others].map((object) => object.metadata?.namespace));
}

/** The names of the accounts that these objects define or run under. */
export function accountsOf(objects: readonly KubernetesObject[]): Set<unknown> {
  return new Set(
    objects.flatMap((object) => {
      if (groupKindOf(object) === '/ServiceAccount') return [object.metadata?.name];
      const pod = tryFindPodTemplate(object)?.template.spec;
      return pod ? [pod.serviceAccountName || valueAt(pod, ['serviceAccount']) || 'default'] : [];
    }),
  );
}

/** Where bindings and webhooks expect the accounts and Services that the manifests give no namespace. */
export function expectedNamespace(objects: readonly KubernetesObject[]): string | undefined {
  const unplaced = objects.filter((object) => !object.metadata?.namespace);
  const accounts = accountsOf(unplaced);
  const services = new Set<unknown>(
    unplaced.flatMap(({ kind, metadata }) => (kind === 'Service' ? [metadata?.name] : [])),
  );
  const expected = objects.flatMap((object) =>
    textsOf(object).flatMap(({ text, path, key, holder }) => {
      const isAccount = path[0] === 'subjects' || (object.kind === 'ServiceAccount' && path[0] === 'metadata');
      const names = isAccount ? accounts : path.at(-2) === 'service' ? services : undefined;
      return key === 'namespace' && names?.has(holder.name) ? text : [];
    }),
  );
  return likeliest(expected);
}

/** The namespace that the manifests were written for, if they show it. */
export function homeOf(objects: readonly KubernetesObject[]): string | undefined {
  return (
    statedNamespace(objects) ??
    expectedNamespace(objects) ??
    likeliest(objects.filter((object) => groupKindOf(object) === '/Namespace').map(({ metadata }) => metadata?.name))
  );
}
