import type { Construct } from 'constructs';
import { formatProblem, type Problem } from '../kubernetes/problem';

/** Advice from a construct. It is printed, and does not stop the synth. */
export interface Warning extends Problem {
  /** The name by which it can be suppressed. */
  readonly rule: string;
}

const reported = new WeakMap<Construct, readonly Problem[]>();
const warnings = new WeakMap<Construct, Warning[]>();
const suppressions = new WeakMap<Construct, Set<string>>();
const appsBeingChecked = new WeakSet<Construct>();

/** Stops the synth with these mistakes, under any App. Nothing is thrown now, so that all mistakes share one report. */
export function reportProblems(owner: Construct, problems: readonly Problem[]): void {
  if (problems.length === 0) return;
  reported.set(owner, [...problemsOf(owner), ...problems]);
  owner.node.addValidation({ validate: () => problems.map(formatProblem) });
}

export function problemsOf(owner: Construct): readonly Problem[] {
  return reported.get(owner) ?? [];
}

export function reportWarning(owner: Construct, warning: Warning): void {
  warnings.set(owner, [...(warnings.get(owner) ?? []), warning]);
  let printed = false;
  owner.node.addValidation({
    validate() {
      // Our App prints warnings with its findings. cdk8s's own has no such channel, and validates once for each chart.
      if (printed || isBeingCheckedWhole(owner) || isSuppressed(owner, warning.rule)) return [];
      console.warn(`warning: ${owner.node.path}: ${formatProblem(warning)} [${warning.rule}]`);
      printed = true;
      return [];
    },
  });
}

export function warningsOf(owner: Construct): readonly Warning[] {
  return warnings.get(owner) ?? [];
}

/** Silences the findings of these rules for a construct and everything in it. */
export function suppressFindings(scope: Construct, ...rules: string[]): void {
  suppressions.set(scope, new Set([...(suppressions.get(scope) ?? []), ...rules]));
}

export function isSuppressed(construct: Construct, rule: string): boolean {
  return construct.node.scopes.some((scope) => suppressions.get(scope)?.has(rule));
}

/** Runs validations while telling objects not to check themselves, because the app checks them all together. */
export function whileCheckingWhole<T>(app: Construct, run: () => T): T {
  appsBeingChecked.add(app);
  try {
    return run();
  } finally {
    appsBeingChecked.delete(app);
  }
}

export function isBeingCheckedWhole(construct: Construct): boolean {
  return appsBeingChecked.has(construct.node.root);
}
