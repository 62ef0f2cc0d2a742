import ts from 'typescript';
import { isOurs, resolved, typesNamedIn } from '../public-api';
import { commentIn, commentOf } from './comment';
import { anchorOf, blocks, code, item, link } from './markdown';

/** Source on one line, without comments. */
const compact = (source: string): string =>
  source
    .replace(/\/\*.*?\*\/|(?<=\s)\/\/[^\n]*|\breadonly /gs, '')
    .replace(/\s+/g, ' ')
    .replace(/; \}/g, ' }')
    .replace(/^ ?\| /, '')
    .trim();

const memberAnchor = (owner: string, name: string): string => anchorOf(`${owner}-${name}`);
const target = (owner: string, name: string): string => `<a id="${memberAnchor(owner, name)}"></a>`;

function isPublic(member: ts.ClassElement): boolean {
  const isHidden = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  const isInternal = ts.getJSDocTags(member).some((tag) => tag.tagName.text === 'internal');
  return !isHidden && !isInternal && (member.name === undefined || ts.isIdentifier(member.name));
}

function signatureOf(name: string, { parameters, type }: ts.SignatureDeclaration): string {
  const shown = parameters.map((each) => {
    const label = ts.isIdentifier(each.name) ? each.name.text.replace(/^givenProps$/, 'props') : 'options';
    const mark = (each.questionToken ?? each.initializer) ? '?' : '';
    return `${each.dotDotDotToken ? '...' : ''}${label}${mark}${each.type ? `: ${each.type.getText()}` : ''}`;
  });
  return code(compact(`${name}(${shown.join(', ')})${type ? `: ${type.getText()}` : ''}`));
}

/** Turns the package's classes, functions and types into Markdown. */
export class Describer {
  /** The types that the text so far has linked to, each of which needs a section. */
  readonly mentioned = new Set<ts.Symbol>();

  constructor(
    private readonly checker: ts.TypeChecker,
    /** Each export, with the label of a link to it. */
    private readonly exported: ReadonlyMap<ts.Symbol, string>,
  ) {}

  describe(name: string, symbol: ts.Symbol): string {
    const [declaration] = symbol.declarations ?? [];
    const { text } = commentOf(this.checker, symbol);
    if (!declaration || ts.isSourceFile(declaration)) return blocks(text, this.namespace(name, symbol));
    if (ts.isClassDeclaration(declaration)) return blocks(text, this.class(name, declaration));
    if (ts.isFunctionDeclaration(declaration)) return blocks(this.signature(name, declaration), text);
    if (ts.isTypeAliasDeclaration(declaration)) return blocks(text, this.alias(declaration.type));
    return blocks(text, this.fields(name, symbol));
  }

  private linkTo(symbol: ts.Symbol): string {
    this.mentioned.add(symbol);
    const label = this.exported.get(symbol) ?? symbol.name;
    return link(code(label), label.replace('.', '-'));
  }

  /** Code cannot hold links, so those to its types follow it. */
  private withLinks(shown: string, ...nodes: readonly (ts.Node | undefined)[]): string {
    const named = new Set(nodes.flatMap((node) => (node ? typesNamedIn(this.checker, node) : [])));
    const links = [...named].map((symbol) => this.linkTo(symbol));
    if (links.length === 1 && links[0]?.startsWith(`[${shown}]`)) return links[0];
    return links.length === 0 ? shown : `${shown} (see ${links.join(', ')})`;
  }

  private type(node: ts.TypeNode): string {
    return this.withLinks(code(compact(node.getText())), node);
  }

  private signature(name: string, node: ts.SignatureDeclaration): string {
    return this.withLinks(signatureOf(name, node), ...node.parameters.map(({ type }) => type), node.type);
  }

  /** The comments on the fields of a type that is written in place. */
  private innerFields(node: ts.Node, prefix = ''): string[] {
    const symbol = ts.isPropertySignature(node) ? this.checker.getSymbolAtLocation(node.name) : undefined;
    const path = symbol ? `${prefix}${symbol.name}.` : prefix;
    const below = node.getChildren().flatMap((child) => (ts.isJSDoc(child) ? [] : this.innerFields(child, path)));
    if (!symbol) return below;
    const { text, defaultText } = commentOf(this.checker, symbol);
    const said = [text, defaultText].filter(Boolean).join(text.includes('\n\n') ? '\n\n' : ' ');
    return said ? [item(`${code(prefix + symbol.name)}: ${said}`), ...below] : below;
  }

  private member(owner: string, symbol: ts.Symbol, label: string = symbol.name): string {
    const [declaration] = symbol.declarations ?? [];
    const { text: whole, defaultText } = commentOf(this.checker, symbol);
    // A method with no comment has that of the one it overrides, whose details need not hold for it.
    const isBorrowed = declaration && ts.isMethodDeclaration(declaration) && commentBefore(declaration) === '';
    const text = isBorrowed ? whole.replace(/\n\n.*/s, '') : whole;
    const start = target(owner, symbol.name);
    if (declaration && ts.isFunctionLike(declaration) && !ts.isAccessor(declaration))
      return item(start + this.signature(label, declaration), text);
    const written = (declaration as ts.PropertySignature | undefined)?.type;
    const type = written ? this.type(written) : code(this.checker.typeToString(this.checker.getTypeOfSymbol(symbol)));
    const name = code(label + (symbol.flags & ts.SymbolFlags.Optional ? '?' : ''));
    const head = `${start}**${name}**: ${type}${defaultText && `. ${defaultText}`}`;
    return item(head, text, written ? this.innerFields(written).join('\n') : '');
  }

  /** A base class that is not exported has no section, so its members are listed with those of the class. */
  private class(name: string, declaration: ts.ClassDeclaration): string {
    const chain = [declaration];
    let extension = '';
    for (const { heritageClauses } of chain) {
      const base = heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
      if (!base) break;
      const { symbol } = this.checker.getTypeAtLocation(base);
      const ours = symbol.declarations?.filter(isOurs).find(ts.isClassDeclaration);
      if (ours && !this.exported.has(symbol)) chain.push(ours);
      else extension = `It extends ${ours ? this.linkTo(symbol) : code(symbol.name)}.`;
    }
    const members = chain.flatMap((each) => each.members.filter(isPublic));
    const constructor = members.find(ts.isConstructorDeclaration);
    const seen = new Set<string>();
    const others = members.flatMap((member) => {
      const symbol = member.name && this.checker.getSymbolAtLocation(member.name);
      if (!symbol || seen.size === seen.add(symbol.name).size) return [];
      const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
      return this.member(name, symbol, isStatic ? `${name}.${symbol.name}` : symbol.name);
    });
    const making = constructor && item(this.signature(`new ${name}`, constructor), commentBefore(constructor));
    return blocks(extension, making ?? '', ...others);
  }

  /** Fields that come from another exported type are only linked, so that each is described once. */
  private fields(name: string, owner: ts.Symbol): string {
    const inherited = new Map<string, string[]>();
    const own = this.checker.getPropertiesOfType(this.checker.getDeclaredTypeOfSymbol(owner)).flatMap((field) => {
      const [declaration] = field.declarations ?? [];
      if (!declaration || !(ts.isPropertySignature(declaration) || ts.isMethodSignature(declaration))) return [];
      const { parent } = declaration;
      const home = ts.isInterfaceDeclaration(parent) ? this.checker.getSymbolAtLocation(parent.name) : undefined;
      if (!home || home === owner || (isOurs(declaration) && !this.exported.has(home))) return this.member(name, field);
      const [from, shown] = isOurs(declaration)
        ? [this.linkTo(home), link(code(field.name), memberAnchor(home.name, field.name))]
        : [`the library's ${code(home.name)}`, code(field.name)];
      inherited.set(from, [...(inherited.get(from) ?? []), shown]);
      return [];
    });
    // They come first, since the shared fields are mostly the common ones.
    const shared = [...inherited].sort(([, left], [, right]) => right.length - left.length);
    return blocks(...shared.map(([from, names]) => `From ${from} it has ${names.join(', ')}.`), ...own);
  }

  /** A union whose members have comments of their own becomes a list, also where a generic alias holds it. */
  private alias(type: ts.TypeNode): string {
    const typeArguments = (ts.isTypeReferenceNode(type) && type.typeArguments) || [];
    const named = typeArguments.length > 0 ? typesNamedIn(this.checker, type)[0]?.declarations?.[0] : undefined;
    const generic = named && ts.isTypeAliasDeclaration(named) ? named : undefined;
    const union = generic?.type ?? type;
    const comments = ts.isUnionTypeNode(union)
      ? union.types.map(({ pos }, index) =>
          commentIn(union.getSourceFile().text.slice(union.types[index - 1]?.end ?? union.pos, pos)),
        )
      : [];
    if (!ts.isUnionTypeNode(union) || !comments.some(Boolean))
      return blocks(this.type(type), this.innerFields(type).join('\n'));
    const filled = (text: string): string =>
      [...(generic?.typeParameters ?? [])]
        .reduce(
          (result, { name }, index) =>
            result.replace(new RegExp(`\\b${name.text}\\b`, 'g'), `(${typeArguments[index]?.getText()})`),
          text,
        )
        .replace(/\((\w+)\)/g, '$1');
    return blocks(
      ...union.types.map((each, index) =>
        item(
          this.withLinks(code(compact(filled(each.getText()))), each),
          comments[index] ?? '',
          this.innerFields(each).join('\n'),
        ),
      ),
    );
  }

  private namespace(name: string, module: ts.Symbol): string {
    if (name === 'k8s') return "These are Kubernetes' own types, such as `k8s.Container`, as they look in YAML.";
    const members = this.checker.getExportsOfModule(module).map((each) => {
      const member = resolved(this.checker, each);
      const [declaration] = member.declarations ?? [];
      const label = `${name}.${member.name}`;
      if (!declaration || !ts.isTypeAliasDeclaration(declaration)) return this.member(name, member, label);
      const head = `${target(name, member.name)}**${code(`type ${label}`)}**: ${this.type(declaration.type)}`;
      return item(head, commentOf(this.checker, member).text);
    });
    return blocks(...members);
  }
}

function commentBefore(node: ts.Node): string {
  return commentIn(node.getSourceFile().text.slice(node.pos, node.getStart()));
}
