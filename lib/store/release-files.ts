import { bundleFields } from '../bundle/check-props';
import { covers, rbacGroup } from '../bundle/rbac';
import { type CustomResourceDefinition, definedGroupKind, isCrd } from '../kubernetes/crd';
import { distinctBy } from '../kubernetes/distinct';
import { equalJson, recordsIn } from '../kubernetes/json';
import { groupOf, type KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { kubernetesApi } from '../kubernetes/schema';
import type { PolicyRule } from '../kubernetes/types';
import { tryReadManifests } from '../yaml/manifest-files';

/** What an operator's own files say of its release. */
export interface ReleaseContents {
  readonly crds: readonly CustomResourceDefinition[];
  /** Undefined if the files have no role for the operator. */
  readonly rights?: { readonly rules: readonly PolicyRule[]; readonly clusterRules: readonly PolicyRule[] };
}

/** Among the roles for admins, editors and viewers, only the operator's own may write the status of its kinds. */
function isOperatorRole(role: KubernetesObject, crds: readonly CustomResourceDefinition[]): boolean {
  const isForUsers = Object.keys(role.metadata?.labels ?? {}).some((key) => key.includes('aggregate-to-'));
  if (groupOf(role.apiVersion) !== rbacGroup || isForUsers) return false;
  return recordsIn(role.rules).some(
    ({ apiGroups, resources, verbs }) =>
      covers(verbs, 'update', 'patch') &&
      crds.some(({ spec }) => covers(apiGroups, spec.group) && covers(resources, `${spec.names.plural}/status`)),
  );
}

/** A Role grants nothing outside its namespace, so such rights must not follow `watchNamespaces`. */
function byScope(all: readonly PolicyRule[]): ReleaseContents['rights'] {
  const kinds = Object.values(kubernetesApi().kinds);
  const global = new Set(kinds.filter(({ namespaced }) => !namespaced).map(({ plural }) => plural));
  const part = (rule: PolicyRule, isGlobal: boolean): PolicyRule[] => {
    if (!Array.isArray(rule.resources)) return isGlobal ? [rule] : [];
    const resources = rule.resources.filter((each) => global.has(String(each).replace(/\/.*/, '')) === isGlobal);
    return resources.length > 0 ? [{ ...rule, resources }] : [];
  };
  // Files for several namespaces repeat the role.
  const distinct = distinctBy(all, (rule) => JSON.stringify(rule));
  return {
    rules: distinct.flatMap((rule) => part(rule, false)),
    clusterRules: distinct.flatMap((rule) => part(rule, true)),
  };
}

/** Reads a release that must define at least the `needed` kinds, each as `group/Kind`. Undefined after a mistake. */
export function tryReadRelease(
  paths: readonly string[],
  needed: readonly string[],
  problems: Problem[],
): ReleaseContents | undefined {
  const read = tryReadManifests(paths);
  const mistakes = read.problems.map(({ file, line, message }) => `${file}${line ? `:${line}` : ''}: ${message}`);
  const crds = new Map<string, CustomResourceDefinition>();
  for (const { object, file, lineOf } of read.manifests) {
    if (object.kind !== 'CustomResourceDefinition') continue;
    const place = `${file}:${lineOf([])}`;
    if (!isCrd(object) || bundleFields.crds([], [object]).length > 0)
      mistakes.push(`${place}: this CRD lacks its metadata, its group, its names or its versions; use the whole file`);
    else if (!equalJson(crds.get(definedGroupKind(object)) ?? object, object))
      mistakes.push(`${place}: there is another CRD for ${object.spec.names.kind}; give the files of one release`);
    else crds.set(definedGroupKind(object), object);
  }
  const missing = needed.filter((kind) => !crds.has(kind));
  if (mistakes.length === 0 && missing.length > 0)
    mistakes.push(`there is no CRD for ${missing.join(' or ')}; give the operator's install files, or all of its CRDs`);
  problems.push(...mistakes.map((message) => ({ path: ['release', 'paths'], message })));
  if (mistakes.length > 0) return undefined;

  const roles = read.manifests.filter(({ object }) => isOperatorRole(object, [...crds.values()]));
  const rules = roles.flatMap(({ object }) => recordsIn(object.rules) as unknown as PolicyRule[]);
  return { crds: [...crds.values()], ...(roles.length > 0 && { rights: byScope(rules) }) };
}
