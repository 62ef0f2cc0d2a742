import { hasText } from '../kubernetes/json';
import { describeObject } from '../kubernetes/object';
import type { DeployStep } from './deploy-steps';
import type { DesiredState } from './desired-state';
import { tasksRunBy } from './model';
import { placeholderOf } from './parameters';
import { type Bundle, indexByScope, isWithin, type OwnedProblem, type Program, type Resource } from './program';
import type { DeployUnit } from './units';
import type { Visit } from './walk';

// Checks that nothing a user wrote is left out in silence.

const longLivedKinds = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'Service', 'CustomResourceDefinition']);

/** What a hand-written deploy plan has neither applied nor left to another task. */
export function findForgotten(bundle: Bundle, units: readonly DeployUnit[], visits: readonly Visit[]): OwnedProblem[] {
  const applied = new Set(
    visits.flatMap(({ tasks }) => tasks.flatMap((task) => (task.kind === 'apply' ? task.resources : []))),
  );
  return units
    .filter((unit) => unit.stage !== 'namespaces' && !applied.has(unit.id))
    .map((unit) => ({
      owner: bundle.id,
      path: ['plans', 'deploy'],
      message:
        'bundle' in unit
          ? `no step deploys ${unit.id}; add a task of kind 'plan' for it`
          : `no step applies ${describeObject(unit.resource.object)}; name it in a task, or add the built-in task '${unit.stage}' to a step`,
    }));
}

export function findUnusedTasks(bundle: Bundle): OwnedProblem[] {
  const used = tasksRunBy(Object.values(bundle.plans));
  return Object.keys(bundle.tasks)
    .filter((name) => !used.has(name))
    .map((name) => ({
      owner: bundle.id,
      rule: 'unused-task',
      path: ['tasks', name],
      message: 'no plan runs it, so its objects are never applied; add it to a step, or remove it',
    }));
}

/** A task takes its objects out of a derived deploy plan, which is seldom meant for a workload. */
export function findUndeployed(
  bundle: Bundle,
  resources: ReadonlyMap<string, Resource>,
  { appliedAt }: DesiredState,
): OwnedProblem[] {
  return Object.entries(bundle.tasks).flatMap(([name, task]) =>
    (task.kind === 'apply' ? task.resources : [])
      .flatMap((id) => resources.get(id) ?? [])
      .filter((resource) => longLivedKinds.has(resource.object.kind) && !appliedAt.has(resource))
      .map(({ object }) => ({
        owner: bundle.id,
        rule: 'not-deployed',
        path: ['tasks', name],
        message: `${describeObject(object)} is applied only on demand, because this task names it; to apply deployed objects again, use a built-in task such as 'resources'`,
      })),
  );
}

/** A deploy plan written by hand is followed as it stands, also where `addDependency` asks for another order. */
export function findIgnoredDependencies({ dependencies }: Program, steps: readonly DeployStep[]): OwnedProblem[] {
  if (dependencies.size === 0) return [];
  const placed = indexByScope(
    steps.flatMap(({ position, resources }) => resources.map(({ id, object }) => ({ id, object, position }))),
  );
  return [...dependencies].flatMap(([id, targets]) => {
    // The steps are in order. Namespaces never wait, since what they would wait for may live in them.
    const first = placed.get(id)?.find(({ object }) => object.kind !== 'Namespace')?.position ?? Infinity;
    return targets
      .filter((target) => !isWithin(id, target) && !isWithin(target, id))
      .filter((target) => (placed.get(target)?.at(-1)?.position ?? -1) >= first)
      .map((target) => ({
        owner: id,
        rule: 'dependency-ignored',
        path: [],
        message: `it depends on ${target}, but the deploy plan does not wait for that; apply that in an earlier step`,
      }));
  });
}

/** Only the plan runner fills run-time parameters in, so they cannot be in the manifests. */
export function findDeployedPlaceholders(bundle: Bundle, deployed: readonly Resource[]): OwnedProblem[] {
  const names = Object.keys(bundle.parameters).filter((name) => bundle.parameters[name]?.runTime);
  return (names.length > 0 ? deployed : []).flatMap(({ id, object }) => {
    return names
      .filter((name) => hasText(object, placeholderOf(name)))
      .map((name) => ({
        owner: id,
        path: [],
        message: `${describeObject(object)} is deployed, but uses the run-time parameter '${name}'; use it only in plans that run on demand`,
      }));
  });
}
