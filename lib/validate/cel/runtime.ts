import { type CelEnv, celEnv, type CelResult, type CelValue, isCelError, plan } from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { collectionFunctions } from './collection-functions';
import { conversionFunctions } from './conversion-functions';
import { budget, coreFunctions, maxTurns } from './core-functions';
import { lower } from './lower';
import { measureFunctions } from './measure-functions';
import { networkFunctions } from './network-functions';
import { stringFunctions } from './string-functions';
import type { Term } from './syntax';
import { printingFunctions } from './printing-functions';

export { optional, toCelValue } from './values';

export type Variables = Readonly<Record<string, CelValue>>;

/** A value, or why there is none: `failure` if the server would fail too, `doubt` if the fault may be ours. */
export interface Outcome {
  readonly value?: CelValue;
  readonly failure?: string;
  readonly doubt?: string;
}

let environment: CelEnv | undefined;
const programs = new WeakMap<Term, (variables: Variables) => CelResult>();

const ourLimits =
  /unsupported|unbound function|unresolved attribute|call stack|is not a function|cannot read prop|invalid regular/i;

export function run(term: Term, variables: Variables): Outcome {
  environment ??= celEnv({
    funcs: [
      ...strings,
      ...coreFunctions(),
      ...conversionFunctions(),
      ...stringFunctions(),
      ...printingFunctions(),
      ...collectionFunctions(),
      ...networkFunctions(),
      ...measureFunctions(),
    ],
  });
  let program = programs.get(term);
  if (!program) programs.set(term, (program = plan(environment, lower(term))));
  budget.turns = maxTurns;
  const result = program(variables);
  if (budget.turns < 0) return { failure: 'it costs more than the server allows for one rule' };
  if (!isCelError(result)) return { value: result };
  return ourLimits.test(result.message)
    ? { doubt: result.message.replace(/^unsupported: /, 'cannot tell ') }
    : { failure: result.message };
}
