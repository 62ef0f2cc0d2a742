import type { Construct } from 'constructs';
import type { Problem, Warning } from '../kubernetes/problem';
import { declare } from './declare';

/** Stops the synth with these mistakes, under any App. Nothing is thrown now, so that all mistakes share one report. */
export function reportProblems(owner: Construct, problems: readonly Problem[]): void {
  if (problems.length > 0) (declare(owner).errors ??= []).push(...problems);
}

/** Prints advice when the app is synthesized, unless its rule is suppressed. */
export function reportWarning(owner: Construct, warning: Warning): void {
  (declare(owner).warnings ??= []).push(warning);
}

/** Silences the findings of these rules for a construct and everything in it. */
export function suppressFindings(scope: Construct, ...rules: string[]): void {
  (declare(scope).suppressed ??= []).push(...rules);
}
