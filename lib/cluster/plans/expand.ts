import { own } from '../../kubernetes/json';
import { effectivePlanName, type Phase, type Plan, type ResolvedTask, type Step } from '../../plan/model';
import { type Bundle, isWithin } from '../../plan/program';
import { earlyStageOf } from '../../plan/stages';
import { decideToggle } from '../../plan/walk';
import { type Catalog, isLifecyclePlan, outlineOf } from './catalog';
import type { Change } from './changes';
import { type Deletable, isSpared, leftoversOf, reversed } from './cleanup';
import type { Target } from './target';
import type { RunNode, Work } from './tree';

export interface ExpandOptions {
  /** By bundle id. */
  readonly changes?: Readonly<Record<string, Change>>;
  /** What a cleanup deletes although it is marked to be kept. */
  readonly alsoDelete?: readonly Deletable[];
}

/** A step before it is a node: its own work, and the plans of other bundles that it runs. */
interface Draft {
  readonly step: Step;
  work: Work;
  readonly plans: RunNode[];
}

function planNode(catalog: Catalog, bundle: Bundle, name: string, rest: Partial<RunNode>): RunNode {
  return { type: 'plan', name, bundle: catalog.labelOf(bundle.id), strategy: 'serial', state: 'pending', ...rest };
}

function isEmpty(work: Work): boolean {
  return [work.apply, work.delete, work.pipes, work.dummies, work.unpipes].every((each) => each.length === 0);
}

function stepNode({ step, work, plans }: Draft): RunNode {
  const { name, timeoutSeconds } = step;
  return {
    type: 'step',
    name,
    state: 'pending',
    timeoutSeconds,
    work: isEmpty(work) ? undefined : work,
    children: plans,
  };
}

function phaseNode({ name, strategy = 'serial', approval }: Omit<Phase, 'steps'>, children: RunNode[]): RunNode {
  return { type: 'phase', name, strategy, approval: approval || undefined, state: 'pending', children };
}

function phaseOfPlans(name: string, plans: readonly RunNode[]): RunNode {
  const steps = plans.map((plan): RunNode => ({
    type: 'step',
    name: plan.bundle ?? plan.name,
    state: 'pending',
    children: [plan],
  }));
  return phaseNode({ name }, steps);
}

class Expansion {
  /** The bundles that have a node of their own for the plan that deploys or removes them. */
  readonly #placed = new Set<string>();

  constructor(
    private readonly catalog: Catalog,
    private readonly options: ExpandOptions,
  ) {}

  /** `open` holds the bundles further up, which a plan may call by name without being redirected again. */
  plan(bundle: Bundle, asked: string, open: readonly Bundle[], verb: string = asked): RunNode {
    const isCleanup = asked === 'cleanup';
    const isReentry = open.includes(bundle);
    const wholly = isLifecyclePlan(asked) || isCleanup;
    const name = wholly && !isReentry ? this.#choose(bundle, verb) : (effectivePlanName(bundle.plans, asked) ?? asked);
    const written = own(bundle.plans, name);
    const settles = !isReentry && (wholly || own(this.options.changes, bundle.id)?.plan === name);
    const inner = [...open, bundle];
    if (settles) this.#placed.add(bundle.id);

    const source = written
      ? { plan: written, tasks: bundle.tasks }
      : reversed(bundle, leftoversOf(this.catalog, bundle));
    const drafts = this.#draft(bundle, source, { name, verb: wholly ? verb : 'deploy', settles, inner });
    const inlined = settles ? this.#divert(bundle, [...drafts.values()].flat(), wholly ? verb : 'deploy', inner) : [];
    if (isCleanup) for (const draft of [...drafts.values()].flat()) draft.work = this.#spare(draft.work);

    // A step that has lost all its work to others is noise.
    const isShown = (node: RunNode): boolean => Boolean(node.work ?? node.children?.length ?? node.approval);
    const phases = [...drafts]
      .map(([phase, steps]) => phaseNode(phase, steps.map(stepNode).filter(isShown)))
      .filter((phase) => phase.approval ?? isShown(phase));
    const settled = settles ? [bundle.id, ...inlined] : [];
    return planNode(this.catalog, bundle, isCleanup ? asked : name, {
      strategy: source.plan.strategy ?? 'serial',
      children: phases,
      ...(isCleanup ? { removes: settled } : { deploys: settled }),
    });
  }

  /** The plan that does for a bundle what `verb` asks of the whole. */
  #choose(bundle: Bundle, verb: string): string {
    if (verb === 'cleanup' || (verb === 'upgrade' && bundle.plans.upgrade)) return verb;
    return own(this.options.changes, bundle.id)?.plan ?? effectivePlanName(bundle.plans, verb) ?? 'deploy';
  }

  #draft(
    bundle: Bundle,
    { plan, tasks }: { plan: Plan; tasks: Readonly<Record<string, ResolvedTask>> },
    { name, verb, settles, inner }: { name: string; verb: string; settles: boolean; inner: readonly Bundle[] },
  ): Map<Phase, Draft[]> {
    const draftStep = (step: Step): Draft => {
      const all = step.tasks.flatMap((task) => own(tasks, task) ?? []).map((task) => decideToggle(bundle, task));
      const keysOf = (kind: 'apply' | 'delete'): string[] => [
        ...new Set(all.flatMap((task) => (task.kind === kind ? task.resources : []))),
      ];
      const pipes = all.filter((task) => task.kind === 'pipe');
      const isReversed = tasks !== bundle.tasks;
      const work: Work = {
        bundle: bundle.id,
        apply: keysOf('apply'),
        delete: [...new Set([...keysOf('delete'), ...(isReversed ? pipes.map(({ pod }) => pod) : [])])],
        pipes: isReversed ? [] : pipes,
        unpipes: isReversed ? pipes : [],
        dummies: all.filter((task) => task.kind === 'dummy'),
        onDemand: !settles && !isLifecyclePlan(name),
        deletesClaims: false,
      };
      const plans = all
        .filter((task) => task.kind === 'plan')
        .map(({ bundle: id, plan: asked = 'deploy' }) =>
          this.plan(this.catalog.bundle(id), asked, inner, asked === 'deploy' && verb !== 'cleanup' ? verb : asked),
        );
      return { step, work, plans };
    };
    return new Map(plan.phases.map((phase) => [phase, phase.steps.map(draftStep)]));
  }

  /**
   * A derived plan handles the objects of inner bundles itself. Where one of those needs a plan of its own, this takes
   * its objects out, and runs that plan in the first step that had its workloads. Gives the bundles that stay inside.
   */
  #divert(outer: Bundle, drafts: readonly Draft[], verb: string, open: readonly Bundle[]): string[] {
    const { catalog } = this;
    const field = verb === 'cleanup' ? 'delete' : 'apply';
    const isInner = (bundle: Bundle): boolean => isWithin(bundle.id, outer.id) && !open.includes(bundle);
    const needsOwnPlan = (bundle: Bundle): boolean =>
      verb === 'cleanup' ? bundle.plans.cleanup !== undefined : this.#choose(bundle, verb) !== 'deploy';
    const anchors = new Map<Bundle, { draft: Draft; isSettled: boolean }>();
    const inlined = new Set<string>();
    for (const draft of drafts) {
      const stays = (key: string): boolean => {
        const stage = earlyStageOf(outlineOf(key));
        if (stage === 'namespaces' || !catalog.plans.objects.get(key)?.deployed) return true;
        const holders = catalog.holdersOf(key).filter(isInner);
        const diverted = holders.findLast(needsOwnPlan);
        if (!diverted) for (const { id } of holders) inlined.add(id);
        else if (!anchors.get(diverted)?.isSettled) anchors.set(diverted, { draft, isSettled: stage === undefined });
        return !diverted;
      };
      draft.work = { ...draft.work, [field]: draft.work[field].filter(stays) };
    }
    for (const [bundle, { draft }] of anchors) {
      if (!this.#placed.has(bundle.id)) draft.plans.push(this.plan(bundle, verb, open));
    }
    // A bundle that deploys nothing is in no step, but has a version and parameters all the same.
    const last = drafts.at(-1);
    for (const bundle of this.#hollowBundles().filter((each) => isInner(each) && !this.#placed.has(each.id))) {
      if (!needsOwnPlan(bundle)) inlined.add(bundle.id);
      else last?.plans.push(this.plan(bundle, verb, open));
    }
    return [...inlined];
  }

  #hollow?: Bundle[];

  #hollowBundles(): Bundle[] {
    const stagesOf = ({ plans }: Bundle): readonly Phase[] => plans.deploy?.phases ?? [];
    return (this.#hollow ??= this.catalog.bundles.filter((bundle) =>
      stagesOf(bundle).every(({ name }) => name === 'namespaces'),
    ));
  }

  #spare(work: Work): Work {
    const { alsoDelete = [] } = this.options;
    return {
      ...work,
      delete: work.delete.filter((key) => !isSpared(this.catalog, key, alsoDelete)),
      // A piped password may be the only way into the data on a kept claim.
      unpipes: alsoDelete.includes('all') ? work.unpipes : [],
      deletesClaims: alsoDelete.includes('all') || alsoDelete.includes('claims'),
    };
  }
}

/** A target as the tree that runs, with the plans of other bundles in their places. */
export function expandTarget(catalog: Catalog, { plan, bundle, each }: Target, options: ExpandOptions = {}): RunNode {
  const expansion = new Expansion(catalog, options);
  if (!each) return expansion.plan(bundle, plan, []);
  const plans = each.map((one) => expansion.plan(one, plan, []));
  return planNode(catalog, bundle, plan, { children: [phaseOfPlans('bundles', plans)] });
}
