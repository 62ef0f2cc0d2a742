import { covers, rbacGroup } from '../bundle/rbac';
import { valueAt } from '../kubernetes/field-path';
import { equalJson, recordsIn } from '../kubernetes/json';
import { groupOf, type KubernetesObject } from '../kubernetes/object';
import type { PolicyRule, Subject } from '../kubernetes/types';

const maxListed = 6;

function listed(items: readonly string[]): string {
  return (
    items.slice(0, maxListed).join('; ') + (items.length > maxListed ? `; and ${items.length - maxListed} more` : '')
  );
}

/** Helm charts often leave a list null, and nothing has checked these files. */
function rulesOf(role: KubernetesObject | undefined): PolicyRule[] {
  return recordsIn(role?.rules).map((rule) => {
    const lists = Object.entries(rule).map(([key, list]) => [key, [list ?? []].flat().map(String)]);
    return { verbs: [], ...Object.fromEntries(lists) } as PolicyRule;
  });
}

/** One thing that a rule names, and whether another rule covers it. */
interface Target {
  readonly label: string;
  readonly isIn: (rule: PolicyRule) => boolean;
}

function targetsOf({ apiGroups = [], resources = [], resourceNames, nonResourceURLs = [] }: PolicyRule): Target[] {
  const urls = nonResourceURLs.map((url): Target => ({
    label: url,
    isIn: (rule) =>
      !!rule.nonResourceURLs?.some((each) => each === url || (each.endsWith('*') && url.startsWith(each.slice(0, -1)))),
  }));
  const objects = apiGroups.flatMap((group) =>
    resources.flatMap((resource) =>
      (resourceNames?.length ? resourceNames : [undefined]).map((name): Target => ({
        label: [resource, group && `.${group}`, name && ` named ${name}`].join(''),
        isIn: (rule) =>
          covers(rule.apiGroups, group) &&
          (covers(rule.resources, resource) || covers(rule.resources, resource.replace(/^[^/]+\//, '*/'))) &&
          (!rule.resourceNames?.length || (name !== undefined && rule.resourceNames.includes(name))),
      })),
    ),
  );
  return [...urls, ...objects];
}

/** Such as `get, list on secrets`. */
function newRights(before: readonly PolicyRule[], after: readonly PolicyRule[]): string[] {
  return after.flatMap((rule) =>
    targetsOf(rule).flatMap(({ label, isIn }) => {
      const verbs = rule.verbs.filter((verb) => !before.some((old) => covers(old.verbs, verb) && isIn(old)));
      return verbs.length > 0 ? [`${verbs.join(', ')} on ${label}`] : [];
    }),
  );
}

function widerRole(before: KubernetesObject | undefined, after: KubernetesObject): string[] {
  const rights = newRights(rulesOf(before), rulesOf(after));
  const aggregates = (role: KubernetesObject | undefined): string[] =>
    Object.entries(role?.metadata?.labels ?? {}).flatMap(
      ([key, value]) => (value === 'true' && /aggregate-to-(.+)$/.exec(key)?.[1]) || [],
    );
  const joined = aggregates(after).filter((role) => !aggregates(before).includes(role));
  const gathers = after.aggregationRule != null && !equalJson(before?.aggregationRule, after.aggregationRule);
  return [
    ...(rights.length > 0 ? [`it now allows ${listed(rights)}`] : []),
    ...(joined.length > 0 ? [`its rights join the role ${joined.join(', ')}`] : []),
    ...(gathers ? ['it gathers the rights of other roles by a new aggregationRule'] : []),
  ];
}

function widerBinding(before: KubernetesObject | undefined, after: KubernetesObject): string[] {
  const roleOf = (binding: KubernetesObject | undefined): string =>
    ['kind', 'name'].map((key) => valueAt(binding, ['roleRef', key])).join(' ');
  const subjectsOf = (binding: KubernetesObject | undefined): string[] =>
    (recordsIn(binding?.subjects) as unknown as Subject[]).map(
      ({ kind, name, namespace = after.metadata?.namespace }) =>
        kind === 'ServiceAccount' ? `${kind} ${namespace}/${name}` : `${kind} ${name}`,
    );
  const had = roleOf(before) === roleOf(after) ? subjectsOf(before) : [];
  const added = subjectsOf(after).filter((subject) => !had.includes(subject));
  return added.length > 0 ? [`it gives ${roleOf(after)} to ${listed(added)}`] : [];
}

/** What a new or changed role or binding grants that it did not before. */
export function widerRights(before: KubernetesObject | undefined, after: KubernetesObject): string[] {
  if (groupOf(after.apiVersion) !== rbacGroup) return [];
  return after.kind.endsWith('Binding') ? widerBinding(before, after) : widerRole(before, after);
}
