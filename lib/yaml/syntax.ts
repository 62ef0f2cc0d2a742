import type * as Yaml from 'yaml';
import type { FieldPath } from '../kubernetes/field-path';
import { DocumentError } from './read-error';
import { readLimits } from './read-limits';
import { indentFlowLines } from './repair';
import { keyText, resolvePlainScalar } from './scalar';

let library: typeof Yaml | undefined;

/** The `yaml` package, which most programs never need. */
export function yaml(): typeof Yaml {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (library ??= require('yaml') as typeof Yaml);
}

// The library's own messages quote the input.
const explanations: Partial<Record<Yaml.ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts no known escape; double it, or use single quotes',
  BAD_INDENT: 'the indentation does not match the lines around it, or a bracket is not closed',
  BAD_SCALAR_START: 'a value starts with a character that YAML reserves; put it in quotes',
  BLOCK_AS_IMPLICIT_KEY: "a mapping cannot start here; check the indentation, and quote a value that holds ': '",
  BLOCK_IN_FLOW: 'brackets and braces cannot hold an indented block; look for a missing comma',
  MISSING_CHAR: 'a closing quote or bracket, a comma, a dash or a colon is missing',
  MULTILINE_IMPLICIT_KEY: "a key runs over several lines; check the indentation, and look for a missing ': '",
  TAB_AS_INDENT: 'a tab is used to indent; use spaces',
  UNEXPECTED_TOKEN: 'this does not belong here; check the indentation and the quotes',
};

// What pasting brings along, which the parser's error would not name.
const pastedMistakes: readonly (readonly [RegExp, string])[] = [
  [/^\s*```/, 'the line is a Markdown fence; remove it'],
  [/^\s*(\/\/|\/\*)/, 'neither YAML nor JSON has this kind of comment; remove it'],
  [/^ *\u00a0|:\u00a0/, 'the line has a no-break space, as web pages do; type a plain space in its place'],
];

function explain(text: string, { code, pos: [offset] }: Yaml.YAMLError): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1)[0] ?? '';
  const pasted = pastedMistakes.find(([pattern]) => pattern.test(line));
  return pasted?.[1] ?? explanations[code] ?? `this is not valid YAML (${code})`;
}

export function tooDeep(offset: number): DocumentError {
  return new DocumentError('input-limit', offset, `nesting is deeper than the limit of ${readLimits.depth} levels`);
}

export function tooManyTokens(): DocumentError {
  const message = `the document has more than the limit of ${readLimits.documentTokens} tokens; split it with ---`;
  return new DocumentError('input-limit', 0, message);
}

// Counting costs a fraction of parsing, and keeps nothing. Shorter documents are spared it, and so is deep nesting.
const tokensBeforeCounting = 50_000;

function checkTokenCount(text: string): void {
  const lexemes = new (yaml().Lexer)().lex(text);
  for (let count = 1; !lexemes.next().done; count++) if (count > readLimits.documentTokens) throw tooManyTokens();
}

/**
 * The package's lexer takes the indentation of a line such as `#note` for that of a value, and then folds later lines into
 * the plain text that follows. This undoes that, so that such a line counts for as little as `# note` does.
 */
function* lexemesOf(text: string): Generator<string> {
  const lexer = new (yaml().Lexer)();
  const state = lexer as unknown as { indentNext: number };
  let indentAfterContent: number | undefined;
  for (const lexeme of lexer.lex(text)) {
    if (lexeme === '\n' || lexeme === '\r\n') indentAfterContent ??= state.indentNext;
    else if (lexeme[0] === '#') state.indentNext = indentAfterContent ?? state.indentNext;
    else if (lexeme[0] !== ' ') indentAfterContent = undefined;
    yield lexeme;
  }
}

/** Feeds the parser by hand, to stop at a limit before the input has cost much. */
function* tokensOf(text: string): Generator<Yaml.CST.Token> {
  const parser = new (yaml().Parser)();
  let [count, previous] = [0, '\n'];
  for (const lexeme of lexemesOf(text)) {
    // Even on an empty line or before a comment, where the standard allows it.
    if (previous === '\n' && /^\t\s*$/.test(lexeme) && !parser.stack.some(({ type }) => type === 'flow-collection')) {
      throw new DocumentError('syntax', parser.offset, 'a line starts with a tab; use spaces');
    }
    previous = lexeme;
    yield* parser.next(lexeme);
    if (parser.stack.length > readLimits.depth + 2) throw tooDeep(parser.offset);
    if (++count > readLimits.documentTokens) throw tooManyTokens();
    if (count === tokensBeforeCounting && text.length > readLimits.documentTokens / 2) checkTokenCount(text);
  }
  yield* parser.end();
}

function compose(text: string): Yaml.ParsedNode | null {
  const options = { schema: 'failsafe', uniqueKeys: false, merge: false, resolveKnownTags: false, strict: false };
  const [document, ...rest] = new (yaml().Composer)(options).compose(tokensOf(text), true, text.length);
  const error = document?.errors[0];
  if (error) throw new DocumentError('syntax', error.pos[0], explain(text, error));
  const ignored = rest.find(({ contents }) => contents && contents.range[1] > contents.range[0]);
  if (ignored) {
    throw new DocumentError(
      'syntax',
      ignored.range[0],
      'kubectl ignores what follows "..."; start a document with ---',
    );
  }
  return document?.contents ?? null;
}

/** One document's syntax tree, with every scalar still text. Its offsets are in `text`, which has the input's lines. */
export interface Syntax {
  readonly root: Yaml.ParsedNode | null;
  readonly text: string;
}

export function parseSyntax(text: string): Syntax {
  try {
    return { root: compose(text), text };
  } catch (error) {
    if (!(error instanceof DocumentError) || error.rule !== 'syntax') throw error;
    try {
      const repaired = indentFlowLines(text);
      if (repaired !== text) return { root: compose(repaired), text: repaired };
    } catch {
      // The first error is the one about what the user wrote.
    }
    throw error;
  }
}

function nameOf(key: unknown): string | undefined {
  if (!yaml().isScalar(key)) return undefined;
  const source = String(key.value);
  const value = key.type === 'PLAIN' && !key.tag ? resolvePlainScalar(source) : source;
  return keyText(value as string, source);
}

const keyIndexes = new WeakMap<Yaml.YAMLMap, Map<string | undefined, Yaml.Pair>>();

/** Where a field starts. For one that is absent or comes through an alias, where the nearest thing above it starts. */
export function offsetOf(root: Yaml.ParsedNode | null, path: FieldPath): number {
  const { isMap, isSeq, isNode } = yaml();
  let node: unknown = root;
  let offset = root?.range[0] ?? 0;
  for (const part of path) {
    let start: unknown;
    if (isSeq(node) && typeof part === 'number') start = node = node.items[part];
    else if (isMap(node)) {
      const pairs = keyIndexes.get(node) ?? new Map(node.items.map((pair) => [nameOf(pair.key), pair]));
      keyIndexes.set(node, pairs);
      const pair = pairs.get(String(part));
      [start, node] = [pair?.key, pair?.value];
    }
    if (!isNode(start) || !start.range) break;
    offset = start.range[0];
  }
  return offset;
}
