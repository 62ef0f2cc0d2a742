// The evaluator counts UTF-16 units where the server counts characters, and its split and replace are JavaScript's.
import type { CelFunc } from '@bufbuild/cel';
import { defineMethod, fail, giveUp, INT, STRING } from './define';

function substring(text: string, start: bigint, end?: bigint): string {
  const characters = [...text];
  const [from, to] = [Number(start), Number(end ?? characters.length)];
  if (from < 0 || from > to || to > characters.length) fail(`substring(${from}, ${to}) is out of range`);
  return characters.slice(from, to).join('');
}

function charAt(text: string, index: bigint): string {
  return [...substring(text, index)][0] ?? '';
}

function search(method: 'indexOf' | 'lastIndexOf') {
  return (text: string, part: string, start?: bigint): bigint => {
    // Some versions fail here, and others find nothing.
    if (start !== undefined && (start < 0n || start >= [...text].length)) giveUp(`${method}() from outside the text`);
    const at = text[method](part, start === undefined ? undefined : substring(text, 0n, start).length);
    return BigInt(at < 0 ? at : [...text.slice(0, at)].length);
  };
}

/** The last of `limit` parts holds all the rest. */
function cut(parts: string[], separator: string, limit: bigint): string[] {
  if (limit < 0n || limit >= parts.length) return parts;
  return limit === 0n ? [] : [...parts.slice(0, Number(limit) - 1), parts.slice(Number(limit) - 1).join(separator)];
}

function split(text: string, separator: string, limit = -1n): string[] {
  return cut(separator === '' ? [...text] : text.split(separator), separator, limit);
}

function replace(text: string, old: string, next: string, limit = -1n): string {
  return cut(old === '' ? ['', ...text, ''] : text.split(old), old, limit < 0n ? limit : limit + 1n).join(next);
}

function trim(text: string): string {
  const isVisible = (character: string): boolean => /\P{White_Space}/u.test(character);
  const characters = [...text];
  return characters.slice(characters.findIndex(isVisible), characters.findLastIndex(isVisible) + 1).join('');
}

export function stringFunctions(): CelFunc[] {
  const searches = (['indexOf', 'lastIndexOf'] as const).map((name) => [name, [STRING], search(name)] as const);
  // Each of these takes a number as a further argument.
  const methods = [
    ...searches,
    ['substring', [INT], substring],
    ['split', [STRING], split],
    ['replace', [STRING, STRING], replace],
  ] as const;
  return [
    ...methods.flatMap(([name, parameters, body]) => [
      defineMethod(name, [STRING, ...parameters], body),
      defineMethod(name, [STRING, ...parameters, INT], body),
    ]),
    defineMethod('charAt', [STRING, INT], charAt),
    defineMethod('trim', [STRING], trim),
  ];
}
