import { suggestName } from '../../kubernetes/suggest';
import type { Bundle } from '../../plan/program';
import { WrongCall } from '../wrong-call';
import { type Catalog, isLifecyclePlan } from './catalog';

/** What `plan run` was asked for. */
export interface Target {
  readonly plan: string;
  readonly bundle: Bundle;
  /** With `--all`: the bundles whose plans run, one after another, as a plan of the app. */
  readonly each?: readonly Bundle[];
}

export interface TargetFlags {
  readonly bundle?: string;
  readonly all?: boolean;
}

const everyonesPlans = ['deploy', 'update', 'upgrade', 'cleanup'];

export function findTarget(catalog: Catalog, plan: string, flags: TargetFlags): Target {
  const named = flags.bundle === undefined ? undefined : catalog.find(flags.bundle);
  if (isLifecyclePlan(plan) || plan === 'cleanup') return { plan, bundle: named ?? catalog.app };
  const candidates = named ? [named] : catalog.bundles;
  const [first, ...others] = candidates.filter((bundle) => Object.hasOwn(bundle.plans, plan));
  if (!first) {
    const names = new Set([...everyonesPlans, ...candidates.flatMap((bundle) => Object.keys(bundle.plans))]);
    const lead = named ? `${catalog.subjectOf(named.id)} has no` : 'no bundle has a';
    throw new WrongCall(`${lead} plan '${plan}'; ${suggestName(plan, names)}`);
  }
  if (others.length === 0) return { plan, bundle: first };
  if (flags.all) return { plan, bundle: catalog.app, each: [first, ...others] };
  throw new WrongCall(
    `several bundles have a plan '${plan}': ${catalog.listOf([first, ...others])}; choose one with --bundle, or pass --all`,
  );
}
