import { inspect } from 'node:util';
import { type FieldPath, formatPath } from './field-path';

/** A mistake in props or arguments. Pure functions return these, so that a construct can report them all at once. */
export interface Problem {
  readonly path: FieldPath;
  /** Left out for a missing field, for a secret, and where the value would not help. */
  readonly value?: unknown;
  /** What is wrong and how to fix it. It follows "field is value; " or, without a value, "field: ". */
  readonly message: string;
}

/** Advice. It is printed, and does not stop the synth. */
export interface Warning extends Problem {
  /** The name by which it can be suppressed. */
  readonly rule: string;
}

/** What a check says where it is not always certain. Its rule can be suppressed, also if it is an error. */
export interface Remark extends Warning {
  readonly severity: 'error' | 'warning';
}

/** A value on one short line, with `'1'`, `1` and `NaN` kept apart. */
export function formatValue(value: unknown): string {
  return inspect(value, { breakLength: Infinity, compact: true, depth: 2, maxArrayLength: 8, maxStringLength: 120 });
}

/** `shards is 0; use a whole number of 1 or more` */
export function formatProblem({ path, value, message }: Problem): string {
  if (path.length === 0) return message;
  return `${formatPath(path)}${value === undefined ? ':' : ` is ${formatValue(value)};`} ${message}`;
}

/** For a function, which has no construct whose report the mistakes could wait for. `where` names it. */
export function throwProblems(where: string, problems: readonly Problem[]): void {
  if (problems.length > 0) throw new Error(problems.map((problem) => `${where}: ${formatProblem(problem)}`).join('\n'));
}

/** The same problems, as seen from further up. */
export function under(prefix: FieldPath, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: [...prefix, ...problem.path] }));
}
