import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { valueAt } from '../kubernetes/field-path';
import type { Problem } from '../kubernetes/problem';

export const readinessConditions = ['clusterState', 'slots', 'leaderLink', 'minFollowers'] as const;

/** What a readiness check can ask for, beyond a server that answers and is not in the middle of a sync. */
export type ReadinessCondition = (typeof readinessConditions)[number];

type CheckName = 'liveness' | 'readiness';

/** What one of the store checks does. */
export interface StoreCheck {
  readonly name: CheckName;
  readonly conditions: readonly ReadinessCondition[];
  /** True if the conditions lapse after a time, so that they cannot deadlock. */
  readonly givesUp: boolean;
}

/** Why a condition cannot be used somewhere. */
export interface ConditionRefusals {
  /** Conditions that are safe only with `giveUpAfterSeconds`. A reason follows "slots can deadlock here: ". */
  readonly deadlocks?: Readonly<Partial<Record<ReadinessCondition, string>>>;
  /** Conditions that mean nothing there. A reason follows the name of its condition. */
  readonly meaningless?: Readonly<Partial<Record<ReadinessCondition, string>>>;
}

const scripts = new Map<CheckName, string>();

/** The scripts travel inside the probe, since neither operator can mount a file of ours in every pod. */
function scriptOf(name: CheckName): string {
  let script = scripts.get(name);
  if (script === undefined) {
    script = ['connect', name]
      .flatMap((file) => readFileSync(join(__dirname, 'scripts', `${file}.sh`), 'utf8').split(/\r?\n/))
      // A reworded comment must not roll every pod.
      .filter((line) => !/^\s*(#|$)/.test(line))
      .join('\n');
    scripts.set(name, script);
  }
  return script;
}

/** The script's `$0` names the check and the version of its arguments. */
function markerOf(name: CheckName): string {
  return `opsynth-${name}-v1`;
}

export function storeCheckCommand(name: CheckName, port: number | undefined, rest: readonly string[]): string[] {
  return ['sh', '-c', scriptOf(name), markerOf(name), `port=${port ?? 'auto'}`, ...rest];
}

/** Tells a store check by its command, so a copied or merged probe is known too. Undefined for any other value. */
export function storeCheckOf(probe: unknown): StoreCheck | undefined {
  const command = valueAt(probe, ['exec', 'command']);
  if (!Array.isArray(command)) return undefined;
  const name = (['liveness', 'readiness'] as const).find((each) => command[3] === markerOf(each));
  if (name === undefined) return undefined;
  const words = command.slice(4).map((argument) => String(argument).split('=')[0]);
  return {
    name,
    conditions: readinessConditions.filter((condition) => words.includes(condition)),
    givesUp: words.includes('giveUpAfterSeconds'),
  };
}

/** The mistakes in using a store check as this kind of probe, in a place that has these refusals. */
export function checkStoreProbe(
  probe: unknown,
  kind: 'startup' | 'liveness' | 'readiness',
  { deadlocks, meaningless }: ConditionRefusals,
): Problem[] {
  const check = storeCheckOf(probe);
  if (check?.name !== 'readiness') return [];
  if (kind === 'liveness' || (kind === 'startup' && check.conditions.length > 0)) {
    const message = `Probes.storeReadiness() as a ${kind} probe restarts a server that is only loading or waiting for others; use Probes.storeLiveness()`;
    return [{ path: [], message }];
  }
  return check.conditions.flatMap((condition) => {
    if (meaningless?.[condition]) return [{ path: [], message: `${condition} ${meaningless[condition]}; remove it` }];
    if (check.givesUp || !deadlocks?.[condition]) return [];
    const message = `${condition} can deadlock here: ${deadlocks[condition]}; remove it, or add giveUpAfterSeconds`;
    return [{ path: [], message }];
  });
}
