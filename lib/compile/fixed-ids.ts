import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { itemsOf } from '../kubernetes/json';
import { describeObject, type KubernetesObject } from '../kubernetes/object';
import { tryFindPodTemplate } from '../kubernetes/pod-template';
import { type OwnedProblem, scopesOf } from '../plan/program';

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
export function findFixedIds(objects: readonly { id: string; object: KubernetesObject }[]): OwnedProblem[] {
  const problems = new Map<string, OwnedProblem>();
  for (const { id, object } of objects) {
    const spec = tryFindPodTemplate(object)?.template.spec;
    const isFixed = (path: FieldPath): boolean => Number(valueAt(spec, path) ?? firstAssignedId) < firstAssignedId;
    const path = idFields(spec).findLast(isFixed);
    if (!path) continue;
    const value = valueAt(spec, path);
    const key = JSON.stringify([scopesOf(id)[1], path, value]);
    const message = `OpenShift refuses the pods of ${describeObject(object)} for this id; remove it, or let their account use the constraint nonroot-v2 or anyuid`;
    if (!problems.has(key)) problems.set(key, { owner: id, rule: 'openshift-fixed-id', path, value, message });
  }
  return [...problems.values()];
}
