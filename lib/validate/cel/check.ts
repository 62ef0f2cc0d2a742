import { nearest } from '../../kubernetes/suggest';
import { compilePattern } from '../regex';
import { tryFindConversionFault } from './conversion-functions';
import { estimateCall, loopOverhead, times, type Typed } from './cost';
import { tryFindFormatFault } from './format';
import { functionNames, overloadsOf } from './signatures';
import { type Call, CelCompileError, type Loop, type Term } from './syntax';
import { type CelType, celType, formatType } from './types';

type Scope = ReadonlyMap<string, Typed>;
type Bindings = Map<string, CelType>;

const [anyType, dynType, boolType] = [celType('any'), celType('dyn'), celType('bool')];
const typeNames = /^(int|uint|double|bool|string|bytes|list|map|type|null_type|optional_type)$|\./;
const neverNull = new Set(['int', 'uint', 'double', 'bool', 'string', 'bytes', 'list', 'map', 'type']);
const firstMinorWithReservedFields = 31;
const firstMinorWithTwoVariables = 33;
const firstMinorWithSortBy = 35;

function isDynamic({ name }: CelType): boolean {
  return name === 'dyn' || name === 'any' || name === 'protobuf.any';
}

/** Whether a value fits where a type is wanted. Binds the type parameters `A` and `B` on the way. */
function fits(wanted: CelType, given: CelType, bindings: Bindings = new Map()): boolean {
  if (wanted.name === 'A' || wanted.name === 'B') {
    const bound = bindings.get(wanted.name);
    if (!bound || (isDynamic(given) && bound.name !== 'any')) bindings.set(wanted.name, given);
    return !bound || fits(bound, given);
  }
  if (isDynamic(wanted) || isDynamic(given)) return true;
  if (wanted.name === 'null' || given.name === 'null') return !neverNull.has(wanted.name) && !neverNull.has(given.name);
  if (wanted.name !== given.name || wanted.fields !== given.fields) return false;
  return wanted.parameters.every((parameter, index) => fits(parameter, given.parameters[index] ?? anyType, bindings));
}

function substitute(type: CelType, bindings: Bindings): CelType {
  if (type.name === 'A' || type.name === 'B') return bindings.get(type.name) ?? anyType;
  return celType(type.name, ...type.parameters.map((parameter) => substitute(parameter, bindings)));
}

function computed(type: CelType, cost: number, size = 0): Typed {
  return { type, cost, size, fromSchema: false };
}

/** A field or an item of `whole`. */
function partOf(whole: Typed, type: CelType, cost: number): Typed {
  return { type, cost, size: whole.fromSchema ? (type.maxSize ?? 0) : 0, fromSchema: whole.fromSchema };
}

function unwrap(type: CelType): CelType {
  return type.name === 'optional' ? (type.parameters[0] ?? anyType) : type;
}

function totalCost(parts: readonly Typed[]): number {
  return parts.reduce((sum, part) => sum + part.cost, 0);
}

function refuse(message: string, name = '', known: Iterable<string> = []): never {
  const close = nearest(name, known);
  throw new CelCompileError(message, close && `did you mean '${close}'?`);
}

/** The server reads constant patterns, and converts constant text, as it compiles a rule. */
function checkConstantArgument({ name, args }: Call): void {
  const argument = args[['matches', 'find', 'findAll'].includes(name) ? 1 : 0];
  if (argument?.kind !== 'literal' || typeof argument.value !== 'string') return;
  const { value } = argument;
  const pattern = argument === args[1] && compilePattern(value);
  if (typeof pattern === 'string') refuse(`the pattern of ${name}() is invalid: ${pattern}`);
  const fault = tryFindConversionFault(name, value);
  if (fault) refuse(fault);
}

/** Finds what the server's type checker refuses, and gives the benefit of the doubt where it cannot tell. */
class Checker {
  constructor(private readonly minor: number) {}

  check(term: Term, scope: Scope): Typed {
    switch (term.kind) {
      case 'literal':
        return computed(celType(term.type), 0, typeof term.value === 'string' ? [...term.value].length : 1);
      case 'name': {
        const variable = scope.get(term.name);
        if (variable) return variable;
        if (typeNames.test(term.name)) return computed(celType('type'), 1);
        if (!scope.has('self')) return refuse(`there is no variable '${term.name}' here`, term.name, scope.keys());
        return refuse(`there is no variable '${term.name}'; a field is reached as self.${term.name}`);
      }
      case 'list':
      case 'map':
        return this.checkCollection(term, scope);
      case 'call':
        return this.checkCall(term, scope);
      case 'loop':
        return this.checkLoop(term, scope);
      default: {
        // A variable's name may have a dot in it.
        const { kind, operand, field } = term;
        const variable =
          kind === 'select' && operand.kind === 'name' ? scope.get(`${operand.name}.${field}`) : undefined;
        return variable ?? this.checkSelect(kind, this.check(operand, scope), field, scope);
      }
    }
  }

  private checkSelect(kind: string, operand: Typed, field: string, scope: Scope): Typed {
    const owner = operand.type.name === 'protobuf.any' ? dynType : unwrap(operand.type);
    let type = isDynamic(owner) ? owner : owner.name === 'map' ? owner.parameters[1] : owner.fields?.().get(field);
    if (!type && !owner.fields) refuse(`'${field}' is read from a ${formatType(owner)}, which has no fields`);
    const missing = `there is no field '${field}' that an expression can see`;
    if (!type && scope.has(field)) throw new CelCompileError(missing, `write ${field} by itself`);
    type ??= refuse(missing, field, owner.fields?.().keys());
    if (this.minor < firstMinorWithReservedFields && owner.fields?.().has(`__${field}__`)) {
      refuse(`before Kubernetes 1.${firstMinorWithReservedFields}, '${field}' must be written __${field}__`);
    }
    if (kind === 'has') return computed(boolType, operand.cost);
    if (kind === 'try-select' || operand.type.name === 'optional')
      return computed(celType('optional', type), operand.cost);
    if (owner.fields) return partOf(operand, type, operand.cost + 1);
    return computed(type, operand.cost + (owner.name === 'map' ? 1 : 0));
  }

  private checkCollection(term: Extract<Term, { kind: 'list' | 'map' }>, scope: Scope, mayMix = false): Typed {
    let cost = term.kind === 'list' ? 10 : 30;
    const commonType = (terms: readonly { value: Term; optional?: boolean }[]): CelType => {
      const types = terms.map(({ value, optional }) => {
        const item = mayMix && 'items' in value ? this.checkCollection(value, scope, true) : this.check(value, scope);
        cost += item.cost;
        if (optional && !fits(celType('optional', anyType), item.type)) refuse('only an optional can follow ?');
        return optional ? unwrap(item.type) : item.type;
      });
      const [first = anyType] = types;
      const odd = types.find((type) => !fits(first, type));
      if (odd && !mayMix) refuse(`a ${term.kind} mixes ${formatType(first)} and ${formatType(odd)}`);
      return odd || types.some(isDynamic) ? anyType : first;
    };
    const keys = term.kind === 'map' ? [commonType(term.items.map(({ key }) => ({ value: key })))] : [];
    const type = celType(term.kind, ...keys, commonType(term.items));
    return computed(type, cost, term.items.length);
  }

  private checkCall(call: Call, scope: Scope): Typed {
    const { name } = call;
    const args = call.args.map((arg) =>
      name === 'format' && arg.kind === 'list' ? this.checkCollection(arg, scope, true) : this.check(arg, scope),
    );
    const [first, second, third] = args;
    const isIndex = name === '_[_]' || name === '_[?_]';
    const isChained = isIndex && first?.type.name === 'optional';
    const types = args.map(({ type }, index) => (isChained && index === 0 ? unwrap(type) : type));
    const type = this.resolve(isChained ? { ...call, name: '_[?_]' } : call, types);
    checkConstantArgument(call);
    if (name === 'format') this.checkFormat(call, scope);
    if (name === '_?_:_' && first && second && third) {
      return computed(type, first.cost + Math.max(second.cost, third.cost), Math.max(second.size, third.size));
    }
    if (name === '_[_]' && first && !isChained && !isDynamic(first.type))
      return partOf(first, type, totalCost(args) + 1);
    const [cost, size] = estimateCall(call, args);
    return computed(type, totalCost(args) + cost, size);
  }

  private checkFormat({ args: [format, list] }: Call, scope: Scope): void {
    if (format?.kind !== 'literal' || list?.kind !== 'list' || list.items.some((item) => item.optional)) return;
    const typeOf = (value: Term): CelType => ('items' in value ? celType(value.kind) : this.check(value, scope).type);
    const fault = tryFindFormatFault(
      String(format.value),
      list.items.map(({ value }) => typeOf(value)),
    );
    if (fault) refuse(fault);
  }

  private resolve({ name, isMethod }: Call, types: readonly CelType[]): CelType {
    if (name === 'has') refuse('has() takes one field, as in has(self.size)');
    if (overloadsOf(name).length === 0) refuse(`there is no function '${name}'`, name, functionNames());
    const matches = overloadsOf(name).flatMap((overload) => {
      const bindings: Bindings = new Map();
      const { parameters, result, since } = overload;
      const isMatch =
        overload.isMethod === isMethod &&
        parameters.length === types.length &&
        parameters.every((parameter, index) => fits(parameter, types[index] ?? anyType, bindings));
      return isMatch ? [{ result: substitute(result, bindings), since }] : [];
    });
    const [match, ...others] = matches.filter(({ since }) => since <= this.minor);
    if (match && others.every(({ result }) => formatType(result) === formatType(match.result))) return match.result;
    if (match) return types.some((type) => formatType(type).includes('any')) ? anyType : dynType;
    if (matches[0]) refuse(`${name}() needs Kubernetes 1.${matches[0].since} or later`);
    return refuse(`'${name.replace(/[_@]/g, '')}' cannot be applied to (${types.map(formatType).join(', ')})`);
  }

  private checkLoop({ name, range, variables, args }: Loop, scope: Scope): Typed {
    const over = this.check(range, scope);
    if (name === 'bind') {
      if (!scope.has('cel')) refuse('cel.bind() can be used only in the selectors of devices');
      return this.check(args[0] as Term, new Map([...scope, [variables[0] as string, over]]));
    }
    if (name === 'sortBy' && this.minor < firstMinorWithSortBy)
      refuse(`sortBy() needs Kubernetes 1.${firstMinorWithSortBy} or later`);
    const isOptional = name.startsWith('opt');
    if (!isDynamic(over.type) && !(isOptional ? ['optional'] : ['list', 'map']).includes(over.type.name)) {
      refuse(`${name}() cannot be applied to a ${formatType(over.type)}`);
    }
    if (variables.length === 2 && this.minor < firstMinorWithTwoVariables) {
      refuse(`${name}() with two variables needs Kubernetes 1.${firstMinorWithTwoVariables} or later`);
    }
    const [key = over.type.name === 'dyn' ? dynType : anyType, value] = over.type.parameters;
    const bound =
      variables.length === 1 ? [key] : value ? [key, value] : [isDynamic(over.type) ? key : celType('int'), key];
    const inner = new Map(scope);
    variables.forEach((variable, index) => {
      const type = bound[index] ?? anyType;
      inner.set(variable, variables.length === 1 && !isOptional ? partOf(over, type, 1) : computed(type, 1));
    });
    const parts = args.map((arg) => this.check(arg, inner));
    const last = parts.at(-1)?.type ?? anyType;
    if (isOptional) return computed(name === 'optMap' ? celType('optional', last) : last, over.cost + totalCost(parts));

    const isTest = name === 'all' || name.startsWith('exists');
    const test = isTest || name === 'filter' || parts.length === 2 ? parts[0]?.type : undefined;
    if (test && !fits(boolType, test)) refuse(`the test in ${name}() gives a ${formatType(test)}, not a bool`);
    const [once, perItem] = loopOverhead(name);
    const cost = over.cost + once + times(over.size, perItem + totalCost(parts));
    if (isTest) return computed(boolType, cost);
    if (name === 'transformMapEntry') return computed(last.name === 'map' ? last : anyType, cost);
    if (name === 'transformMap') return computed(celType('map', bound[0] ?? anyType, last), cost);
    return computed(celType('list', name === 'filter' || name === 'sortBy' ? key : last), cost, over.size);
  }
}

/** Checks an expression that must give one of `results`, if there are any. Throws a `CelCompileError` as the server would. */
export function checkCel(
  term: Term,
  variables: Readonly<Record<string, CelType>>,
  results: readonly string[],
  minor: number,
): Typed {
  const scope = new Map(
    Object.entries(variables).map(([name, type]) => {
      return [name, { type, cost: 1, size: type.maxSize ?? 0, fromSchema: type.maxSize !== undefined }];
    }),
  );
  const typed = new Checker(minor).check(term, scope);
  const { type } = typed;
  if (results.length === 0 || [...results, 'any', 'protobuf.any'].includes(type.name)) return typed;
  if (type.name !== 'dyn') return refuse(`it gives a ${formatType(type)}, not a ${results.join(' or ')}`);
  throw new CelCompileError(`it is not known to give a ${results[0]}`, `wrap it in ${results[0]}()`);
}
