import { append } from '../kubernetes/json';
import { indexByScope, isWithin, type OwnedProblem, scopesOf } from './program';
import { type Stage, stages } from './stages';

/** What a derived plan puts in order: an object, or a bundle with a deploy plan of its own. */
export interface Unit {
  readonly id: string;
  readonly stage: Stage;
  /** The operator that this unit is a part of, as its bundle's id. */
  readonly operator?: string;
  /** The custom kinds that it defines, as `group/Kind`. */
  readonly defines: readonly string[];
  /** The custom kinds that it has resources of. */
  readonly uses: readonly string[];
  /** The operators whose webhooks must answer for it. */
  readonly admitters?: readonly string[];
}

// A rank is a stage and a depth in one number; a dependency adds 1 to the depth.
const ranksPerStage = 1_000_000;

export function stageOfRank(rank: number): Stage {
  return stages[Math.floor(rank / ranksPerStage)] ?? 'resources';
}

/**
 * For each operator, those whose kinds it uses, as one with a Certificate needs cert-manager. Where two need each
 * other, the later one in the program goes first: both sets of CRDs are there by then.
 */
function operatorNeeds(units: readonly Unit[], definers: ReadonlyMap<string, Unit>): Map<string, string[]> {
  const wanted = new Map<string, string[]>();
  for (const { operator, stage, uses, admitters = [] } of units) {
    if (operator === undefined || stage !== 'operators') continue;
    for (const other of [...uses.map((kind) => definers.get(kind)?.operator), ...admitters])
      if (other !== undefined) append(wanted, operator, other);
  }
  const needs = new Map<string, string[]>();
  const visit = (operator: string, trail: readonly string[]): void => {
    if (needs.has(operator)) return;
    const others = (wanted.get(operator) ?? []).filter((other) => other !== operator && !trail.includes(other));
    needs.set(operator, others);
    for (const other of others) visit(other, [...trail, operator]);
  };
  for (const operator of wanted.keys()) visit(operator, []);
  return needs;
}

/** Ranks units so that each comes after its stage's start, its dependencies, and the operators of its kinds. */
export function rankUnits(
  units: readonly Unit[],
  dependencies: ReadonlyMap<string, readonly string[]>,
): { rankOf: (unit: Unit) => number; problems: OwnedProblem[] } {
  const definers = new Map(units.flatMap((unit) => unit.defines.map((kind) => [kind, unit] as const)));
  const needs = operatorNeeds(units, definers);
  const under = dependencies.size > 0 ? indexByScope(units) : new Map<string, Unit[]>();
  // A bundle that runs its own plan waits for whatever one of its objects does.
  const inside = new Map<string, string[]>();
  for (const id of dependencies.keys()) for (const scope of scopesOf(id).slice(1)) append(inside, scope, id);
  const operatorParts = new Map<string, Unit[]>();
  for (const unit of units)
    if (unit.operator !== undefined && unit.stage === 'operators') append(operatorParts, unit.operator, unit);

  const ranks = new Map<Unit, number>();
  const groupEnds = new Map<readonly Unit[], number>();
  const trail = new Set<Unit>();
  const problems: OwnedProblem[] = [];

  // Remembered for each group, so that a dependency between two groups costs their sum and not their product.
  function after(group: readonly Unit[] | undefined): number {
    if (!group) return 0;
    const end = groupEnds.get(group) ?? group.reduce((last, unit) => Math.max(last, rankOf(unit) + 1), 0);
    groupEnds.set(group, end);
    return end;
  }

  /** A bundle that runs its own plan is one unit, whichever of its objects is named. */
  function unitsOf(target: string): readonly Unit[] | undefined {
    if (under.has(target)) return under.get(target);
    const holder = scopesOf(target).find((scope) => under.get(scope)?.[0]?.id === scope);
    return holder === undefined ? undefined : under.get(holder);
  }

  /** A construct with nothing to deploy passes its own dependencies on. */
  function targetsOf(id: string): Iterable<string> {
    if (!dependencies.has(id)) return [];
    const targets = new Set(dependencies.get(id));
    for (const target of targets) if (!unitsOf(target)) dependencies.get(target)?.forEach((next) => targets.add(next));
    return targets;
  }

  function earliestRank(unit: Unit): number {
    let rank = stages.indexOf(unit.stage) * ranksPerStage;
    if (unit.stage === 'namespaces') return rank;
    for (const scope of dependencies.size > 0 ? [...scopesOf(unit.id), ...(inside.get(unit.id) ?? [])] : []) {
      for (const target of targetsOf(scope)) {
        if (!isWithin(unit.id, target) && !isWithin(target, unit.id)) rank = Math.max(rank, after(unitsOf(target)));
      }
    }
    const isOperatorPart = unit.stage === 'operators' && unit.operator !== undefined;
    const crds = unit.uses.flatMap((kind) => definers.get(kind) ?? []).filter((definer) => definer !== unit);
    const operators = isOperatorPart
      ? (needs.get(unit.operator) ?? [])
      : [...crds.flatMap((crd) => crd.operator ?? []), ...(unit.admitters ?? [])];
    for (const crd of crds) rank = Math.max(rank, rankOf(crd) + 1);
    for (const operator of operators) rank = Math.max(rank, after(operatorParts.get(operator)));
    return rank;
  }

  function rankOf(unit: Unit): number {
    const known = ranks.get(unit);
    if (known !== undefined) return known;
    if (trail.has(unit)) {
      const cycle = [...[...trail].slice([...trail].indexOf(unit)), unit].map(({ id }) => id);
      const message = `each of these waits for the next: ${cycle.join(' -> ')}; remove an addDependency, and note that a resource always waits for its CRD and its operator`;
      if (problems.length === 0) problems.push({ owner: unit.id, path: [], message });
      return 0;
    }
    trail.add(unit);
    const rank = earliestRank(unit);
    trail.delete(unit);
    ranks.set(unit, rank);
    return rank;
  }

  units.forEach(rankOf);
  return { rankOf, problems };
}
