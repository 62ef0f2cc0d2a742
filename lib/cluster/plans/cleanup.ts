import type { Phase, Plan, ResolvedTask } from '../../plan/model';
import { stepsOf } from '../../plan/model';
import { type Bundle, isWithin } from '../../plan/program';
import { type Catalog, outlineOf } from './catalog';

/** What `--delete` takes. `all` adds Namespaces, piped files and every other kept object. */
export const deletables = ['crds', 'claims', 'all'] as const;

export type Deletable = (typeof deletables)[number];

const groups = new Map<string, Deletable>([
  ['CustomResourceDefinition', 'crds'],
  ['PersistentVolumeClaim', 'claims'],
]);

/** Whether `--delete` covers the kept objects of a kind. */
export function isAskedFor(kind: string, alsoDelete: readonly Deletable[]): boolean {
  return alsoDelete.includes('all') || alsoDelete.includes(groups.get(kind) ?? 'all');
}

export function isSpared(catalog: Catalog, key: string, alsoDelete: readonly Deletable[]): boolean {
  return catalog.plans.objects.get(key)?.keep === true && !isAskedFor(outlineOf(key).kind, alsoDelete);
}

/** Tasks that undo what the on-demand plans of a bundle and of those inside it may have left, such as a backup's Job. */
export function leftoversOf(catalog: Catalog, outer: Bundle): ResolvedTask[] {
  const hasOwnCleanup = (key: string): boolean =>
    catalog.holdersOf(key).some(({ id, plans }) => plans.cleanup !== undefined && isWithin(id, outer.id));
  // A second form is of an object that is deleted anyway, and a name with a placeholder cannot be known.
  const isLeftover = (key: string): boolean =>
    !catalog.plans.objects.get(key)?.deployed && !/#\d+$|\$\(opsynth:/.test(key) && !hasOwnCleanup(key);
  const bundles = catalog.bundles.filter(({ id }) => isWithin(id, outer.id));
  const keys = bundles
    .flatMap(({ tasks }) => Object.values(tasks))
    .flatMap((task) => (task.kind === 'apply' ? task.resources : task.kind === 'pipe' ? [task.pod] : []));
  // What a deploy plan has piped goes later, after the workloads that use it.
  const pipes = bundles.flatMap(({ tasks, plans }) => {
    const deploying = new Set(stepsOf(plans.deploy ?? { phases: [] }).flatMap(({ step }) => step.tasks));
    return Object.entries(tasks).flatMap(([name, task]) =>
      task.kind === 'pipe' && !deploying.has(name) && isLeftover(task.pod) ? [task] : [],
    );
  });
  return [{ kind: 'delete', resources: [...new Set(keys)].filter(isLeftover) }, ...pipes];
}

function undo(task: ResolvedTask): ResolvedTask | undefined {
  if (task.kind === 'apply' || task.kind === 'toggle') return { kind: 'delete', resources: task.resources };
  if (task.kind === 'plan') return (task.plan ?? 'deploy') === 'deploy' ? { ...task, plan: 'cleanup' } : undefined;
  return task.kind === 'pipe' ? task : undefined;
}

/** The cleanup plan of a bundle that has none: its deploy plan backwards. Its pipe tasks stand for what they stored. */
export function reversed(
  bundle: Bundle,
  leftovers: readonly ResolvedTask[],
): { plan: Plan; tasks: Record<string, ResolvedTask> } {
  const deploy = bundle.plans.deploy ?? { phases: [] };
  const undone = stepsOf(deploy)
    .flatMap(({ step }) => step.tasks)
    .flatMap((name) => {
      const task = bundle.tasks[name] && undo(bundle.tasks[name]);
      return task ? [[name, task] as const] : [];
    });
  const phases = deploy.phases
    .toReversed()
    .map(({ name, strategy, steps }): Phase => ({ name, strategy, steps: steps.toReversed() }));
  // No task or phase of a bundle can have this name.
  const name = 'on demand';
  const sweeps = leftovers.map((task, index) => [`${name} ${index}`, task] as const);
  const sweep: Phase = { name, steps: [{ name: 'leftovers', tasks: sweeps.map(([each]) => each) }] };
  return {
    plan: { strategy: deploy.strategy, phases: [sweep, ...phases] },
    tasks: Object.fromEntries([...undone, ...sweeps]),
  };
}
