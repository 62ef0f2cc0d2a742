import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { inApplyOrder } from '../../plan/stages';
import type { Api } from '../api/api';
import { pause } from '../api/pause';
import type { Explanation } from './explain';
import type { PreparedRun } from './prepare';

/** Why one object holds its step up. */
export interface Delay {
  readonly reason: string;
  /** Looks deeper, at the cost of a few requests. */
  readonly explain?: (api: Api) => Promise<Explanation>;
}

/** What the tasks of one step work with. */
export interface StepContext {
  /** Its requests end when the step does. */
  readonly api: Api;
  readonly run: PreparedRun;
  readonly forceConflicts: boolean;
  /** Unique to this step in this run, and the same after a resume. */
  readonly token: string;
  /** The objects that hold the step up, by their descriptions. */
  readonly delays: Map<string, Delay>;
  /** How many objects the whole run is waiting for. */
  readonly load: { waiting: number };
  readonly hasStarted: (key: string) => boolean;
  /** Resolves once the state has it. */
  readonly markStarted: (key: string) => Promise<void>;
  readonly report: (object: KubernetesObject, output: Explanation) => void;
  /** Long work has come further, so a step with no stated limit gets its time anew. */
  readonly onProgress: () => void;
  readonly onApplied: (object: KubernetesObject, live: KubernetesObject) => void;
  /** Awaited each time that an applied object is found not to be healthy yet. */
  readonly onUnhealthy: (context: StepContext, live: KubernetesObject) => Promise<void>;
}

/** A step has failed for a reason that is already worded for the user. */
export class StepFailure extends Error {
  constructor(
    message: string,
    readonly logLines?: readonly string[],
  ) {
    super(message);
  }
}

const maxPollsPerSecond = 100;

/** What waiting needs, which a command outside a plan can also give. */
export type Waiter = Pick<StepContext, 'api' | 'delays' | 'load'>;

/** Looks again and again, ever less often, until there is no more delay. */
export async function waitFor(
  context: Waiter,
  object: KubernetesObject,
  look: () => Promise<Delay | undefined>,
): Promise<void> {
  const { api, delays, load } = context;
  const name = describeObject(object);
  let delay = await look();
  if (!delay) return;
  load.waiting++;
  try {
    for (let interval = 100; delay; interval = Math.min(interval * 1.4, 1000)) {
      delays.set(name, delay);
      await pause(Math.max(interval, (load.waiting * 1000) / maxPollsPerSecond), api.manner.signal);
      delay = await look();
    }
    delays.delete(name);
  } finally {
    load.waiting--;
  }
}

/** Neighbours of one kind can be sent together. */
export function runsOfOneKind<T extends { readonly object: KubernetesObject }>(items: readonly T[]): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last?.[0]?.object.kind === item.object.kind) last.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** The objects of a step in the order of applying, in runs of one kind. */
export function batchesOf(run: PreparedRun, keys: readonly string[]): { key: string; object: KubernetesObject }[][] {
  return runsOfOneKind(inApplyOrder(keys.map((key) => ({ key, object: run.objectOf(key) }))));
}
