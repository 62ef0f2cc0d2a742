import type * as Runtime from './runtime';

let loaded: typeof Runtime | undefined;

/** The evaluator, which takes longer to load than the rest of the package. */
export function celRuntime(): typeof Runtime {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (loaded ??= require('./runtime') as typeof Runtime);
}
