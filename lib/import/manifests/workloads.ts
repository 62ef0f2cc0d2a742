import { type FieldPath, valueAt, withValueAt } from '../../kubernetes/field-path';
import { isRecord, recordsIn } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import { formatProblem, type Problem, under } from '../../kubernetes/problem';
import { suggestName } from '../../kubernetes/suggest';
import type { PodTemplateSpec } from '../../kubernetes/types';
import { customizePod, type PodCustomization, podCustomizationKeys } from '../../pod/customize';
import { pickProps } from '../../bundle/props';
import { isHook } from '../helm/hooks';
import type { FromManifestsProps } from './props';

interface Workload {
  readonly index: number;
  readonly kind: string;
  readonly name: string;
  readonly isHook: boolean;
  /** Of its containers and init containers. */
  readonly containerNames: readonly unknown[];
}

function labelOf({ kind, name }: Workload): string {
  return `${kind}/${name}`;
}

/** Those with malformed containers are left for validation to report. */
function findWorkloads(objects: readonly KubernetesObject[]): Workload[] {
  return objects.flatMap((object, index) => {
    const spec = tryFindPodTemplate(object)?.template.spec;
    const lists = [spec?.containers, spec?.initContainers ?? []];
    if (!lists.every((list) => Array.isArray(list) && list.every(isRecord))) return [];
    const containerNames = lists.flatMap(recordsIn).map(({ name }) => name);
    return [{ index, kind: object.kind, name: object.metadata?.name ?? '', isHook: isHook(object), containerNames }];
  });
}

/** The workload, or else what to tell the user. */
function chooseByName(workloads: readonly Workload[], wanted: string): Workload | string {
  const [found, other] = workloads.filter((each) => each.name === wanted || labelOf(each) === wanted);
  if (found && other) return `both ${labelOf(found)} and ${labelOf(other)} match; write Kind/name, or use patches`;
  const choices = workloads.map((each) => (wanted.includes('/') ? labelOf(each) : each.name));
  return found ?? `there is no such workload; ${suggestName(wanted, choices)}`;
}

function chooseByDefault(workloads: readonly Workload[], props: PodCustomization): Workload | string {
  const named = [props.containers, props.initContainers].flatMap(recordsIn).map(({ name }) => name);
  const holders = workloads.filter(({ containerNames }) => containerNames.some((name) => named.includes(name)));
  const deployments = workloads.filter(({ kind }) => kind === 'Deployment');
  const lasting = (list: readonly Workload[]): Workload[] => list.filter((each) => !each.isHook);
  const candidates =
    [lasting(holders), holders, deployments, lasting(workloads), workloads].find((list) => list.length > 0) ?? [];
  if (candidates.length > 1) return `say which workload to change: ${candidates.map(labelOf).join(', ')}`;
  return candidates[0] ?? 'the manifests have no workload for the pod props to change';
}

/** kubebuilder's older layout puts a proxy ahead of the `manager`. */
function mainContainerOf(template: PodTemplateSpec): string {
  const names = template.spec?.containers.map(({ name }) => name) ?? [];
  const annotated = valueAt(template, ['metadata', 'annotations', 'kubectl.kubernetes.io/default-container']);
  return [annotated, 'manager', ...names].find((name): name is string => names.includes(name as string)) ?? '';
}

function customize(
  object: KubernetesObject,
  props: PodCustomization,
  at: FieldPath,
  problems: Problem[],
): KubernetesObject {
  const { path, template } = tryFindPodTemplate(object) ?? { path: [], template: {} };
  const main = mainContainerOf(template);
  const result = customizePod(template, main, props);
  // The authors' probes answer to validation, as all their objects do, and not to our stricter rules for props.
  const gistOf = (problem: Problem): string => formatProblem({ ...problem, path: problem.path.slice(-1) });
  const inherited = new Set(customizePod(template, main, {}).problems.map(gistOf));
  const isOwn = (problem: Problem): boolean =>
    valueAt(props, problem.path) !== undefined || !inherited.has(gistOf(problem));
  problems.push(...under(at, result.problems.filter(isOwn)));
  return withValueAt(object, path, result.template) as KubernetesObject;
}

/** The objects after the pod props, and then after those in `workloads`. */
export function customizeWorkloads(
  objects: readonly KubernetesObject[],
  props: FromManifestsProps,
  problems: Problem[],
): KubernetesObject[] {
  const result = [...objects];
  const workloads = findWorkloads(objects);
  const apply = (
    chosen: Workload | string,
    changes: PodCustomization,
    at: FieldPath,
    asked: Omit<Problem, 'message'>,
  ): void => {
    if (typeof chosen === 'string') problems.push({ ...asked, message: chosen });
    else result[chosen.index] = customize(result[chosen.index] as KubernetesObject, changes, at, problems);
  };
  const { workload } = props;
  const changes = pickProps(props, podCustomizationKeys);
  if (workload !== undefined || Object.keys(changes).length > 0) {
    const chosen = workload === undefined ? chooseByDefault(workloads, changes) : chooseByName(workloads, workload);
    apply(chosen, changes, [], { path: ['workload'], value: workload });
  }
  for (const [name, each] of Object.entries(props.workloads ?? {})) {
    apply(chooseByName(workloads, name), each ?? {}, ['workloads', name], { path: ['workloads', name] });
  }
  return result;
}
