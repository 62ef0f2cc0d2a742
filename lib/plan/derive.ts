import { append } from '../kubernetes/json';
import { type Phase, type ResolvedTask, type Step, tasksRunBy } from './model';
import { appId, type Bundle, type OwnedProblem } from './program';
import { rankUnits, stageOfRank } from './ranking';
import { type Stage, stages } from './stages';
import type { DeployUnit } from './units';

/** A name that fits a file, a step or a label, from a construct's path. */
export function slugOf(id: string): string {
  const slug = id
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 80)
    .replace(/^-|-$/g, '');
  return slug === '' ? 'app' : slug;
}

/** Hands out each name once; a repeat gets a number. */
export function uniqueNames(taken: Iterable<string> = []): (name: string) => string {
  const used = new Set(taken);
  return (name) => {
    let unique = name;
    for (let count = 2; used.has(unique); count++) unique = `${name}-${count}`;
    used.add(unique);
    return unique;
  };
}

function applyTask(units: readonly DeployUnit[]): ResolvedTask {
  return { kind: 'apply', resources: units.filter((unit) => 'resource' in unit).map(({ id }) => id) };
}

/** The tasks named after stages, as far as the bundle's plans use them and the bundle has none of that name. */
export function stageTasks(bundle: Bundle, units: readonly DeployUnit[]): Record<string, ResolvedTask> {
  const named = tasksRunBy(Object.values(bundle.plans));
  const wanted = stages.filter((stage) => named.has(stage) && !Object.hasOwn(bundle.tasks, stage));
  return Object.fromEntries(wanted.map((stage) => [stage, applyTask(units.filter((unit) => unit.stage === stage))]));
}

export interface DerivedPlan {
  readonly phases: readonly (Phase & { readonly stage: Stage })[];
  readonly tasks: Readonly<Record<string, ResolvedTask>>;
  readonly problems: readonly OwnedProblem[];
}

/** A deploy plan with a phase for each stage, and more where dependencies ask for them. The app's has a step for each chart. */
export function deriveDeploy(
  bundle: Bundle,
  units: readonly DeployUnit[],
  dependencies: ReadonlyMap<string, readonly string[]>,
): DerivedPlan {
  const { rankOf, problems } = rankUnits(units, dependencies);
  const byRank = new Map<number, DeployUnit[]>();
  for (const unit of units) append(byRank, rankOf(unit), unit);

  const tasks: Record<string, ResolvedTask> = {};
  const taskName = uniqueNames(Object.keys(bundle.tasks));
  const phaseName = uniqueNames();
  const phases = [...byRank]
    .sort(([left], [right]) => left - right)
    .map(([rank, members]) => {
      const stage = stageOfRank(rank);
      const name = phaseName(stage);
      const groups = new Map<string, DeployUnit[]>();
      for (const unit of members) {
        append(groups, 'bundle' in unit ? unit.id : bundle.id === appId ? unit.resource.chart : bundle.id, unit);
      }
      const stepName = uniqueNames();
      const steps = [...groups].map(([id, group]): Step => {
        const step = stepName(id === bundle.id ? name : slugOf(id));
        const task = taskName(id === bundle.id ? `deploy-${name}` : `${name}-${step}`);
        const runsPlan = group.some((unit) => 'bundle' in unit);
        tasks[task] = runsPlan ? { kind: 'plan', bundle: id, plan: 'deploy' } : applyTask(group);
        return { name: step, tasks: [task] };
      });
      return { name, stage, strategy: 'parallel' as const, steps };
    });
  return { phases, tasks, problems };
}
