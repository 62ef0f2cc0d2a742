import type { Construct } from 'constructs';
import { BaseBundle } from '../../bundle/base-bundle';
import type { Task } from '../../bundle/props';
import { Manifest } from '../../construct/manifest';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import { uniqueNames } from '../../plan/derive';
import type { Step } from '../../plan/model';
import type { PackageObjects } from './objects';
import type { Use } from './read-plans';
import { type Instance, pipeName } from './render';

/** Plays the deploy plan, to learn which objects are left at its end. */
function deployedObjects(bundle: BaseBundle, { byUse }: PackageObjects): Set<KubernetesObject> {
  const left = new Map<string, KubernetesObject>();
  for (const [use, objects] of byUse) {
    if (use !== 'namespace' && (use.plan !== 'deploy' || use.task.kind === 'pipe')) continue;
    const task = use === 'namespace' ? undefined : use.task;
    const applies = task?.kind === 'toggle' ? bundle.parameter(task.parameter, 'boolean') : task?.kind !== 'delete';
    for (const object of objects) {
      if (applies) left.set(identityOf(object), object);
      else left.delete(identityOf(object));
    }
  }
  return new Set(left.values());
}

/** Deployed objects become ApiObjects, so that cdk8s's own App writes them. The others stay plain. */
function addDeployed(
  bundle: BaseBundle,
  { package: kudo }: Instance,
  objects: PackageObjects,
): Map<KubernetesObject, Construct> {
  const listed = (key: string): unknown[] =>
    kudo.extension
      .at(key)
      .items()
      .map(({ value }) => value);
  const [kept, unpruned] = [listed('keep'), listed('noPrune')];
  const idOf = uniqueNames();
  return new Map(
    [...deployedObjects(bundle, objects)].map((object) => {
      const origin = objects.origins.get(object) ?? '';
      const [keep, prune] = [kept.includes(origin), !unpruned.includes(origin)];
      const isPlain = !keep && prune;
      return [object, isPlain ? bundle.addObject(object) : new Manifest(bundle, idOf(origin), object, { keep, prune })];
    }),
  );
}

/** Gives the bundle its objects, tasks and plans. `childOf` gives the bundle of a KudoOperator task. */
export function assemble(
  bundle: BaseBundle,
  instance: Instance,
  objects: PackageObjects,
  childOf: (use: Use) => Construct | undefined,
): void {
  const { plans, uses } = instance.package;
  const manifests = addDeployed(bundle, instance, objects);
  const numbers = new Map([...objects.origins.keys()].map((object, index) => [object, index]));

  function taskOf(use: Use): Task {
    const { task } = use;
    const resources = (objects.byUse.get(use) ?? []).map((object) => manifests.get(object) ?? object);
    switch (task.kind) {
      case 'toggle':
        return { kind: 'toggle', parameter: task.parameter, resources };
      case 'dummy':
        return { kind: 'dummy', outcome: task.outcome, ...(task.message !== undefined && { message: task.message }) };
      case 'pipe': {
        const files = task.entries.map(({ handle, ...file }) => ({
          name: pipeName(instance.name, use, handle),
          ...file,
        }));
        return { kind: 'pipe', pod: resources[0] as KubernetesObject, files };
      }
      case 'child': {
        const child = childOf(use);
        return child ? { kind: 'plan', bundle: child } : { kind: 'dummy', outcome: 'succeed' };
      }
      default:
        return { kind: task.kind, resources };
    }
  }

  // A task that renders differently in a later step becomes a second task there.
  const namesByForm = new Map<string, string>();
  const unique = uniqueNames([...uses.values()].flat().map(({ name }) => name));
  const seen = new Set<string>();
  function nameOf(use: Use): string {
    const form = JSON.stringify([use.name, use.task.kind, objects.byUse.get(use)?.map((each) => numbers.get(each))]);
    let name = namesByForm.get(form);
    if (name === undefined) {
      const suffix = use.task.kind === 'delete' ? 'delete' : use.plan;
      name = seen.has(use.name) ? unique(`${use.name}-${suffix}`.slice(0, 60)) : use.name;
      seen.add(use.name);
      namesByForm.set(form, name);
      bundle.addTask(name, taskOf(use));
    }
    return name;
  }

  const withTasks = (step: Step): Step => ({ ...step, tasks: (uses.get(step) ?? []).map(nameOf) });
  for (const [name, plan] of plans) {
    // A deploy plan with nothing in it is what an empty bundle derives.
    if (plan.phases.length === 0) continue;
    bundle.addPlan(name, {
      ...plan,
      phases: plan.phases.map((phase) => ({ ...phase, steps: phase.steps.map(withTasks) })),
    });
  }
}
