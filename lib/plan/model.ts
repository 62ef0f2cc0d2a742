/** Whether each part waits for the one before it. */
export type Strategy = 'serial' | 'parallel';

export interface Step {
  readonly name: string;
  /** Names of the bundle's tasks. They start together, and the step ends when all of them have. */
  readonly tasks: readonly string[];
  /**
   * How long the step may take before the plan fails.
   * @default 600
   */
  readonly timeoutSeconds?: number;
}

export interface Phase {
  readonly name: string;
  /** @default 'serial' */
  readonly strategy?: Strategy;
  readonly steps: readonly Step[];
  /**
   * After its steps, the phase waits for `opsynth plan approve`.
   * @default false
   */
  readonly approval?: boolean;
}

export interface Plan {
  /** @default - none */
  readonly description?: string;
  /** @default 'serial' */
  readonly strategy?: Strategy;
  /**
   * With false, each call does all the work anew, even after a run that was cut short. It is for a plan whose result
   * depends on the moment, such as a backup.
   * @default true
   */
  readonly resume?: boolean;
  /**
   * With true on `deploy`, that plan only installs. Once the bundle is deployed, `upgrade` runs in its place, even if
   * nothing has changed.
   * @default false
   */
  readonly once?: boolean;
  readonly phases: readonly Phase[];
}

export const defaultStepSeconds = 600;

/**
 * One file that a pipe task takes from its pod.
 *
 * It may have at most 1 MiB, and is made anew each time that the plan runs. The runner reads it through the pod's first
 * container, whose command it replaces, so that image needs `sleep` and `head`.
 */
export interface PipedFile {
  /** Where the pod's init containers leave it, on a volume that they mount. */
  readonly path: string;
  readonly kind: 'Secret' | 'ConfigMap';
  /** The object to store it in, in the pod's namespace. */
  readonly name: string;
  /** @default - the file's own name */
  readonly key?: string;
  /**
   * With `env`, each `KEY=value` line becomes a key of its own.
   * @default 'file'
   */
  readonly format?: 'file' | 'env';
}

/** What a step does. Users name constructs; once resolved, objects and bundles are named by id. */
export type TaskOf<Objects, Bundle> =
  /** Applies the objects and waits until they are healthy. A Job that has run before runs again on demand. */
  | { readonly kind: 'apply'; readonly resources: readonly Objects[] }
  /** Deletes the objects and waits until they are gone. */
  | { readonly kind: 'delete'; readonly resources: readonly Objects[] }
  /** Applies the objects if a boolean parameter is true, and deletes them otherwise. */
  | { readonly kind: 'toggle'; readonly parameter: string; readonly resources: readonly Objects[] }
  /** Runs a Pod's init containers, stores files that they wrote, and deletes the Pod. */
  | { readonly kind: 'pipe'; readonly pod: Objects; readonly files: readonly PipedFile[] }
  /** Runs a plan of another bundle, `deploy` unless one is named. */
  | { readonly kind: 'plan'; readonly bundle: Bundle; readonly plan?: string }
  /** Touches nothing, and succeeds, fails, or waits until the step's time is up. */
  | { readonly kind: 'dummy'; readonly outcome: 'succeed' | 'fail' | 'wait'; readonly message?: string };

export type ResolvedTask = TaskOf<string, string>;

/** Every step of a plan, with its phase. */
export function stepsOf(plan: Plan): { phase: Phase; step: Step }[] {
  return plan.phases.flatMap((phase) => phase.steps.map((step) => ({ phase, step })));
}

export function tasksRunBy(plans: readonly (Plan | undefined)[]): Set<string> {
  return new Set(plans.flatMap((plan) => (plan ? stepsOf(plan) : [])).flatMap(({ step }) => step.tasks));
}

/** The plan that runs under a name. As in KUDO, `upgrade` falls back to `update`, and that to `deploy`. */
export function effectivePlanName(plans: Readonly<Record<string, Plan>>, name: string): string | undefined {
  const choices = { upgrade: ['upgrade', 'update', 'deploy'], update: ['update', 'deploy'] };
  const candidates = name === 'upgrade' || name === 'update' ? choices[name] : [name];
  return candidates.find((candidate) => Object.hasOwn(plans, candidate));
}
