import { own } from '../../kubernetes/json';
import { uniqueNames } from '../../plan/derive';
import type { Phase, Plan, ResolvedTask, Step } from '../../plan/model';
import type { Bundle } from '../../plan/program';
import { visitsOf } from '../../plan/walk';
import type { BundleExport } from '../bundle-export';

export type FlatTask = Exclude<ResolvedTask, { kind: 'plan' }>;

export interface FlatBundle {
  readonly tasks: ReadonlyMap<string, FlatTask>;
  readonly plans: ReadonlyMap<string, Plan>;
  /** The other bundles whose steps were taken in. */
  readonly guests: ReadonlySet<Bundle>;
}

/** KUDO cannot run one plan from another, so such a task gives way to that plan's steps, one after the other. */
export function flatten({ synthesis: { bundles }, bundle, warn }: BundleExport): FlatBundle {
  const tasks = new Map<string, FlatTask>();
  const guests = new Set<Bundle>();
  const taskName = uniqueNames(Object.keys(bundle.tasks));
  const guestNames = new Map<FlatTask, string>();

  function nameGuestTask(task: FlatTask, wanted: string): string {
    const name = guestNames.get(task) ?? taskName(wanted);
    guestNames.set(task, name);
    tasks.set(name, task);
    return name;
  }

  function expand(step: Step, stepName: (name: string) => string): Step[] {
    const ownTasks: string[] = [];
    const inlined: Step[] = [];
    for (const name of step.tasks) {
      const task = own(bundle.tasks, name);
      if (task && task.kind !== 'plan') {
        tasks.set(name, task);
        ownTasks.push(name);
      }
      const other = task?.kind === 'plan' && bundles.get(task.bundle);
      if (!other) continue;
      const plan = task.plan ?? 'deploy';
      warn(
        `task ${name} runs the plan ${plan} of ${other.name}; its steps are copied in and run one at a time, without approvals`,
      );
      for (const visit of visitsOf(bundles, other, plan)) {
        const base = `${visit.bundle.name}-${visit.step.name}`.slice(0, 58);
        guests.add(visit.bundle);
        inlined.push({
          ...visit.step,
          name: stepName(base),
          tasks: visit.tasks.map((each) => nameGuestTask(each, base)),
        });
      }
    }
    return ownTasks.length > 0 ? [{ ...step, tasks: ownTasks }, ...inlined] : inlined;
  }

  function flattenPhase(phase: Phase): Phase {
    const stepName = uniqueNames(phase.steps.map(({ name }) => name));
    const steps = phase.steps.flatMap((step) => expand(step, stepName));
    const hasGuests = phase.steps.some((step) => step.tasks.some((name) => own(bundle.tasks, name)?.kind === 'plan'));
    return { ...phase, steps, ...(hasGuests && { strategy: 'serial' }) };
  }

  const plans = Object.entries(bundle.plans).map(
    ([name, plan]) => [name, { ...plan, phases: plan.phases.map(flattenPhase) }] as const,
  );
  return { tasks, plans: new Map(plans), guests };
}
