import { equalJson, own } from '../../kubernetes/json';
import { formatValue } from '../../kubernetes/problem';
import { effectivePlanName } from '../../plan/model';
import type { Bundle } from '../../plan/program';

/** What a bundle was last deployed with. */
export interface Settings {
  readonly version?: string;
  /** An optional parameter without a value is null. */
  readonly parameters: Readonly<Record<string, unknown>>;
}

/** How a bundle differs from its deployed self, and the plan that this calls for. */
export interface Change {
  readonly plan: string;
  readonly reasons: readonly string[];
}

export function settingsOf({ metadata, parameters }: Bundle): Settings {
  const lasting = Object.entries(parameters).filter(([, { runTime }]) => !runTime);
  return {
    version: metadata.version,
    parameters: Object.fromEntries(lasting.map(([name, { value = null }]) => [name, value])),
  };
}

function shown(value: unknown): string {
  return value == null ? 'nothing' : formatValue(value);
}

/** As in KUDO: a new version calls for `upgrade`, and a new value for its trigger or else `update`. */
export function compareSettings(bundle: Bundle, deployed: Settings): { change?: Change; refusals: string[] } {
  const { version, parameters } = settingsOf(bundle);
  const changed = Object.entries(parameters)
    .map(([name, value]) => ({ ...own(bundle.parameters, name), name, value, before: own(deployed.parameters, name) }))
    .filter(({ value, before }) => !equalJson(value, before ?? null));
  const refusals = changed
    .filter(({ immutable, before }) => immutable && before !== undefined)
    .map(
      ({ name, value, before }) =>
        `parameter ${name} is immutable, and would change from ${shown(before)} to ${shown(value)}; change it back, or run cleanup first`,
    );
  const reasons = changed.map(({ name, value, before }) => `${name} changes from ${shown(before)} to ${shown(value)}`);
  const once = bundle.plans.deploy?.once === true;
  const planFor = (name: string): string => {
    const plan = effectivePlanName(bundle.plans, name) ?? name;
    return once && plan === 'deploy' ? (effectivePlanName(bundle.plans, 'upgrade') ?? plan) : plan;
  };
  if (version !== deployed.version) {
    const reason = `the version changes from ${shown(deployed.version)} to ${shown(version)}`;
    return { change: { plan: planFor('upgrade'), reasons: [reason, ...reasons] }, refusals };
  }
  if (changed.length === 0)
    return { ...(once && { change: { plan: planFor('deploy'), reasons: ['it is installed already'] } }), refusals };
  const triggers = changed.flatMap(({ name, trigger }) => (trigger ? [{ name, plan: planFor(trigger) }] : []));
  if (new Set(triggers.map(({ plan }) => plan)).size > 1) {
    const list = triggers.map(({ name, plan }) => `${name} triggers ${plan}`).join(', ');
    refusals.push(`the changed parameters trigger different plans (${list}); deploy one change at a time`);
  }
  return { change: { plan: triggers[0]?.plan ?? planFor('update'), reasons }, refusals };
}
