import { isError } from '../kubernetes/problem';
import { checkBundle, findPlanCycles } from './check-plans';
import { resolveClaims } from './claims';
import {
  findDeployedPlaceholders,
  findForgotten,
  findIgnoredDependencies,
  findUndeployed,
  findUnusedTasks,
} from './coverage';
import { type DeployStep, deployStepsOf } from './deploy-steps';
import { deriveDeploy, stageTasks } from './derive';
import { desiredStateOf, type Gap } from './desired-state';
import type { Phase } from './model';
import { appId, type Bundle, indexByScope, type OwnedProblem, type Program, type Resource } from './program';
import type { Stage } from './stages';
import { unitFinder } from './units';
import { visitsOf } from './walk';

/** An app with its order settled. Every output starts from this. */
export interface CompiledPlans {
  /** Every object by id, those of on-demand plans too. */
  readonly resources: ReadonlyMap<string, Resource>;
  /** By id, the app first. Each has a deploy plan, and its tasks name single objects. */
  readonly bundles: ReadonlyMap<string, Bundle>;
  /** The desired state, by position. An object that is in none of these steps is only the plan runner's to apply. */
  readonly steps: readonly DeployStep[];
  readonly gaps: readonly Gap[];
}

export interface Compilation extends CompiledPlans {
  readonly problems: readonly OwnedProblem[];
}

function byId<T extends { readonly id: string }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [item.id, item]));
}

/** Checks the plans, derives the missing deploy plans, and orders the desired state. With errors, `steps` may be empty. */
export function compilePlans(program: Program): Compilation {
  const resources = byId(program.resources);
  const under = indexByScope(program.resources);
  const claims = resolveClaims(program.bundles, under);
  const declared = byId(claims.bundles);
  const unitsOf = unitFinder(claims, under);
  const problems = [...claims.problems, ...claims.bundles.flatMap((bundle) => checkBundle(bundle, declared))];
  problems.push(...claims.bundles.flatMap(findUnusedTasks));
  const stageOf = new Map<Phase, Stage>();

  function complete(bundle: Bundle): Bundle {
    const units = unitsOf(bundle);
    const withStages = { ...bundle, tasks: { ...bundle.tasks, ...stageTasks(bundle, units) } };
    if (bundle.plans.deploy) return withStages;
    const derived = deriveDeploy(withStages, units, program.dependencies);
    const phases = derived.phases.map(({ stage, ...phase }) => {
      if (bundle.id === appId) stageOf.set(phase, stage);
      return phase;
    });
    // The app's plan meets every cycle that a bundle's does.
    if (bundle.id === appId) problems.push(...derived.problems);
    return {
      ...bundle,
      tasks: { ...withStages.tasks, ...derived.tasks },
      plans: { deploy: { phases }, ...bundle.plans },
    };
  }

  const bundles = byId(claims.bundles.map(complete));
  problems.push(...findPlanCycles(bundles));
  const app = bundles.get(appId);
  if (!app || problems.some(isError)) return { resources, bundles, steps: [], gaps: [], problems };

  const desired = desiredStateOf(visitsOf(bundles, app, 'deploy'), resources, ({ bundle, plan }) =>
    Object.hasOwn(declared.get(bundle.id)?.plans ?? {}, plan),
  );
  const ordered = deployStepsOf(bundles, app, resources, desired, stageOf);
  problems.push(...findIgnoredDependencies(program, ordered.steps));
  for (const bundle of claims.bundles) {
    if (!bundle.plans.deploy) problems.push(...findUndeployed(bundle, resources, desired));
    else
      problems.push(
        ...findForgotten(bundle, unitsOf(bundle), visitsOf(bundles, bundles.get(bundle.id) ?? bundle, 'deploy')),
      );
    const deployed = (under.get(bundle.id) ?? []).filter((resource) => desired.appliedAt.has(resource));
    problems.push(...findDeployedPlaceholders(bundle, deployed));
  }
  return {
    resources,
    bundles,
    steps: ordered.steps,
    gaps: [...desired.gaps, ...ordered.approvals],
    problems: [...problems, ...desired.problems, ...ordered.problems],
  };
}
