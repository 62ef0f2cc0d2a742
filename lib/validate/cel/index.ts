import type * as Runtime from './runtime';
import { parseCel } from './syntax';

let loaded: typeof Runtime | undefined;

/** The evaluator, which takes longer to load than the rest of the package. */
export function celRuntime(): typeof Runtime {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (loaded ??= require('./runtime') as typeof Runtime);
}

/** The value of an expression over plain data, with Kubernetes' libraries. Throws if it has none. */
export function evaluateCel(expression: string, variables: Readonly<Record<string, unknown>> = {}): unknown {
  const term = parseCel(expression);
  if (term instanceof Error) throw new Error(`${expression}: ${term.message}`);
  const { fromCelValue, run, toCelValue } = celRuntime();
  const converted = Object.entries(variables).map(([name, value]) => [name, toCelValue(value)] as const);
  const { value, failure, doubt } = run(term, Object.fromEntries(converted));
  if (value === undefined) throw new Error(`${expression}: ${failure ?? doubt}`);
  return fromCelValue(value);
}
