import { rbacGroup } from '../bundle/rbac';
import type { CustomResourceDefinition } from '../kubernetes/crd';
import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import { groupOf, type KubernetesObject } from '../kubernetes/object';
import { kubernetesApi, tryFindKind } from '../kubernetes/schema';
import type { PolicyRule } from '../kubernetes/types';
import type { ResourceMarkers } from './resource-values';

/** A kind that is not built into Kubernetes. */
export interface OtherKind {
  readonly apiVersion: string;
  readonly kind: string;
  /** Its name in RBAC, such as `routes`. */
  readonly plural: string;
  /** @default true */
  readonly namespaced?: boolean;
}

/** An object that the operator makes for each resource. */
export interface ManagedObject {
  readonly object: KubernetesObject;
  readonly path: FieldPath;
  readonly plural: string;
  /** It lies outside the resource's namespace, so no owner reference can reach it. */
  readonly isOutside: boolean;
}

/** Puts each object in the resource's namespace unless it names another, and checks that no two resources share it. */
export function toManagedObjects(
  objects: unknown,
  markers: ResourceMarkers,
  otherKinds: readonly OtherKind[],
): ManagedObject[] {
  const { values: resource, problems } = markers;
  if (!Array.isArray(objects) || objects.length === 0) {
    problems.push({ path: ['objects'], message: 'use a function that returns a list of one or more objects' });
    return [];
  }
  const seen = new Set<string>();
  return objects.flatMap((given: KubernetesObject, index): ManagedObject[] => {
    const path = ['objects', index];
    const name = isRecord(given) ? given.metadata?.name : undefined;
    if (typeof name !== 'string' || typeof given.apiVersion !== 'string' || typeof given.kind !== 'string') {
      problems.push({ path, message: 'use an object with apiVersion, kind and metadata.name' });
      return [];
    }
    const { apiVersion, kind } = given;
    const known =
      tryFindKind(kubernetesApi(), apiVersion, kind) ??
      otherKinds.find((other) => other.apiVersion === apiVersion && other.kind === kind);
    if (!known) {
      const message = `${apiVersion} has no such built-in kind; correct it, or list it in otherKinds with its plural`;
      problems.push({ path: [...path, 'kind'], value: kind, message });
      return [];
    }
    const namespace = known.namespaced === false ? undefined : (given.metadata?.namespace ?? resource.namespace);
    const isOutside = namespace !== resource.namespace;
    const complain = (message: string): void =>
      void problems.push({ path: [...path, 'metadata', 'name'], value: markers.describe(name), message });
    if (!name.includes(resource.name) || (isOutside && !name.includes(resource.namespace))) {
      complain(
        `two resources would share this ${kind}; put resource.name${isOutside ? ' and resource.namespace' : ''} in it`,
      );
    }
    const identity = markers.describe([groupOf(apiVersion), kind, namespace, name].join('/'));
    if (seen.has(identity)) complain(`an earlier ${kind} has this name; rename one`);
    seen.add(identity);
    return [
      { object: { ...given, metadata: { ...given.metadata, namespace } }, path, plural: known.plural, isOutside },
    ];
  });
}

/** RBAC lets an account grant only what it holds, or a role that it may bind. */
function rulesToGrant(
  { object, path }: ManagedObject,
  all: readonly ManagedObject[],
  markers: ResourceMarkers,
): PolicyRule[] {
  if (groupOf(object.apiVersion) !== rbacGroup) return [];
  const role = object.roleRef as { readonly kind: string; readonly name: string } | undefined;
  if (role && all.some((each) => each.object.kind === role.kind && each.object.metadata?.name === role.name)) return [];
  const rules = role
    ? [
        {
          apiGroups: [rbacGroup],
          resources: [`${role.kind}s`.toLowerCase()],
          resourceNames: [role.name],
          verbs: ['bind'],
        },
      ]
    : ((object.rules ?? []) as PolicyRule[]);
  const isFixed = (value: unknown): boolean =>
    markers.split(JSON.stringify([value])).every((part) => typeof part === 'string');
  const areRules = Array.isArray(rules) && rules.every(isRecord);
  // A name that is known only later needs the right to every name.
  const widen = ({ resourceNames, ...rule }: PolicyRule): PolicyRule =>
    resourceNames && (role || isFixed(resourceNames)) ? { ...rule, resourceNames } : rule;
  const needed = areRules ? rules.map(widen) : rules;
  if (areRules && isFixed(needed)) return needed;
  const message = isFixed(needed)
    ? 'use a list of rules, each an object'
    : 'whoever writes a resource could grant themselves anything; use fixed values here';
  markers.problems.push({ path: [...path, role ? 'roleRef' : 'rules'], message });
  return [];
}

/** What the operator needs to manage these objects, where its resources are and across the cluster. */
export function rulesFor(
  crd: CustomResourceDefinition,
  managed: readonly ManagedObject[],
  markers: ResourceMarkers,
): { rules: PolicyRule[]; clusterRules: PolicyRule[] } {
  const toManage = (objects: readonly ManagedObject[]): PolicyRule[] => {
    const groups = new Map<string, Set<string>>();
    for (const { object, plural } of objects) {
      const group = groupOf(object.apiVersion);
      groups.set(group, (groups.get(group) ?? new Set<string>()).add(plural));
    }
    const verbs = ['get', 'list', 'watch', 'create', 'patch', 'delete'];
    return [
      ...[...groups].map(([group, plurals]) => ({ apiGroups: [group], resources: [...plurals].sort(), verbs })),
      ...objects.flatMap((each) => rulesToGrant(each, managed, markers)),
    ];
  };
  const [apiGroups, { plural }] = [[crd.spec.group], crd.spec.names];
  return {
    rules: [
      // Updating the resource is how the finalizer is added and removed.
      { apiGroups, resources: [plural], verbs: ['get', 'list', 'watch', 'update'] },
      { apiGroups, resources: [`${plural}/status`, `${plural}/finalizers`], verbs: ['update'] },
      ...toManage(managed.filter((each) => !each.isOutside)),
    ],
    clusterRules: toManage(managed.filter((each) => each.isOutside)),
  };
}
