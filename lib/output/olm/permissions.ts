import { rbacGroup } from '../../bundle/rbac';
import { distinctBy } from '../../kubernetes/distinct';
import { append } from '../../kubernetes/json';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import type { ClusterRole, PolicyRule, RoleBinding } from '../../kubernetes/types';
import type { BundleExport } from '../bundle-export';
import type { Contents } from './contents';

type Role = KubernetesObject & Pick<ClusterRole, 'rules' | 'aggregationRule'>;
type Binding = KubernetesObject & Pick<RoleBinding, 'roleRef' | 'subjects'>;

interface Permission {
  readonly serviceAccountName: string;
  readonly rules: readonly PolicyRule[];
}

function permissionsFrom(rulesByAccount: ReadonlyMap<string, PolicyRule[]>): Permission[] {
  return [...rulesByAccount].map(([serviceAccountName, rules]) => ({
    serviceAccountName,
    // Each watched namespace has a copy of the same rules.
    rules: distinctBy(rules, (rule) => JSON.stringify(rule)),
  }));
}

/** OLM makes the accounts that the CSV names, and roles and bindings of its own for their rules. */
function takeAccounts(contents: Contents, accounts: ReadonlySet<string>, warn: BundleExport['warn']): void {
  for (const account of contents.ofKind('/ServiceAccount')) {
    if (!contents.isAtHome(account) || !accounts.has(account.metadata?.name ?? '')) continue;
    contents.take(account);
    const settings = Object.keys(account).filter((key) => !['apiVersion', 'kind', 'metadata'].includes(key));
    if (account.metadata?.annotations) settings.push('annotations');
    if (settings.length > 0) warn(`OLM makes ${describeObject(account)} itself, without its ${settings.join(' and ')}`);
  }
}

/** Turns the roles that are bound to the Deployments' accounts into the CSV's two lists of rules. */
export function takePermissions(
  contents: Contents,
  { construct: { watchNamespaces }, warn }: BundleExport,
): Record<'permissions' | 'clusterPermissions', Permission[]> {
  const accounts = new Set(
    contents.deployments.map(({ spec }) => spec?.template.spec?.serviceAccountName ?? 'default'),
  );
  const reach = [contents.namespace, ...(watchNamespaces === 'all' ? [] : watchNamespaces)];
  const roles = contents.ofKind<Role>(`${rbacGroup}/Role`, `${rbacGroup}/ClusterRole`);
  const [local, global] = [new Map<string, PolicyRule[]>(), new Map<string, PolicyRule[]>()];
  const [converted, stillNeeded] = [new Set<Role>(), new Set<Role | undefined>()];
  for (const binding of contents.ofKind<Binding>(`${rbacGroup}/RoleBinding`, `${rbacGroup}/ClusterRoleBinding`)) {
    const { roleRef, subjects = [] } = binding;
    const where = binding.metadata?.namespace ?? contents.namespace;
    const role = roles.find(
      ({ kind, metadata }) =>
        kind === roleRef.kind && metadata?.name === roleRef.name && (metadata.namespace ?? where) === where,
    );
    const ours = subjects.filter(
      ({ kind, name, namespace = where }) =>
        kind === 'ServiceAccount' && namespace === contents.namespace && accounts.has(name),
    );
    const converts = role !== undefined && !role.aggregationRule && reach.includes(where) && ours.length > 0;
    if (converts) {
      converted.add(role);
      for (const { name } of ours) {
        for (const rule of role.rules ?? []) append(binding.kind === 'RoleBinding' ? local : global, name, rule);
      }
    }
    if (converts && ours.length === subjects.length) contents.take(binding);
    else {
      stillNeeded.add(role);
      if (contents.isAtHome(binding) && subjects.some(({ namespace }) => namespace === contents.namespace)) {
        warn(
          `${describeObject(binding)} cannot become rules of the CSV, so it works only if the operator is installed in ${contents.namespace}`,
        );
      }
    }
  }
  const isAggregated = ({ metadata }: Role): boolean =>
    Object.keys(metadata?.labels ?? {}).some((key) => key.includes('aggregate-to-'));
  contents.take(...[...converted].filter((role) => !stillNeeded.has(role) && !isAggregated(role)));
  takeAccounts(contents, new Set([...local.keys(), ...global.keys()]), warn);
  return { permissions: permissionsFrom(local), clusterPermissions: permissionsFrom(global) };
}
