import type { FieldPath } from '../kubernetes/field-path';
import { own } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';
import { effectivePlanName, type Plan, tasksRunBy } from './model';
import type { Bundle, OwnedProblem } from './program';
import { stages } from './stages';

function planNamesOf(bundle: Bundle): string[] {
  return [...new Set(['deploy', 'update', 'upgrade', ...Object.keys(bundle.plans)])];
}

function repeatedNames(path: FieldPath, parts: readonly { readonly name: string }[]): Problem[] {
  return parts.flatMap(({ name }, index) =>
    parts.findIndex((part) => part.name === name) < index
      ? [{ path: [...path, index, 'name'], value: name, message: 'an earlier one has this name; rename one of them' }]
      : [],
  );
}

function checkPlan(path: FieldPath, plan: Plan, taskNames: readonly string[]): Problem[] {
  return [
    ...repeatedNames([...path, 'phases'], plan.phases),
    ...plan.phases.flatMap((phase, phaseIndex) => {
      const steps = [...path, 'phases', phaseIndex, 'steps'];
      const unknown = phase.steps.flatMap((step, stepIndex) =>
        step.tasks
          .map((task, index) => ({ path: [...steps, stepIndex, 'tasks', index], value: task }))
          .filter(({ value }) => !taskNames.includes(value))
          .map((at) => ({ ...at, message: `there is no such task; ${suggestName(at.value, taskNames)}` })),
      );
      return [...repeatedNames(steps, phase.steps), ...unknown];
    }),
  ];
}

function checkReferences(bundle: Bundle, bundles: ReadonlyMap<string, Bundle>): Problem[] {
  const problems: Problem[] = [];
  const checkPlanName = (path: FieldPath, value: string, of: Bundle): void => {
    const names = planNamesOf(of);
    if (!names.includes(value))
      problems.push({ path, value, message: `${of.name} has no such plan; ${suggestName(value, names)}` });
  };
  for (const [name, { trigger }] of Object.entries(bundle.parameters)) {
    if (trigger !== undefined) checkPlanName(['parameters', name, 'trigger'], trigger, bundle);
  }
  for (const [name, task] of Object.entries(bundle.tasks)) {
    if (task.kind === 'plan') {
      const child = bundles.get(task.bundle);
      if (child) checkPlanName(['tasks', name, 'plan'], task.plan ?? 'deploy', child);
      else
        problems.push({
          path: ['tasks', name, 'bundle'],
          value: task.bundle,
          message: 'use an OperatorBundle of this app',
        });
    }
    if (task.kind === 'toggle' && own(bundle.parameters, task.parameter)?.type !== 'boolean') {
      const switches = Object.keys(bundle.parameters).filter((each) => bundle.parameters[each]?.type === 'boolean');
      problems.push({
        path: ['tasks', name, 'parameter'],
        value: task.parameter,
        message: `there is no such boolean parameter; ${suggestName(task.parameter, switches)}`,
      });
    }
  }
  return problems;
}

function checkOnce({ plans }: Bundle): Problem[] {
  return Object.entries(plans).flatMap(([name, { once }]) => {
    if (!once || (name === 'deploy' && effectivePlanName(plans, 'upgrade') !== 'deploy')) return [];
    const message =
      name === 'deploy'
        ? 'no plan could run in its place later; add a plan named upgrade'
        : 'only the plan deploy can run once; remove it';
    return [{ path: ['plans', name, 'once'], value: once, message }];
  });
}

/** Mistakes in what a bundle's plans, tasks and parameters refer to. */
export function checkBundle(bundle: Bundle, bundles: ReadonlyMap<string, Bundle>): OwnedProblem[] {
  const taskNames = [...Object.keys(bundle.tasks), ...stages];
  return [
    ...Object.entries(bundle.plans).flatMap(([name, plan]) => checkPlan(['plans', name], plan, taskNames)),
    ...checkReferences(bundle, bundles),
    ...checkOnce(bundle),
  ].map((problem) => ({ ...problem, owner: bundle.id }));
}

/** Plans that come round to running themselves. Every bundle must have its deploy plan by now. */
export function findPlanCycles(bundles: ReadonlyMap<string, Bundle>): OwnedProblem[] {
  const problems: OwnedProblem[] = [];
  const finished = new Set<Plan>();

  function visit(bundle: Bundle, name: string, trail: readonly { plan: Plan; label: string }[]): void {
    const planName = effectivePlanName(bundle.plans, name) ?? name;
    const plan = own(bundle.plans, planName);
    if (!plan || finished.has(plan)) return;
    const here = [...trail, { plan, label: `${planName} of ${bundle.name}` }];
    const start = trail.findIndex((each) => each.plan === plan);
    if (start >= 0) {
      const cycle = here.slice(start).map((each) => each.label);
      problems.push({
        owner: bundle.id,
        path: ['plans', planName],
        message: `the plans form a cycle, ${cycle.join(' -> ')}; remove one of their plan tasks`,
      });
      return;
    }
    for (const taskName of tasksRunBy([plan])) {
      const task = own(bundle.tasks, taskName);
      const child = task?.kind === 'plan' && bundles.get(task.bundle);
      if (child) visit(child, task.plan ?? 'deploy', here);
    }
    finished.add(plan);
  }

  for (const bundle of bundles.values()) for (const name of Object.keys(bundle.plans)) visit(bundle, name, []);
  return problems;
}
