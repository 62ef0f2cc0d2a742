import { append } from '../kubernetes/json';
import { groupKindOf } from '../kubernetes/object';
import { type ResolvedTask, tasksRunBy } from './model';
import { type Bundle, isWithin, type OwnedProblem, type Resource } from './program';
import { decideToggle } from './walk';

/** Which bundles' tasks have taken an object or a bundle out of the derived deploy plans. */
export interface Claims {
  /** The bundles, with tasks that name single objects. */
  readonly bundles: readonly Bundle[];
  /** Whether a task of `scope`, or of a bundle inside it, looks after this object or bundle. */
  readonly isClaimedWithin: (id: string, scope: string) => boolean;
  readonly problems: readonly OwnedProblem[];
}

const runOnceKinds = new Set(['batch/Job', '/Pod']);

/** The constructs whose objects a task puts into the cluster. */
export function scopesNamedBy(task: ResolvedTask): readonly string[] {
  if (task.kind === 'pipe') return [task.pod];
  return task.kind === 'apply' || task.kind === 'toggle' ? task.resources : [];
}

/** Turns the constructs that tasks name into the objects inside them. */
export function resolveClaims(declared: readonly Bundle[], under: ReadonlyMap<string, readonly Resource[]>): Claims {
  const claimants = new Map<string, string[]>();
  const problems: OwnedProblem[] = [];
  const isClaimedWithin = (id: string, scope: string): boolean =>
    claimants.get(id)?.some((claimant) => isWithin(claimant, scope)) ?? false;

  for (const bundle of declared) {
    // `update` and `upgrade` apply again what a derived deploy plan has applied.
    const reapplying = tasksRunBy(bundle.plans.deploy ? [] : [bundle.plans.update, bundle.plans.upgrade]);
    for (const [name, task] of Object.entries(bundle.tasks)) {
      if (task.kind === 'plan' && (task.plan ?? 'deploy') === 'deploy' && !reapplying.has(name)) {
        append(claimants, task.bundle, bundle.id);
      }
      for (const { id, object } of scopesNamedBy(task).flatMap((scope) => under.get(scope) ?? [])) {
        if (!reapplying.has(name) || runOnceKinds.has(groupKindOf(object))) append(claimants, id, bundle.id);
      }
    }
  }

  function resolveTask(bundle: Bundle, name: string, task: ResolvedTask): ResolvedTask {
    const complain = (field: string, value: string, message: string): void =>
      void problems.push({ owner: bundle.id, path: ['tasks', name, field], value, message });
    if (task.kind === 'plan' || task.kind === 'dummy') return task;
    if (task.kind === 'pipe') {
      const [pod, ...others] = under.get(task.pod) ?? [];
      if (pod?.object.kind === 'Pod' && others.length === 0) return { ...task, pod: pod.id };
      complain('pod', task.pod, 'use one Pod');
      return task;
    }
    const isOff = task.kind === 'toggle' && decideToggle(bundle, task).kind === 'delete';
    const ids = task.resources.flatMap((scope) => {
      if (!under.has(scope)) complain('resources', scope, 'it holds no object of this app; name a construct that does');
      // Naming another bundle must not set off its own on-demand objects, such as a restore.
      const isOthers = (id: string): boolean => !isWithin(bundle.id, scope) && isClaimedWithin(id, scope);
      return (under.get(scope) ?? [])
        .filter(({ id, isReference }) => task.kind === 'delete' || !((isReference && !isOff) || isOthers(id)))
        .map(({ id }) => id);
    });
    return { ...task, resources: [...new Set(ids)] };
  }

  const bundles = declared.map((bundle) => ({
    ...bundle,
    tasks: Object.fromEntries(
      Object.entries(bundle.tasks).map(([name, task]) => [name, resolveTask(bundle, name, task)]),
    ),
  }));
  return { bundles, isClaimedWithin, problems };
}
