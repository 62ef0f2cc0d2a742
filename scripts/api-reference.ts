// Writes docs/api.md from the exports of the package's entry points and their comments.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { entryPoints, type Export, exportsOf, isOurs, programOf, resolved, root, typesNamedIn } from './public-api';

const program = programOf(Object.values(entryPoints));
const checker = program.getTypeChecker();

/** The types that the text so far has named. Those that are not exported are described at the end. */
const mentioned = new Set<ts.Symbol>();

function textOf(type: ts.TypeNode): string {
  for (const symbol of typesNamedIn(checker, type)) mentioned.add(symbol);
  return type.getText();
}

const oneLine = (text: string): string =>
  text
    .replace(/\/\*\*.*?\*\/|readonly /gs, '')
    .replace(/\s+/g, ' ')
    .replace(/^\| /, '')
    .trim();
const code = (text: string): string => `\`${oneLine(text).replaceAll('`', "'")}\``;
const summaryOf = (symbol: ts.Symbol): string =>
  oneLine(ts.displayPartsToString(symbol.getDocumentationComment(checker)));

function defaultOf(symbol: ts.Symbol): string {
  const text = oneLine(
    ts.displayPartsToString(symbol.getJsDocTags(checker).find((tag) => tag.name === 'default')?.text),
  );
  return text === '' || text.startsWith('- ') ? text.slice(2) : code(text);
}

function signatureOf(name: string, { parameters, type }: ts.SignatureDeclaration): string {
  const shown = parameters.map((each) => {
    const label = ts.isIdentifier(each.name) ? each.name.text.replace(/^givenProps$/, 'props') : 'options';
    return `${each.dotDotDotToken ? '...' : ''}${label}${(each.questionToken ?? each.initializer) ? '?' : ''}${each.type ? `: ${textOf(each.type)}` : ''}`;
  });
  return code(`${name}(${shown.join(', ')})${type ? `: ${textOf(type)}` : ''}`);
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
    const { type: written } = member as ts.PropertyDeclaration;
    const type = written ? textOf(written) : checker.typeToString(checker.getTypeOfSymbol(symbol));
    return [
      `- ${ts.isMethodDeclaration(member) ? signatureOf(label, member) : code(`${label}: ${type}`)} ${summaryOf(symbol)}`.trim(),
    ];
  });
}

/** Fields that come from another exported type are only named, so that each is described once. */
function describeFields(owner: ts.Symbol): string[] {
  const inherited = new Map<string, string[]>();
  const rows = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(owner)).flatMap((field) => {
    const [declaration] = field.declarations ?? [];
    if (declaration && ts.isMethodSignature(declaration)) {
      return [`| ${signatureOf(field.name, declaration).replaceAll('|', '\\|')} | | | ${summaryOf(field)} |`];
    }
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
    const cells = [
      code(name),
      code(declaration.type ? textOf(declaration.type) : ''),
      defaultOf(field),
      summaryOf(field),
    ];
    return [`| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`];
  });
  return [
    ...(rows.length > 0 ? ['| Field | Type | Default | Meaning |', '| --- | --- | --- | --- |', ...rows, ''] : []),
    ...[...inherited].map(([from, names]) => `From ${from}: ${names.join(', ')}.`),
  ];
}

/** A union whose members have comments of their own becomes a list. */
function describeAlias(type: ts.TypeNode): string[] {
  const target =
    ts.isTypeReferenceNode(type) && type.typeArguments && typesNamedIn(checker, type)[0]?.declarations?.[0];
  const generic = target && ts.isTypeAliasDeclaration(target) && ts.isUnionTypeNode(target.type) ? target : undefined;
  if (!generic) return [code(textOf(type))];
  const { typeArguments = [] } = type as ts.TypeReferenceNode;
  const filled = (text: string): string =>
    [...(generic.typeParameters ?? [])]
      .reduce(
        (result, { name }, index) =>
          result.replace(new RegExp(`\\b${name.text}\\b`, 'g'), `(${typeArguments[index]?.getText()})`),
        text,
      )
      .replace(/\((\w+)\)/g, '$1');
  const comments = [...generic.type.getFullText().matchAll(/\/\*\*(.*?)\*\//gs)].map(([, text = '']) => oneLine(text));
  return (generic.type as ts.UnionTypeNode).types.map((each, index) =>
    `- ${code(filled(textOf(each)))} ${comments[index] ?? ''}`.trim(),
  );
}

function describeNamespace(name: string, module: ts.Symbol): string[] {
  if (name === 'k8s') return ["Kubernetes' own types, such as `k8s.Container`, as they look in YAML."];
  return checker.getExportsOfModule(module).map((member) => {
    const [declaration] = resolved(checker, member).declarations ?? [];
    const label = `${name}.${member.name}`;
    if (declaration && ts.isTypeAliasDeclaration(declaration))
      return `- ${code(`type ${label} = ${textOf(declaration.type)}`)} ${summaryOf(member)}`.trim();
    const shown =
      declaration && ts.isFunctionDeclaration(declaration)
        ? signatureOf(label, declaration)
        : code(`${label}: ${checker.typeToString(checker.getTypeOfSymbol(member))}`);
    return `- ${shown} ${summaryOf(member)}`.trim();
  });
}

/** A base class that is not exported has no section, so its members are listed with those of the class. */
function describeWithBase(name: string, declaration: ts.ClassDeclaration): string[] {
  const base = declaration.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
  const symbol = base && checker.getTypeAtLocation(base).symbol;
  const hidden = symbol && !exported.has(symbol) && symbol.declarations?.filter(isOurs).find(ts.isClassDeclaration);
  const above = hidden ? describeWithBase(name, hidden) : base ? [`Extends ${code(base.getText())}.`, ''] : [];
  return [...above, ...describeClass(name, declaration)];
}

function describe(name: string, symbol: ts.Symbol): string[] {
  const [declaration] = symbol.declarations ?? [];
  if (!declaration || ts.isSourceFile(declaration)) return describeNamespace(name, symbol);
  if (ts.isClassDeclaration(declaration)) return describeWithBase(name, declaration);
  if (ts.isFunctionDeclaration(declaration)) return [signatureOf(name, declaration)];
  if (ts.isTypeAliasDeclaration(declaration)) return describeAlias(declaration.type);
  return describeFields(symbol);
}

function sectionOf([name, symbol]: Export): string[] {
  const isOtherName = symbol.name !== name && !(symbol.flags & ts.SymbolFlags.ValueModule);
  if (isOtherName) return [`### ${name}`, `Another name for [${symbol.name}](#${symbol.name.toLowerCase()}).`];
  return [`### ${name}`, summaryOf(symbol), describe(name, symbol).join('\n').trim()];
}

const order = ([name, symbol]: Export): string =>
  `${symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Function) ? 0 : 1}${name.toLowerCase()}`;
const entries = Object.entries(entryPoints).map(([entry, file]) => [entry, exportsOf(program, file)] as const);
const exported = new Set(entries.flatMap(([, named]) => named.map(([, symbol]) => symbol)));
const sections = entries.flatMap(([entry, named]) => [
  `## ${entry}`,
  ...named.sort((left, right) => (order(left) < order(right) ? -1 : 1)).flatMap(sectionOf),
]);
sections.push(
  '## Other types',
  'These are parts of the types above. Their values are written in place, so they are not exported.',
);
// Describing one may name more, and the loop reaches those too.
for (const symbol of mentioned) {
  const isInNamespace = symbol.declarations?.some((each) => each.getSourceFile().fileName.endsWith('props/checks.ts'));
  if (!exported.has(symbol) && !isInNamespace) sections.push(...sectionOf([symbol.name, symbol]));
}

const intro = [
  '# API reference',
  'Generated from the source by `npm run docs:api`. Classes and functions come first, then types.',
];
writeFileSync(join(root, 'docs/api.md'), `${[...intro, ...sections].filter(Boolean).join('\n\n')}\n`);
