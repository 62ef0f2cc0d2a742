import type { Call, Expr, Loop, Term } from './syntax';

// Macros and optional syntax become the evaluator's own loops, and calls of the `@` functions in core-functions.ts.

function node(kind: string, value: object): Expr {
  return { $typeName: 'cel.expr.Expr', id: 0n, exprKind: { case: kind, value } } as Expr;
}

function call(name: string, ...args: Expr[]): Expr {
  return node('callExpr', { function: name, args });
}

function method(target: Expr, name: string, ...args: Expr[]): Expr {
  return node('callExpr', { function: name, target, args });
}

function variable(name: string): Expr {
  return node('identExpr', { name });
}

function constant(value: string | boolean | bigint): Expr {
  const kind = typeof value === 'string' ? 'stringValue' : typeof value === 'boolean' ? 'boolValue' : 'int64Value';
  return node('constExpr', { constantKind: { case: kind, value } });
}

function list(elements: Expr[]): Expr {
  return node('listExpr', { elements, optionalIndices: [] });
}

/** `body` with a name for `value`: a loop over nothing. */
function bind(name: string, value: Expr, body: Expr): Expr {
  const idle = { iterVar: '@unused', iterRange: list([]), loopCondition: constant(false), loopStep: constant(false) };
  return node('comprehensionExpr', { ...idle, accuVar: name, accuInit: value, result: body });
}

/** Evaluates only one of the two branches. */
function ifPresent(subject: Expr, present: (value: Expr) => Expr, absent: Expr): Expr {
  const held = variable('@optional');
  return bind('@optional', subject, call('_?_:_', method(held, 'hasValue'), present(method(held, 'value')), absent));
}

function lowerLoop({ name, range, variables, args }: Loop): Expr {
  const [first, second] = variables as [string, string?];
  const parts = args.map(lower);
  const [test, last] = [parts[0], parts.at(-1)] as [Expr, Expr];
  if (name.startsWith('opt')) {
    const present = (value: Expr): Expr => bind(first, value, name === 'optMap' ? call('optional.of', last) : last);
    return ifPresent(lower(range), present, call('optional.none'));
  }
  const sofar = variable('@result');
  const fold = (start: Expr, step: Expr, goesOn = constant(true), result = sofar): Expr => {
    const side = (index: bigint): Expr => call('@index', variable('@pair'), constant(index));
    return node('comprehensionExpr', {
      iterVar: second === undefined ? first : '@pair',
      iterRange: second === undefined ? lower(range) : call('@pairs', lower(range)),
      accuVar: '@result',
      accuInit: start,
      loopCondition: call('@step', call('@not_strictly_false', goesOn)),
      loopStep: second === undefined ? step : bind(first, side(0n), bind(second, side(1n), step)),
      result,
    });
  };
  if (name === 'all') return fold(constant(true), call('_&&_', sofar, test), sofar);
  if (name === 'exists') return fold(constant(false), call('_||_', sofar, test), call('!_', sofar));
  const collect = (item: Expr, isFiltered: boolean): Expr => {
    const added = call('@append', sofar, item);
    return fold(call('@collector'), isFiltered ? call('_?_:_', test, added, sofar) : added);
  };
  if (name.startsWith('exists')) return call('_==_', call('size', collect(constant(true), true)), constant(1n));
  if (name === 'filter') return collect(variable(first), true);
  if (name === 'sortBy') return call('@sortPairs', collect(list([last, variable(first)]), false));
  const isFiltered = parts.length === 2;
  if (name === 'transformMap')
    return call('@map', collect(list([variable(first), call('optional.of', last)]), isFiltered));
  return name === 'transformMapEntry' ? call('@merge', collect(last, isFiltered)) : collect(last, isFiltered);
}

function lowerCall({ name, args, isMethod }: Call): Expr {
  const lowered = args.map(lower);
  const [first, second] = lowered;
  if (isMethod && first && second && (name === 'or' || name === 'orValue')) {
    return ifPresent(first, (value) => (name === 'or' ? call('optional.of', value) : value), second);
  }
  if (name === '_[_]' || name === '_[?_]') return call(name === '_[_]' ? '@index' : '@tryIndex', ...lowered);
  return isMethod && first ? method(first, name, ...lowered.slice(1)) : call(name, ...lowered);
}

export function lower(term: Term): Expr {
  const wrapped = (item: { value: Term; optional: boolean }): Expr =>
    item.optional ? lower(item.value) : call('optional.of', lower(item.value));
  switch (term.kind) {
    case 'literal':
      return term.expr;
    case 'name':
      return variable(term.name);
    case 'select':
      return call('@index', lower(term.operand), constant(term.field));
    case 'try-select':
      return call('@tryIndex', lower(term.operand), constant(term.field));
    case 'has':
      return call('@has', lower(term.operand), constant(term.field));
    case 'list':
      if (term.items.some((item) => item.optional)) return call('optional.unwrap', list(term.items.map(wrapped)));
      return list(term.items.map((item) => lower(item.value)));
    case 'map':
      return call('@map', list(term.items.map((item) => list([lower(item.key), wrapped(item)]))));
    case 'loop':
      return lowerLoop(term);
    case 'call':
      return lowerCall(term);
  }
}
