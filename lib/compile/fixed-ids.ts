import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { itemsOf } from '../kubernetes/json';
import { describeObject, type KubernetesObject } from '../kubernetes/object';
import { tryFindPodTemplate } from '../kubernetes/pod-template';
import { listSome } from '../kubernetes/problem';
import { type OwnedProblem, scopesOf } from '../plan/program';
import type { Tree } from './read-tree';
import { isSuppressedIn } from './suppression';

const rule = 'openshift-fixed-id';

/** OpenShift's ranges for namespaces start here. */
const firstAssignedId = 1_000_000_000;

/** The fields of a pod's spec that the `restricted-v2` constraint holds to the namespace's range. */
function idFields(spec: unknown): FieldPath[] {
  const containers = ['initContainers', 'containers'].flatMap((list) =>
    itemsOf(valueAt(spec, [list])).map((_, index) => [list, index]),
  );
  return [['securityContext', 'fsGroup'], ...[[], ...containers].map((at) => [...at, 'securityContext', 'runAsUser'])];
}

/** An id for which OpenShift would refuse each pod. Objects of one construct that share it get one warning. */
export function findFixedIds(tree: Tree, objects: readonly { id: string; object: KubernetesObject }[]): OwnedProblem[] {
  const groups = new Map<string, { owner: string; path: FieldPath; value: unknown; names: string[] }>();
  for (const { id, object } of objects) {
    const spec = tryFindPodTemplate(object)?.template.spec;
    const isFixed = (path: FieldPath): boolean => Number(valueAt(spec, path) ?? firstAssignedId) < firstAssignedId;
    const path = idFields(spec).findLast(isFixed);
    // A warning goes to the first of its objects, so a silenced one must not stand for the others.
    if (!path || isSuppressedIn(tree, id, rule)) continue;
    const value = valueAt(spec, path);
    const key = JSON.stringify([scopesOf(id)[1], path, value]);
    const group = groups.get(key) ?? { owner: id, path, value, names: [] };
    group.names.push(describeObject(object));
    groups.set(key, group);
  }
  return [...groups.values()].map(({ names, ...place }) => {
    const message = `OpenShift refuses the pods of ${listSome(names)} for this id; remove it, or let their account use the constraint nonroot-v2 or anyuid`;
    return { ...place, rule, message };
  });
}
