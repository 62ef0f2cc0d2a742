import { inspect } from 'node:util';
import { type FieldPath, formatPath } from './field-path';

/** A mistake in props or arguments. Pure functions return these, and the compiler makes a `Finding` of each. */
export interface Problem {
  readonly path: FieldPath;
  /** Left out for a missing field, for a secret, and where the value would not help. */
  readonly value?: unknown;
  /** What is wrong and how to fix it. It follows "field is value; " or, without a value, "field: ". */
  readonly message: string;
  /** The name by which it can be suppressed. */
  readonly rule?: string;
  /**
   * A warning does not stop the synth.
   * @default - a warning if it has a rule
   */
  readonly severity?: 'error' | 'warning';
}

export const isError = ({ rule, severity }: Problem): boolean => (severity ? severity === 'error' : !rule);

/** A value on one short line, with `'1'`, `1` and `NaN` kept apart. */
export function formatValue(value: unknown): string {
  return inspect(value, { breakLength: Infinity, compact: true, depth: 2, maxArrayLength: 8, maxStringLength: 120 });
}

/** `shards is 0; use a whole number of 1 or more` */
export function formatProblem({ path, value, message }: Problem): string {
  if (path.length === 0) return message;
  return `${formatPath(path)}${value === undefined ? ':' : ` is ${formatValue(value)};`} ${message}`;
}

/** The same problems, as seen from further up. */
export function under(prefix: FieldPath, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: [...prefix, ...problem.path] }));
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b, c and 4 more` */
export function listSome(names: readonly string[]): string {
  return names.length > 6 ? `${names.slice(0, 5).join(', ')} and ${names.length - 5} more` : names.join(', ');
}
