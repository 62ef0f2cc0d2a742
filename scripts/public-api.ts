// The package's entry points, as the TypeScript compiler sees them.
import { join } from 'node:path';
import ts from 'typescript';

export const root = join(__dirname, '..');
export const entryPoints = { opsynth: 'lib/index.ts', 'opsynth/pulumi': 'lib/pulumi.ts' };

export type Export = readonly [name: string, symbol: ts.Symbol];

export function programOf(files: readonly string[]): ts.Program {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile) as { config: unknown };
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  return ts.createProgram(
    files.map((file) => join(root, file)),
    options,
  );
}

export function resolved(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

export function exportsOf(program: ts.Program, file: string): Export[] {
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(join(root, file)) as ts.Node) as ts.Symbol;
  return checker.getExportsOfModule(module).map((each) => [each.name, resolved(checker, each)]);
}

export const isOurs = (node: ts.Node): boolean => node.getSourceFile().fileName.startsWith(join(root, 'lib'));

/** Our named types that a piece of source mentions. */
export function typesNamedIn(checker: ts.TypeChecker, node: ts.Node): ts.Symbol[] {
  const named = ts.isTypeReferenceNode(node) ? checker.getSymbolAtLocation(node.typeName) : undefined;
  const symbol = named && resolved(checker, named);
  const isOurType = symbol && !(symbol.flags & ts.SymbolFlags.TypeParameter) && symbol.declarations?.some(isOurs);
  return [...(isOurType ? [symbol] : []), ...node.getChildren().flatMap((child) => typesNamedIn(checker, child))];
}
