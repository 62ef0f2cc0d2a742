import { InvalidArgumentError } from 'commander';
import { type Check, wholeNumber } from '../props/checks';

/** Reads an argument that must pass a check of the kind that props do. */
export function passing(check: Check): <Value>(value: Value) => Value {
  return (value) => {
    const [problem] = check([], value);
    if (problem) throw new InvalidArgumentError(`${problem.message.replace(/^./, (first) => first.toUpperCase())}.`);
    return value;
  };
}

export function numberFrom(minimum: number, maximum?: number): (text: string) => number {
  return (text) => passing(wholeNumber(minimum, maximum))(/^\d+$/.test(text) ? Number(text) : NaN);
}

/** Reads an option that may be repeated. */
export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];
