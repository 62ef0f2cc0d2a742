import {
  type CelFunc,
  celFunc,
  type CelListType,
  celMethod,
  CelScalar,
  type CelType,
  type CelValue,
  listType,
} from '@bufbuild/cel';

export const BOOL: typeof CelScalar.BOOL = CelScalar.BOOL;
export const DYN: typeof CelScalar.DYN = CelScalar.DYN;
export const INT: typeof CelScalar.INT = CelScalar.INT;
export const STRING: typeof CelScalar.STRING = CelScalar.STRING;
export const LIST: CelListType = listType(DYN);

// The evaluator checks the arguments against the types given, so a body may declare them as it needs them.
type Body = (...args: never[]) => unknown;
type Loose = (...args: unknown[]) => CelValue;

export function defineFunction(name: string, parameters: readonly CelType[], body: Body): CelFunc {
  return celFunc(name, parameters, DYN, body as Loose);
}

/** The receiver is the first of `parameters`, and the body's first argument. */
export function defineMethod(name: string, [receiver = DYN, ...parameters]: readonly CelType[], body: Body): CelFunc {
  return celMethod(name, receiver, parameters, DYN, function (...args) {
    return (body as Loose)(this, ...args);
  });
}

/** Fails the evaluation, as it would fail on the server. */
export function fail(message: string): never {
  throw new Error(message);
}

/** Ends the evaluation with no verdict. */
export function giveUp(message: string): never {
  throw new Error(`unsupported: ${message}`);
}
