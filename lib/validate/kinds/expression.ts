import { checkCel } from '../cel/check';
import { CelCompileError, parseCel } from '../cel/syntax';
import { type CelType, celType } from '../cel/types';
import { required } from './expect';
import type { Field } from './field';

export type Variables = Readonly<Record<string, CelType>>;

/** Checks a CEL expression that must give one of `results`, if there are any, and returns its type. */
export function checkExpression(
  expression: Field<string>,
  variables: Variables,
  results: readonly string[],
  maxCost = Infinity,
): CelType {
  const text = required(expression.holding(expression.value?.trim())).value;
  try {
    const term = text === undefined ? undefined : parseCel(text);
    if (term instanceof Error) throw term;
    const checked = term && checkCel(term, variables, results, expression.minor);
    if (checked && checked.cost > maxCost)
      expression.refuse('too-large', 'may cost more than the server allows', 'use fewer loops inside each other');
    if (checked) return checked.type;
  } catch (error) {
    // A RangeError is an expression that may be valid, but is more than we can read.
    if (!(error instanceof CelCompileError || error instanceof RangeError)) throw error;
    if (error instanceof CelCompileError)
      expression.refuse('invalid-value', `not valid CEL: ${error.message}`, error.fix);
  }
  return celType('any');
}
