import type { Call } from './syntax';
import type { CelType } from './types';

/**
 * What is known of an expression. `size` and `cost` follow the server's worst-case estimate, and fall short of it
 * wherever its versions differ or we cannot tell: a rule that is too costly by this count is too costly for the server.
 */
export interface Typed {
  readonly type: CelType;
  readonly cost: number;
  readonly size: number;
  /** Whether the value is a part of `self`, so that the bounds in its type hold. */
  readonly fromSchema: boolean;
}

/** Zero times an unbounded size is zero. */
export function times(left: number, right: number): number {
  return left === 0 || right === 0 ? 0 : left * right;
}

/** The cost of reading a string once. */
function traversal(size: number): number {
  return Math.ceil(size * 0.1);
}

const scans = new Set(['isSorted', 'sum', 'min', 'max', 'indexOf', 'lastIndexOf']);
const parsers = new Set(['url', 'isIP', 'cidr', 'isCIDR', 'ip.isCanonical', 'semver', 'isSemver']);
const copies = new Set(['lowerAscii', 'upperAscii', 'substring', 'trim']);

function isText({ name }: CelType): boolean {
  return name === 'string' || name === 'bytes';
}

function elementSize({ type, fromSchema }: Typed): number {
  const element = type.parameters[0];
  return fromSchema && element && isText(element) ? (element.maxSize ?? 0) : 0;
}

/** The cost of a call without that of its arguments, and the size of its result. */
export function estimateCall(call: Call, args: readonly Typed[]): readonly [cost: number, size?: number] {
  const { name } = call;
  const [first, second] = args;
  if (!first) return [1];
  const [size, otherSize] = [first.size, second?.size ?? 0];
  if (scans.has(name))
    return [first.type.name === 'list' ? times(size, 1 + traversal(elementSize(first))) : traversal(size)];
  if (parsers.has(name)) return [name === 'url' ? traversal(size) : 0];
  if (copies.has(name)) return [traversal(size), size];
  switch (name) {
    case '_&&_':
    case '_||_':
      return [0];
    case '_==_':
    case '_!=_':
      return [traversal(Math.min(size, otherSize))];
    case '_<_':
    case '_<=_':
    case '_>_':
    case '_>=_':
      return [isText(first.type) ? traversal(Math.min(size, otherSize)) : 1];
    case '_+_':
      return [isText(first.type) ? traversal(size + otherSize) : 1, size + otherSize];
    case '@in':
      return [second?.type.name === 'list' ? otherSize : 1];
    case 'startsWith':
    case 'endsWith':
      return [traversal(otherSize)];
    case 'contains':
      return [times(traversal(size), traversal(otherSize))];
    case 'matches':
    case 'find':
    case 'findAll':
      return [call.isMethod ? times(traversal(size + 1), Math.ceil(otherSize / 4)) : 1, name === 'matches' ? 0 : size];
    case 'replace':
      return [traversal(2 * size)];
    case 'split':
      return [traversal(2 * size), args.length === 2 ? size : 0];
    case 'join': {
      // The server knows no bound for the items of a list that the rule itself has made.
      const [list] = call.args;
      const isMade = list?.kind === 'loop' || (list?.kind === 'call' && list.name === 'split');
      const joined = times(size, isMade ? Infinity : elementSize(first)) + times(Math.max(0, size - 1), otherSize);
      return [traversal(joined), joined];
    }
    case 'quantity':
    case 'isQuantity':
      return [0];
    case 'string':
      // The server knows no bound for a number made into text, which is why adding one to a message is refused.
      // What may be bytes keeps its size.
      return /^(bytes|dyn|(protobuf\.)?any)$/.test(first.type.name) ? [traversal(size), size] : [1, Infinity];
    case 'sets.contains':
    case 'sets.intersects':
    case 'sets.equivalent':
      return [1 + times(size, otherSize) * (name === 'sets.equivalent' ? 2 : 1)];
    default:
      return [1];
  }
}

/** What a macro's own code costs: once, and for each item. */
export function loopOverhead(name: string): readonly [once: number, perItem: number] {
  if (name === 'all') return [1, 3];
  if (name === 'exists') return [1, 4];
  if (name === 'exists_one' || name === 'existsOne') return [2, 2];
  if (name === 'filter') return [11, 13];
  return name === 'map' || name === 'transformList' ? [11, 12] : [1, 1];
}
