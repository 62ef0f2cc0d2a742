import { type CustomResourceDefinition, isCrd } from '../../kubernetes/crd';
import { append } from '../../kubernetes/json';
import { groupOf } from '../../kubernetes/object';
import { kubernetesApi } from '../../kubernetes/schema';
import { nearest } from '../../kubernetes/suggest';
import type { PolicyRule, Role } from '../../kubernetes/types';
import type { KubernetesVersion } from '../../kubernetes/versions';
import type { Field } from '../kinds/field';
import type { Inventory } from './inventory';
import { rbacGroup } from './references';

const rule = 'rule-grants-nothing';

// Bounds the work for one rule, so that the whole stays linear.
const maxCandidates = 200;

interface Resource {
  readonly group: string;
  readonly plural: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

const verbs = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection'];

/** Any word may be a verb, for some webhook to ask about. These are only ever written in place of one of the above. */
const mistakenVerbs = new Map([
  ['read', 'get, list and watch'],
  ['describe', 'get'],
  ['write', 'create, update and patch'],
  ['edit', 'update and patch'],
  ['apply', 'create and patch'],
  ['remove', 'delete'],
  ['all', "'*'"],
]);

const podSubresources =
  'attach binding ephemeralcontainers eviction exec finalizers log portforward proxy resize status'.split(' ');

/** What the server and the CRDs among the objects serve. */
class Catalog {
  private readonly byPlural = new Map<string, Resource[]>();
  private readonly byGroup = new Map<string, Resource[]>();
  /** Of any other group, the cluster may serve more than the objects show. `extensions` serves nothing any more. */
  readonly builtInGroups = new Set(['extensions']);

  constructor(version: KubernetesVersion, crds: readonly CustomResourceDefinition[]) {
    for (const [key, { plural, namespaced }] of Object.entries(kubernetesApi(version).kinds)) {
      const slash = key.lastIndexOf('/');
      const group = groupOf(key.slice(0, slash));
      this.builtInGroups.add(group);
      this.add({ group, plural, namespaced, kind: key.slice(slash + 1) });
    }
    for (const { spec } of crds) {
      if (spec.names.plural) this.add({ ...spec.names, group: spec.group, namespaced: spec.scope !== 'Cluster' });
    }
  }

  private add(resource: Resource): void {
    append(this.byPlural, resource.plural, resource);
    append(this.byGroup, resource.group, resource);
  }

  withPlural(plural: string): readonly Resource[] {
    return this.byPlural.get(plural) ?? [];
  }

  inGroup(group: string): readonly Resource[] {
    return this.byGroup.get(group) ?? [];
  }
}

/** The group that `v1`, `core` or `apps/v1` stands for. */
function meantGroup(group: string): string {
  return /^(v1|core)$/.test(group) ? '' : group.replace(/\/v\d.*$/, '');
}

/** Whether the role grants a resource in the right group as well, as those written for old clusters too do. */
function grants(role: Field<Role>, group: string, resource: string): boolean {
  const covers = (list: readonly string[] = [], item: string): boolean => list.includes(item) || list.includes('*');
  return (role.value?.rules ?? [])
    .slice(0, maxCandidates)
    .some((each) => covers(each.apiGroups, group) && covers(each.resources, resource));
}

/** A rule, and what it is judged by. */
interface Context {
  readonly groups: readonly string[];
  readonly role: Field<Role>;
  readonly catalog: Catalog;
  /** Whether some ClusterRole names this resource. */
  readonly isInClusterRole: (resource: string) => boolean;
}

/** A Role does decide on its own namespace, and on which ClusterRoles may be bound in it. */
function checkScope(field: Field<string>, served: readonly Resource[], context: Context): void {
  const { groups, role, catalog, isInClusterRole } = context;
  const name = String(field.value);
  if (role.value?.kind !== 'Role' || /^(namespaces|clusterroles)/.test(name) || isInClusterRole(name)) return;
  if (served.some(({ namespaced }) => namespaced) || groups.some((group) => catalog.inGroup(group).length === 0))
    return;
  const fix = 'move the rule to a ClusterRole with a ClusterRoleBinding';
  field.warn(rule, `${served[0]?.plural} have no namespace, so a Role cannot grant them`, fix);
}

function checkPodSubresource(field: Field<string>, subresource: string, { role }: Context): void {
  const close = podSubresources.includes(subresource) ? undefined : nearest(subresource, podSubresources, 1);
  if (close && !grants(role, '', `pods/${close}`)) {
    field.warn(rule, 'pods have no such subresource', `did you mean 'pods/${close}'?`);
  }
}

function checkResource(field: Field<string>, context: Context): void {
  const { groups, role, catalog } = context;
  const name = field.value ?? '*';
  const [plural = '', subresource] = name.split('/');
  const known = catalog.withPlural(plural);
  const served = known.filter(({ group }) => groups.includes(group));
  if (served.length > 0) {
    if (plural === 'pods' && subresource) checkPodSubresource(field, subresource, context);
    return checkScope(field, served, context);
  }
  const lower = plural.toLowerCase();
  const candidates = groups.flatMap((group) => catalog.inGroup(group).slice(0, maxCandidates));
  const isAllBuiltIn = groups.every((group) => catalog.builtInGroups.has(group));
  const meant =
    candidates.find((each) => lower === each.plural || lower === each.kind.toLowerCase()) ??
    (isAllBuiltIn && known.length === 0 ? candidates.find((each) => nearest(plural, [each.plural], 1)) : undefined);
  if (meant) {
    if (grants(role, meant.group, name.replace(plural, meant.plural))) return;
    field.warn(
      rule,
      'no resource has this name, which must be a plural in lower case',
      `did you mean '${meant.plural}'?`,
    );
  } else if (known[0] && isAllBuiltIn && !known.some(({ group }) => grants(role, group, name))) {
    field.warn(rule, `no group of this rule has ${plural}`, `grant it with apiGroups: ['${known[0].group}']`);
  }
}

function checkVerbs(policy: Field<PolicyRule>): void {
  const given = policy.value?.verbs ?? [];
  if (given.includes('*')) return;
  for (const field of policy.items('verbs')) {
    const verb = field.value ?? '';
    const close = verb.length > 3 || /[A-Z]/.test(verb) ? nearest(verb, verbs, 1) : undefined;
    if (verbs.includes(verb) || (close && given.includes(close))) continue;
    const meant = close ?? mistakenVerbs.get(verb);
    if (meant) field.warn(rule, 'no request has this verb', `use ${meant}`);
  }
}

function checkNames(policy: Field<PolicyRule>): void {
  const { verbs: given = [], resources = [] } = policy.value ?? {};
  const names = policy.items('resourceNames');
  // Signers are the one thing that is named with a wildcard.
  if (names.length === 0 || resources.includes('signers')) return;
  for (const name of names) {
    if (name.value?.includes('*'))
      name.warn(rule, 'a name is matched exactly, with no wildcard', 'list the names, or remove resourceNames');
  }
  if (
    given.length > 0 &&
    given.every((verb) => verb === 'create') &&
    !resources.some((resource) => /[/*]/.test(resource))
  ) {
    const message = 'a plain request to create has no name yet, so this rule does not allow it';
    policy.get('resourceNames').warn(rule, message, 'remove resourceNames from this rule');
  }
}

function checkRule(policy: Field<PolicyRule>, context: Omit<Context, 'groups'>): void {
  if (policy.value?.nonResourceURLs?.length) return;
  const groups = policy.value?.apiGroups ?? [];
  for (const field of policy.items('apiGroups')) {
    const meant = meantGroup(field.value ?? '');
    if (!groups.includes(meant)) field.warn(rule, 'this is no API group', `use '${meant}'`);
  }
  if (groups.length > 0 && !groups.includes('*')) {
    for (const resource of policy.items('resources'))
      checkResource(resource, { ...context, groups: groups.map(meantGroup) });
  }
  checkVerbs(policy);
  checkNames(policy);
}

/** The server takes any words in a rule, and then no request ever matches it. */
export function checkRoleRules(inventory: Inventory): void {
  const roles = ['Role', 'ClusterRole'].flatMap((kind) => inventory.ofKind<Role>(`${rbacGroup}/${kind}`));
  if (!roles[0]) return;
  const crds = inventory.entries.map(({ object }) => object).filter(isCrd);
  const catalog = new Catalog(inventory.reporterOf(roles[0]).kubernetesVersion, crds);
  const clusterRules = roles.flatMap(({ object }) => (object.kind === 'ClusterRole' && object.rules) || []);
  const clusterWide = new Set(clusterRules.flatMap(({ resources = [] }) => resources));
  const isInClusterRole = (resource: string): boolean => clusterWide.has(resource);
  for (const role of roles.map((entry) => inventory.fieldOf(entry))) {
    for (const policy of role.items('rules')) checkRule(policy, { role, catalog, isInClusterRole });
  }
}
