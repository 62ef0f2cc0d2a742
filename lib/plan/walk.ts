import { own } from '../kubernetes/json';
import { effectivePlanName, type Phase, type ResolvedTask, type Step, type Strategy } from './model';
import type { Bundle } from './program';

/** One step of one run of a plan. Its toggles are decided, and its plan tasks are walked as steps of their own. */
export interface Visit {
  readonly bundle: Bundle;
  readonly plan: string;
  readonly phase: Phase;
  readonly step: Step;
  readonly tasks: readonly Exclude<ResolvedTask, { kind: 'toggle' | 'plan' }>[];
}

/** Carries a state, such as "what has finished", along the order of a plan. */
export interface Walker<State> {
  /** The state after a step, from the state before it. */
  readonly step: (visit: Visit, before: State) => State;
  /** The state after parts that ran side by side. */
  readonly join: (ends: readonly State[]) => State;
  readonly startPhase?: (bundle: Bundle, phase: Phase, before: State) => State;
}

/** A toggle as the apply or delete that its parameter makes it. */
export function decideToggle(bundle: Bundle, task: ResolvedTask): Exclude<ResolvedTask, { kind: 'toggle' }> {
  if (task.kind !== 'toggle') return task;
  return {
    kind: own(bundle.parameters, task.parameter)?.value === true ? 'apply' : 'delete',
    resources: task.resources,
  };
}

/** Visits every step that a plan runs, those of other bundles' plans too. The plans must have no cycle. */
export function walkPlan<State>(
  bundles: ReadonlyMap<string, Bundle>,
  bundle: Bundle,
  name: string,
  walker: Walker<State>,
  start: State,
): State {
  const planName = effectivePlanName(bundle.plans, name) ?? name;
  const plan = own(bundle.plans, planName);
  if (!plan) return start;

  function inOrder<Part>(
    strategy: Strategy | undefined,
    parts: readonly Part[],
    before: State,
    run: (part: Part, before: State) => State,
  ): State {
    if (strategy !== 'parallel' || parts.length < 2) return parts.reduce((state, part) => run(part, state), before);
    return walker.join(parts.map((part) => run(part, before)));
  }

  function walkStep(phase: Phase, step: Step, before: State): State {
    const all = step.tasks.flatMap((task) => own(bundle.tasks, task) ?? []).map((task) => decideToggle(bundle, task));
    const tasks = all.filter((task) => task.kind !== 'plan');
    const ends = all.flatMap((task) => {
      const child = task.kind === 'plan' && bundles.get(task.bundle);
      return child ? [walkPlan(bundles, child, task.plan ?? 'deploy', walker, before)] : [];
    });
    if (tasks.length > 0) ends.push(walker.step({ bundle, plan: planName, phase, step, tasks }, before));
    return ends.length > 1 ? walker.join(ends) : (ends[0] ?? before);
  }

  return inOrder(plan.strategy, plan.phases, start, (phase, before) =>
    inOrder(phase.strategy, phase.steps, walker.startPhase?.(bundle, phase, before) ?? before, (step, state) =>
      walkStep(phase, step, state),
    ),
  );
}

/** The steps that a plan runs, in the order in which it is written. */
export function visitsOf(bundles: ReadonlyMap<string, Bundle>, bundle: Bundle, plan: string): Visit[] {
  const visits: Visit[] = [];
  walkPlan(bundles, bundle, plan, { step: (visit) => void visits.push(visit), join: () => undefined }, undefined);
  return visits;
}
