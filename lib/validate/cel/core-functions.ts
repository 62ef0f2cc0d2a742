import { type CelFunc, type CelList, celList, type CelMap, celMap, type CelValue } from '@bufbuild/cel';
import { isCelList, isCelMap, isCelUint } from '@bufbuild/cel';
import { DYN, defineFunction, defineMethod, fail, LIST } from './define';
import { equals, nanosOf, opaqueTypeOf, optional, valueOfOptional } from './values';

type Key = Parameters<CelMap['get']>[0];

/** The turns that loops may still take. The server's limit on cost allows fewer, since each turn costs at least 2. */
export const budget = { turns: 0 };
export const maxTurns = 500_000;

function lookUp(owner: CelValue, key: CelValue): CelValue | undefined {
  if (isCelMap(owner)) return owner.get(key as Key);
  if (!isCelList(owner)) return fail('no matching overload: only objects, maps and lists have parts');
  const index = Number(isCelUint(key) ? key.value : key);
  return index >= 0 && index < owner.size ? owner.get(index) : undefined;
}

/** Once a chain has an optional step, every later step is optional too. */
function tryLookUp(owner: CelValue, key: CelValue): CelValue | undefined {
  const held = opaqueTypeOf(owner) === 'optional' ? valueOfOptional(owner) : owner;
  return held === undefined ? undefined : lookUp(held, key);
}

function index(owner: CelValue, key: CelValue): CelValue {
  if (opaqueTypeOf(owner) === 'optional') return optional(tryLookUp(owner, key));
  const found = lookUp(owner, key);
  return found !== undefined
    ? found
    : fail(`${isCelList(owner) ? 'index out of bounds' : 'no such key'}: ${String(key)}`);
}

function entriesOf(range: CelValue): [CelValue, CelValue][] {
  if (isCelList(range)) return [...range].map((item, position) => [BigInt(position), item]);
  if (!isCelMap(range)) return fail('no matching overload: only maps and lists have entries');
  return [...range.keys()].map((key) => [key, range.get(key) as CelValue]);
}

function mapOf(entries: readonly (readonly [CelValue, CelValue | undefined])[]): CelMap {
  return celMap(new Map(entries.filter(([, value]) => value !== undefined) as [string, CelValue][]));
}

function isZero(value: CelValue): boolean {
  if (isCelList(value) || isCelMap(value)) return value.size === 0 && opaqueTypeOf(value) === undefined;
  if (value instanceof Uint8Array) return value.length === 0;
  return !(isCelUint(value) ? value.value : (nanosOf(value) ?? value));
}

function present(optionals: CelList): CelValue[] {
  return [...optionals].map(valueOfOptional).filter((value) => value !== undefined);
}

// A list that a loop builds grows in place: joining lists turn by turn would take quadratic time.
const collected = new WeakMap<CelList, CelValue[]>();

function collector(): CelList {
  const items: CelValue[] = [];
  const list = celList(items);
  collected.set(list, items);
  return list;
}

/** What `lower` calls, equality, and optionals. */
export function coreFunctions(): CelFunc[] {
  return [
    defineFunction('@index', [DYN, DYN], index),
    defineFunction('@tryIndex', [DYN, DYN], (owner: CelValue, key: CelValue) => optional(tryLookUp(owner, key))),
    defineFunction('@has', [DYN, DYN], (owner: CelValue, key: CelValue) => tryLookUp(owner, key) !== undefined),
    defineFunction('@step', [DYN], (goesOn: boolean) => goesOn && --budget.turns >= 0),
    defineFunction('@pairs', [DYN], entriesOf),
    defineFunction('@collector', [], collector),
    defineFunction('@append', [LIST, DYN], (list: CelList, item: CelValue) => {
      collected.get(list)?.push(item);
      return list;
    }),
    defineFunction('@map', [LIST], (pairs: Iterable<CelList>) =>
      mapOf([...pairs].map((pair) => [index(pair, 0n), valueOfOptional(index(pair, 1n))])),
    ),
    defineFunction('@merge', [LIST], (maps: CelList) => {
      const entries = [...maps].flatMap(entriesOf);
      const merged = mapOf(entries);
      return merged.size === entries.length ? merged : fail('two entries have the same key');
    }),
    defineFunction('_==_', [DYN, DYN], equals),
    defineFunction('_!=_', [DYN, DYN], (left: CelValue, right: CelValue) => !equals(left, right)),
    defineFunction('@in', [DYN, LIST], (item: CelValue, list: CelList) => [...list].some((each) => equals(item, each))),
    defineFunction('optional.of', [DYN], optional),
    defineFunction('optional.none', [], optional),
    defineFunction('optional.ofNonZeroValue', [DYN], (value: CelValue) => optional(isZero(value) ? undefined : value)),
    defineFunction('optional.unwrap', [LIST], present),
    defineMethod('unwrapOpt', [LIST], present),
    defineMethod('hasValue', [DYN], (value: CelValue) => valueOfOptional(value) !== undefined),
    defineMethod('value', [DYN], (value: CelValue) => {
      const held = valueOfOptional(value);
      return held !== undefined ? held : fail('value() of an empty optional');
    }),
    defineMethod('first', [LIST], (list: CelList) => optional(lookUp(list, 0n))),
    defineMethod('last', [LIST], (list: CelList) => optional(lookUp(list, BigInt(list.size - 1)))),
  ];
}
