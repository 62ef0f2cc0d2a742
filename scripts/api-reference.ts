// Writes docs/api.md from the exports of the package's entry points and their comments.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const root = join(__dirname, '..');
const entryPoints = { opsynth: 'lib/index.ts', 'opsynth/pulumi': 'lib/pulumi.ts' };

const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile) as { config: unknown };
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const program = ts.createProgram(
  Object.values(entryPoints).map((file) => join(root, file)),
  options,
);
const checker = program.getTypeChecker();

const oneLine = (text: string): string =>
  text
    .replace(/\/\*\*.*?\*\/|readonly /gs, '')
    .replace(/\s+/g, ' ')
    .replace(/^\| /, '')
    .trim();
const code = (text: string): string => `\`${oneLine(text).replaceAll('`', "'")}\``;
const summaryOf = (symbol: ts.Symbol): string =>
  oneLine(ts.displayPartsToString(symbol.getDocumentationComment(checker)));
const isOurs = (node: ts.Node): boolean => node.getSourceFile().fileName.startsWith(join(root, 'lib'));

function defaultOf(symbol: ts.Symbol): string {
  const text = oneLine(
    ts.displayPartsToString(symbol.getJsDocTags(checker).find((tag) => tag.name === 'default')?.text),
  );
  return text === '' || text.startsWith('- ') ? text.slice(2) : code(text);
}

function signatureOf(name: string, { parameters, type }: ts.SignatureDeclaration): string {
  const shown = parameters.map((each) => {
    const label = ts.isIdentifier(each.name) ? each.name.text.replace(/^givenProps$/, 'props') : 'options';
    return `${each.dotDotDotToken ? '...' : ''}${label}${(each.questionToken ?? each.initializer) ? '?' : ''}${each.type ? `: ${each.type.getText()}` : ''}`;
  });
  return code(`${name}(${shown.join(', ')})${type ? `: ${type.getText()}` : ''}`);
}

function isPublic(member: ts.ClassElement): boolean {
  const isHidden = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  const isInternal = ts.getJSDocTags(member).some((tag) => tag.tagName.text === 'internal');
  return !isHidden && !isInternal && (member.name === undefined || ts.isIdentifier(member.name));
}

function describeClass(name: string, declaration: ts.ClassDeclaration): string[] {
  return declaration.members.filter(isPublic).flatMap((member) => {
    if (ts.isConstructorDeclaration(member)) return [`- ${signatureOf(`new ${name}`, member)}`];
    const symbol = member.name && checker.getSymbolAtLocation(member.name);
    if (!symbol) return [];
    const label =
      ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static ? `${name}.${symbol.name}` : symbol.name;
    const type =
      (member as ts.PropertyDeclaration).type?.getText() ?? checker.typeToString(checker.getTypeOfSymbol(symbol));
    return [
      `- ${ts.isMethodDeclaration(member) ? signatureOf(label, member) : code(`${label}: ${type}`)} ${summaryOf(symbol)}`.trim(),
    ];
  });
}

/** Fields that come from another exported type are only named, so that each is described once. */
function describeFields(owner: ts.Symbol, exported: ReadonlySet<ts.Symbol>): string[] {
  const inherited = new Map<string, string[]>();
  const rows = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(owner)).flatMap((field) => {
    const [declaration] = field.declarations ?? [];
    if (!declaration || !ts.isPropertySignature(declaration)) return [];
    const home = ts.isInterfaceDeclaration(declaration.parent)
      ? checker.getSymbolAtLocation(declaration.parent.name)
      : undefined;
    if (home && home !== owner && (exported.has(home) || !isOurs(declaration))) {
      const from = isOurs(declaration) ? `[${home.name}](#${home.name.toLowerCase()})` : `the library's ${home.name}`;
      inherited.set(from, [...(inherited.get(from) ?? []), code(field.name)]);
      return [];
    }
    const name = field.name + (field.flags & ts.SymbolFlags.Optional ? '?' : '');
    const cells = [code(name), code(declaration.type?.getText() ?? ''), defaultOf(field), summaryOf(field)];
    return [`| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`];
  });
  return [
    ...(rows.length > 0 ? ['| Field | Type | Default | Meaning |', '| --- | --- | --- | --- |', ...rows, ''] : []),
    ...[...inherited].map(([from, names]) => `From ${from}: ${names.join(', ')}.`),
  ];
}

function describe(name: string, symbol: ts.Symbol, exported: ReadonlySet<ts.Symbol>): string[] {
  const [declaration] = symbol.declarations ?? [];
  if (!declaration || ts.isSourceFile(declaration))
    return ["Kubernetes' own types, such as `k8s.Container`, as they look in YAML."];
  if (ts.isClassDeclaration(declaration)) {
    const base = declaration.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    return [...(base ? [`Extends ${code(base.getText())}.`, ''] : []), ...describeClass(name, declaration)];
  }
  if (ts.isFunctionDeclaration(declaration)) return [signatureOf(name, declaration)];
  if (ts.isTypeAliasDeclaration(declaration)) return [code(declaration.type.getText())];
  return describeFields(symbol, exported);
}

const sections = Object.entries(entryPoints).flatMap(([entry, file]) => {
  const module = checker.getSymbolAtLocation(program.getSourceFile(join(root, file)) as ts.Node) as ts.Symbol;
  const named = checker
    .getExportsOfModule(module)
    .map((each) => [each.name, each.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each] as const);
  const exported = new Set(named.map(([, symbol]) => symbol));
  const order = ([name, symbol]: (typeof named)[number]): string =>
    `${symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Function) ? 0 : 1}${name.toLowerCase()}`;
  named.sort((left, right) => (order(left) < order(right) ? -1 : 1));
  return [
    `## ${entry}`,
    ...named.flatMap(([name, symbol]) => [
      `### ${name}`,
      summaryOf(symbol),
      describe(name, symbol, exported).join('\n').trim(),
    ]),
  ];
});

const intro = [
  '# API reference',
  'Generated from the source by `npm run docs:api`. Classes and functions come first, then types.',
];
writeFileSync(join(root, 'docs/api.md'), `${[...intro, ...sections].filter(Boolean).join('\n\n')}\n`);
