import { itemsOf } from '../kubernetes/json';
import type { CustomResourceDefinition } from '../kubernetes/crd';
import type { KubernetesObject } from '../kubernetes/object';
import type { ObjectMeta, PolicyRule } from '../kubernetes/types';

type Labels = Readonly<Record<string, string>>;

export interface OperatorRights {
  readonly name: string;
  readonly namespace: string;
  readonly labels: Labels;
  readonly serviceAccount: string;
  readonly watchNamespaces: 'all' | readonly string[];
  readonly rules: readonly PolicyRule[];
  readonly clusterRules: readonly PolicyRule[];
  readonly leaderElection: boolean;
}

export const rbacGroup = 'rbac.authorization.k8s.io';
const apiVersion = `${rbacGroup}/v1`;

const leaderElectionRules: readonly PolicyRule[] = [
  { apiGroups: ['coordination.k8s.io'], resources: ['leases'], verbs: ['get', 'create', 'update'] },
  { apiGroups: [''], resources: ['events'], verbs: ['create', 'patch'] },
];

/** A role, and its binding if anyone is to have it. Without a namespace, both are the whole cluster's. */
export function grantRules(
  metadata: ObjectMeta,
  rules: readonly PolicyRule[],
  subjects: readonly object[],
): KubernetesObject[] {
  const kind = metadata.namespace === undefined ? 'ClusterRole' : 'Role';
  const roleRef = { apiGroup: rbacGroup, kind, name: metadata.name };
  const binding = { apiVersion, kind: `${kind}Binding`, metadata, roleRef, subjects };
  return [{ apiVersion, kind, metadata, rules }, ...(subjects.length > 0 ? [binding] : [])];
}

/** The operator's roles and their bindings. */
export function operatorRoles(rights: OperatorRights): KubernetesObject[] {
  const { name, namespace, labels, watchNamespaces, rules, clusterRules } = rights;
  const subjects = [{ kind: 'ServiceAccount', name: rights.serviceAccount, namespace }];

  function grant(roleName: string, where: string | undefined, granted: readonly PolicyRule[]): KubernetesObject[] {
    // Outside its own namespace, two installs of one operator must not share a role.
    const metadata = { name: where === namespace ? roleName : `${namespace}:${roleName}`, namespace: where, labels };
    return granted.length === 0 ? [] : grantRules(metadata, granted, subjects);
  }

  return [
    ...grant(name, undefined, watchNamespaces === 'all' ? [...rules, ...clusterRules] : clusterRules),
    ...(watchNamespaces === 'all' ? [] : [...new Set(watchNamespaces)].flatMap((where) => grant(name, where, rules))),
    ...grant(`${name}-leader-election`, namespace, rights.leaderElection ? leaderElectionRules : []),
  ];
}

const readVerbs = ['get', 'list', 'watch'];
const writeVerbs = [...readVerbs, 'create', 'update', 'patch', 'delete'];
const verbsByRole = { admin: [...writeVerbs, 'deletecollection'], edit: writeVerbs, view: readVerbs };

/** Roles that Kubernetes adds to its own admin, edit and view. They are named after the first CRD, which is unique. */
export function userRoles(crds: readonly CustomResourceDefinition[], labels: Labels): KubernetesObject[] {
  const [first] = crds;
  if (!first) return [];
  return Object.entries(verbsByRole).map(([role, verbs]) => ({
    apiVersion,
    kind: 'ClusterRole',
    metadata: {
      name: `${first.metadata.name}-${role}`,
      labels: { ...labels, [`${rbacGroup}/aggregate-to-${role}`]: 'true' },
    },
    rules: crds.map(({ spec: { group, names, versions } }) => ({
      apiGroups: [group],
      resources: [
        names.plural,
        ...(versions.some((each) => each.subresources?.scale) ? [`${names.plural}/scale`] : []),
      ],
      verbs,
    })),
  }));
}

/** Whether a rule's list has one of these names, or the wildcard. */
export const covers = (list: unknown, ...names: string[]): boolean =>
  itemsOf(list).some((each) => each === '*' || names.includes(each as string));
