import type * as Cel from '@bufbuild/cel';
import { remember } from '../regex';
import { overloadsOf } from './signatures';

/** The library's syntax tree. */
export type Expr = ReturnType<typeof Cel.parse>['expr'];

export interface Call {
  readonly kind: 'call';
  readonly name: string;
  /** A method's receiver comes first. */
  readonly args: readonly Term[];
  readonly isMethod: boolean;
}

/** A macro that binds variables, such as `list.all(x, x > 0)`. */
export interface Loop {
  readonly kind: 'loop';
  readonly name: string;
  readonly range: Term;
  readonly variables: readonly string[];
  readonly args: readonly Term[];
}

/** An expression in Kubernetes' dialect of CEL, with its macros not yet expanded. */
export type Term =
  | { readonly kind: 'literal'; readonly type: string; readonly value: unknown; readonly expr: Expr }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'select' | 'try-select' | 'has'; readonly operand: Term; readonly field: string }
  | { readonly kind: 'list'; readonly items: readonly { value: Term; optional: boolean }[] }
  | { readonly kind: 'map'; readonly items: readonly { key: Term; value: Term; optional: boolean }[] }
  | Call
  | Loop;

/** An expression that the server would not compile. */
export class CelCompileError extends Error {
  constructor(
    message: string,
    readonly fix = 'correct the expression',
  ) {
    super(message);
  }
}

// The library parses neither optional syntax nor macros with two variables. So every selector gets a prefix, which also
// stops the library from expanding macros, and a leading `?` becomes a conditional that no user would write.
const [plainPrefix, optionalPrefix, optionalMark] = ['f_', 'o_', '__optional__'];
const tokens = new RegExp(
  [
    String.raw`[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')`,
    String.raw`[bB]?(?:"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^\\"])*"|'(?:\\[^]|[^\\'])*')`,
    String.raw`\w+`,
    String.raw`(//.*)`,
    String.raw`\.\s*(\??)\s*(?!(?:true|false|null|in)\b)([A-Za-z_]\w*)`,
    String.raw`([[{,])\s*\?`,
  ].join('|'),
  'g',
);

function toStandardSyntax(source: string): string {
  return source.replace(tokens, (token, comment?: string, question?: string, field?: string, opening?: string) => {
    if (field) return `.${question ? optionalPrefix : plainPrefix}${field}`;
    if (opening) return `${opening}${optionalMark} ? 0 : `;
    const [escape] = /^b?['"]/i.test(token)
      ? (/\\[^xXuU0-3]/s.exec(token.replace(/\\[abfnrtv"'`\\?]/g, '')) ?? [])
      : [];
    if (escape) throw new CelCompileError(`${escape} is no escape`, 'double the backslash, or put r before the quote');
    return comment ? '' : token;
  });
}

/** For each macro, its number of variables by its number of arguments. */
const macros = new Map<string, Readonly<Record<number, number>>>([
  ['all', { 2: 1, 3: 2 }],
  ['exists', { 2: 1, 3: 2 }],
  ['exists_one', { 2: 1, 3: 2 }],
  ['existsOne', { 2: 1, 3: 2 }],
  ['filter', { 2: 1 }],
  ['map', { 2: 1, 3: 1 }],
  ['transformList', { 3: 2, 4: 2 }],
  ['transformMap', { 3: 2, 4: 2 }],
  ['transformMapEntry', { 3: 2, 4: 2 }],
  ['sortBy', { 2: 1 }],
  ['optMap', { 2: 1 }],
  ['optFlatMap', { 2: 1 }],
]);

const typePackages = /^(google|google\.protobuf|net|kubernetes)$/;
const literalTypes: Readonly<Record<string, string>> = { int64: 'int', uint64: 'uint' };

function element(expr: Expr | undefined): { value: Term; optional: boolean } {
  const args = expr?.exprKind.case === 'callExpr' ? expr.exprKind.value.args : [];
  const optional = args[0]?.exprKind.case === 'identExpr' && args[0].exprKind.value.name === optionalMark;
  return { value: toTerm(optional ? args[2] : expr), optional };
}

function toMethod(target: Term, name: string, args: Term[]): Term {
  const [bound, value, body] = args;
  if (target.kind === 'name' && target.name === 'cel' && name === 'bind' && bound?.kind === 'name' && value && body) {
    return { kind: 'loop', name, range: value, variables: [bound.name], args: [body] };
  }
  const count = macros.get(name)?.[args.length];
  if (count !== undefined) {
    const variables = args.slice(0, count).map((arg) => (arg.kind === 'name' ? arg.name : ''));
    if (variables.includes('') || variables[0] === variables[1]) {
      throw new CelCompileError(`${name}() must start with ${count === 1 ? 'a name' : 'two different names'}`);
    }
    return { kind: 'loop', name, range: target, variables, args: args.slice(count) };
  }
  if (target.kind === 'name' && overloadsOf(`${target.name}.${name}`).length > 0) {
    return { kind: 'call', name: `${target.name}.${name}`, args, isMethod: false };
  }
  return { kind: 'call', name, args: [target, ...args], isMethod: true };
}

function toTerm(expr: Expr | undefined): Term {
  const node = expr?.exprKind;
  switch (node?.case) {
    case 'constExpr': {
      const { case: kind = '', value } = node.value.constantKind;
      const type = kind.replace('Value', '');
      if (
        typeof value === 'bigint' &&
        value !== (type === 'int64' ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value))
      )
        throw new CelCompileError(`${value} does not fit in 64 bits`);
      return { kind: 'literal', type: literalTypes[type] ?? type, value, expr: expr as Expr };
    }
    case 'identExpr':
      return { kind: 'name', name: node.value.name.replace(`.${plainPrefix}`, '') };
    case 'selectExpr': {
      const [operand, field] = [toTerm(node.value.operand), node.value.field.slice(plainPrefix.length)];
      if (node.value.field.startsWith(optionalPrefix)) {
        if (node.value.testOnly) throw new CelCompileError('has() cannot end in an optional field');
        return { kind: 'try-select', operand, field };
      }
      if (operand.kind === 'name' && typePackages.test(operand.name) && /^(protobuf|[A-Z]\w+)$/.test(field)) {
        return { kind: 'name', name: `${operand.name}.${field}` };
      }
      return { kind: node.value.testOnly ? 'has' : 'select', operand, field };
    }
    case 'listExpr':
      return { kind: 'list', items: node.value.elements.map(element) };
    case 'structExpr':
      if (/^(Object|JSONPatch)$|\./.test(node.value.messageName)) throw new RangeError('objects cannot be built');
      if (node.value.messageName !== '') throw new CelCompileError(`there is no type '${node.value.messageName}'`);
      return {
        kind: 'map',
        items: node.value.entries.map(({ keyKind, value }) => {
          const key = element(keyKind.value as Expr);
          return { key: key.value, value: toTerm(value), optional: key.optional };
        }),
      };
    case 'callExpr': {
      const { function: name, target, args } = node.value;
      if (target && name.startsWith(optionalPrefix)) throw new CelCompileError('.? cannot stand before a call');
      if (target) return toMethod(toTerm(target), name.slice(plainPrefix.length), args.map(toTerm));
      if (name !== '_[_]') return { kind: 'call', name, args: args.map(toTerm), isMethod: false };
      const { value, optional } = element(args[1]);
      return { kind: 'call', name: optional ? '_[?_]' : name, args: [toTerm(args[0]), value], isMethod: false };
    }
    default:
      throw new RangeError('the expression has an unknown form');
  }
}

const parsed = new Map<string, Term | Error>();

function parse(source: string): Term | Error {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const library = require('@bufbuild/cel') as typeof Cel;
  try {
    return toTerm(library.parse(toStandardSyntax(source)).expr);
  } catch (error) {
    if (error instanceof CelCompileError || error instanceof RangeError) return error;
    const found = /found (.+?) but expect/s.exec((error as Error).message)?.[1];
    return new CelCompileError(`syntax error${found ? ` at ${found}` : ''}`);
  }
}

/** The expression, or a `CelCompileError`, or another error if it may be valid but is more than we can read. */
export function parseCel(source: string): Term | Error {
  return parsed.get(source) ?? remember(parsed, source, parse(source));
}

function childrenOf(term: Term): readonly Term[] {
  if ('operand' in term) return [term.operand];
  if (term.kind === 'list') return term.items.map((item) => item.value);
  if (term.kind === 'map') return term.items.flatMap((item) => [item.key, item.value]);
  if (term.kind === 'loop') return [term.range, ...term.args];
  return term.kind === 'call' ? term.args : [];
}

export function usesName(term: Term, name: string): boolean {
  return term.kind === 'name' ? term.name === name : childrenOf(term).some((child) => usesName(child, name));
}
