import { type CelFunc, type CelList, celUint, type CelValue, isCelList, isCelUint } from '@bufbuild/cel';
import { compilePattern } from '../regex';
import { maxTurns } from './core-functions';
import { DYN, defineFunction, defineMethod, fail, giveUp, INT, LIST, STRING } from './define';
import { duration, equals, nanosOf } from './values';

function compare(left: CelValue, right: CelValue): number {
  if (typeof left === 'string' || left instanceof Uint8Array) {
    return Buffer.compare(Buffer.from(left), Buffer.from(right as string));
  }
  const [a, b] = [left, right].map((value) => (isCelUint(value) ? value.value : (nanosOf(value) ?? value))) as [
    number,
    number,
  ];
  return a < b ? -1 : a > b ? 1 : 0;
}

function extreme(list: CelList, sign: number): CelValue {
  if (list.size === 0) fail(`${sign < 0 ? 'min' : 'max'}() of an empty list`);
  return [...list].reduce((best, item) => (compare(item, best) * sign > 0 ? item : best));
}

function sum(list: CelList): CelValue {
  return [...list].reduce((total, item, index) => {
    if (index === 0) return item;
    if (isCelUint(total) && isCelUint(item)) return celUint(total.value + item.value);
    const nanos = nanosOf(item);
    return nanos === undefined ? (total as number) + (item as number) : duration(nanos + (nanosOf(total) ?? 0n));
  }, 0n);
}

function slice(list: CelList, from: bigint, to: bigint): CelValue[] {
  if (from < 0n || from > to || to > list.size) fail(`cannot slice(${from}, ${to}) a list of ${list.size}`);
  return [...list].slice(Number(from), Number(to));
}

function flatten(list: CelList, depth = 1n): CelValue[] {
  if (depth < 0n) fail('the depth of flatten() is negative');
  return [...list].flatMap((item) => (isCelList(item) && depth > 0n ? flatten(item, depth - 1n) : [item]));
}

function range(count: bigint): bigint[] {
  if (count > maxTurns) giveUp('lists.range() of this length');
  return Array.from({ length: Number(count) }, (_, index) => BigInt(index));
}

/** Each pair is a key and an item. */
function sortPairs(pairs: Iterable<CelList>): CelValue[] {
  const keyOf = (pair: CelList): CelValue => pair.get(0) as CelValue;
  return [...pairs].sort((a, b) => compare(keyOf(a), keyOf(b))).map((pair) => pair.get(1) as CelValue);
}

function includes(list: CelList): (item: CelValue) => boolean {
  const items = [...list];
  return (item) => items.some((each) => equals(item, each));
}

function matches(text: string, source: string): boolean {
  const pattern = compilePattern(source);
  return typeof pattern === 'string' ? fail(`invalid pattern: ${pattern}`) : pattern.test(text);
}

/** The RE2 library tells only whether a text matches, so the matches come from JavaScript, where the two agree. */
function findAll(text: string, source: string, limit = -1n): string[] {
  if (!matches(text, source)) return [];
  const [, flags = '', rest = ''] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(source) ?? [];
  if (/\[:|\\[AzQCpP]|\\x\{|\(\?[^:<P]/.test(rest)) giveUp('find() with this pattern');
  const found: string[] = [];
  let end = -1;
  for (const match of text.matchAll(new RegExp(rest.replaceAll('(?P<', '(?<'), `g${flags}`))) {
    // Go passes over an empty match that touches the one before it.
    if (match[0] !== '' || match.index !== end) found.push(match[0]);
    end = match.index + match[0].length;
  }
  return limit < 0n ? found : found.slice(0, Number(limit));
}

/** Kubernetes' libraries for lists, sets and patterns. */
export function collectionFunctions(): CelFunc[] {
  const isSubset = (part: CelList, whole: CelList): boolean => [...part].every(includes(whole));
  const isAt = (item: CelValue) => (each: CelValue) => equals(each, item);
  return [
    defineMethod('isSorted', [LIST], (list: CelList) =>
      [...list].every((item, index, all) => index === 0 || compare(all[index - 1] as CelValue, item) <= 0),
    ),
    defineMethod('sum', [LIST], sum),
    defineMethod('min', [LIST], (list: CelList) => extreme(list, -1)),
    defineMethod('max', [LIST], (list: CelList) => extreme(list, 1)),
    defineMethod('indexOf', [LIST, DYN], (list: CelList, item: CelValue) => BigInt([...list].findIndex(isAt(item)))),
    defineMethod('lastIndexOf', [LIST, DYN], (list: CelList, item: CelValue) =>
      BigInt([...list].findLastIndex(isAt(item))),
    ),
    defineMethod('includes', [DYN, DYN], (whole: CelValue, item: CelValue) =>
      isCelList(whole) ? includes(whole)(item) : equals(whole, item),
    ),
    defineMethod('slice', [LIST, INT, INT], slice),
    defineMethod('flatten', [LIST], flatten),
    defineMethod('flatten', [LIST, INT], flatten),
    defineMethod('reverse', [LIST], (list: CelList) => [...list].reverse()),
    defineMethod('sort', [LIST], (list: CelList) => [...list].sort(compare)),
    defineMethod('distinct', [LIST], (list: CelList) =>
      [...list].filter((item, index, all) => all.findIndex(isAt(item)) === index),
    ),
    defineFunction('@sortPairs', [LIST], sortPairs),
    defineFunction('lists.range', [INT], range),
    defineFunction('sets.contains', [LIST, LIST], (whole: CelList, part: CelList) => isSubset(part, whole)),
    defineFunction('sets.equivalent', [LIST, LIST], (a: CelList, b: CelList) => isSubset(a, b) && isSubset(b, a)),
    defineFunction('sets.intersects', [LIST, LIST], (a: CelList, b: CelList) => [...a].some(includes(b))),
    defineFunction('matches', [STRING, STRING], matches),
    defineMethod('matches', [STRING, STRING], matches),
    defineMethod('find', [STRING, STRING], (text: string, source: string) => findAll(text, source, 1n)[0] ?? ''),
    defineMethod('findAll', [STRING, STRING], findAll),
    defineMethod('findAll', [STRING, STRING, INT], findAll),
  ];
}
