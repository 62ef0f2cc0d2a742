import type { CelType } from './types';

const [whole, fraction] = [
  ['int', 'uint'],
  ['double', 'string'],
];
const printable = [...whole, ...fraction, 'bool', 'bytes', 'timestamp', 'duration', 'list', 'map', 'type', 'null'];
const hex = [...whole, 'string', 'bytes'];

/** The types that each clause can print. */
const clauses = new Map(
  Object.entries({ s: printable, d: whole, o: whole, b: [...whole, 'bool'], f: fraction, e: fraction, x: hex, X: hex }),
);

/** Each has an optional precision and a letter, or is `%%`. */
export const formatClauses: RegExp = /%(?:%|(\.\d*)?(.?))/gs;

/** What the server finds wrong in `'…'.format([…])`, which it checks when both sides are written out. */
export function tryFindFormatFault(format: string, args: readonly CelType[]): string | undefined {
  const found = [...format.matchAll(formatClauses)].filter(([clause]) => clause !== '%%');
  for (const [index, [clause, precision, letter = '']] of found.entries()) {
    const [types, given] = [clauses.get(letter), args[index]?.name];
    if (!types || precision === '.') return `'${clause}' is no clause of format()`;
    if (given && ![...types, 'dyn', 'any'].includes(given)) return `${clause} cannot print a ${given}`;
  }
  return found.length === args.length ? undefined : `format() has ${found.length} clauses and ${args.length} values`;
}
