import type { RoleBinding } from '../../kubernetes/types';
import type { Inventory } from './inventory';

/** Bindings that name a ServiceAccount in one namespace, while the objects make it only in another. */
export function checkAccounts(inventory: Inventory): void {
  const namespacesOf = new Map<string, Set<string>>();
  for (const { name, namespace } of inventory.ofKind('/ServiceAccount')) {
    // Every namespace has an account named default.
    if (name !== 'default') namespacesOf.set(name, (namespacesOf.get(name) ?? new Set<string>()).add(namespace));
  }
  for (const kind of ['RoleBinding', 'ClusterRoleBinding']) {
    for (const entry of inventory.ofKind<RoleBinding>(`rbac.authorization.k8s.io/${kind}`)) {
      for (const subject of inventory.fieldOf(entry).items('subjects')) {
        if (subject.value?.kind !== 'ServiceAccount') continue;
        const wanted = subject.value.namespace || (kind === 'RoleBinding' ? entry.namespace : '');
        const namespaces = namespacesOf.get(subject.value.name);
        if (!wanted || !namespaces || namespaces.has(wanted) || namespaces.has('')) continue;
        const [actual] = namespaces;
        const message = `the ServiceAccount ${subject.value.name} is made in ${actual}, and not in ${wanted}`;
        subject.get('namespace').warn('account-in-other-namespace', message, `use ${actual}`);
      }
    }
  }
}
