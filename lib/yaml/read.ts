import type { FieldPath } from '../kubernetes/field-path';
import { quickOffsetFinder, tryReadQuickly } from './quick-reader';
import { DocumentError, ReadError, type ReadProblem } from './read-error';
import { formatMebibytes, readLimits } from './read-limits';
import { decodeText, type Piece, splitDocuments } from './split';
import { offsetOf, parseSyntax, type Syntax } from './syntax';
import { type AliasBudget, ValueBuilder } from './values';

export interface YamlDocument {
  readonly value: unknown;
  /** The line of a field, from 1. For a field that is not there, the line of the nearest one above it. */
  readonly lineOf: (path: FieldPath) => number;
}

// Past this many, the input is hardly YAML, and more messages would help nobody.
const maxProblems = 100;

/** Turns offsets into lines, and counts them only as far as it is asked. */
class Lines {
  private readonly starts = [0];
  private counted = 0;

  constructor(private readonly text: string) {}

  at(offset: number): number {
    const wanted = Math.min(offset, this.text.length - 1);
    while (this.counted < wanted) {
      this.counted = this.text.indexOf('\n', this.counted) + 1 || Infinity;
      this.starts.push(this.counted);
    }
    let [low, high] = [1, this.starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] as number) <= wanted) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The line of a field in a document's own text. */
function linesIn(piece: Piece, isQuick: boolean): YamlDocument['lineOf'] {
  if (isQuick) {
    const [find, lines] = [quickOffsetFinder(piece.text), new Lines(piece.text)];
    return (path) => lines.at(find(path));
  }
  const { root, text } = tryParseSyntax(piece.text);
  const lines = new Lines(text);
  return (path) => lines.at(offsetOf(root, path));
}

/** Gives each document its `lineOf`. It reads the document again, so that a file without mistakes keeps no positions. */
function lineFinder(lines: Lines): (piece: Piece, isQuick: boolean, path: FieldPath) => number {
  let last: { piece: Piece; lineOf: YamlDocument['lineOf'] } | undefined;
  return (piece, isQuick, path) => {
    if (last?.piece !== piece) last = { piece, lineOf: linesIn(piece, isQuick) };
    return lines.at(piece.offset) + last.lineOf(path) - 1;
  };
}

/** JSON was read without the YAML parser, and so may be past that parser's limits. */
function tryParseSyntax(text: string): Syntax {
  try {
    return parseSyntax(text);
  } catch (error) {
    if (error instanceof DocumentError) return { root: null, text };
    throw error;
  }
}

function checkText(text: string): void {
  if (text.length > readLimits.documentCharacters) {
    const limit = formatMebibytes(readLimits.documentCharacters);
    throw new DocumentError('input-limit', 0, `the document is larger than the limit of ${limit}; split it with ---`);
  }
  if (/^---[ \t]*[^\s#]/.test(text)) {
    throw new DocumentError('syntax', 0, 'kubectl allows only a comment after ---; move the rest to the next line');
  }
  // eslint-disable-next-line no-control-regex
  const control = text.search(/[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/);
  if (control >= 0) {
    throw new DocumentError('syntax', control, 'a control character is not allowed; save the file as UTF-8 text');
  }
}

/** Like `parseYaml`, but gives the documents that can be read beside the problems of the others. */
export function tryParseYaml(
  input: string | Uint8Array,
  file: string,
): { documents: YamlDocument[]; problems: ReadProblem[] } {
  if (input.length > readLimits.fileBytes) return { documents: [], problems: [tooLarge(file)] };
  const text = decodeText(input);
  const lines = new Lines(text);
  const findLine = lineFinder(lines);
  const documents: YamlDocument[] = [];
  const problems: ReadProblem[] = [];
  const aliased: AliasBudget = { values: 0, characters: 0 };
  for (const piece of splitDocuments(text)) {
    if (/^(---)?\s*$/.test(piece.text)) continue;
    let value = piece.json;
    let isQuick = false;
    let inner = new Lines(piece.text);
    const lineAt = (offset: number): number => lines.at(piece.offset) + inner.at(offset) - 1;
    try {
      if (value === undefined) {
        checkText(piece.text);
        value = tryReadQuickly(piece.text)?.value;
        isQuick = value !== undefined;
      }
      if (value === undefined) {
        const builder = new ValueBuilder(aliased);
        const syntax = parseSyntax(piece.text);
        inner = new Lines(syntax.text);
        value = builder.build(syntax.root);
        for (const { key, offset, firstOffset } of builder.duplicates.slice(0, maxProblems)) {
          const message = `the key '${key}' is also on line ${lineAt(firstOffset)}; keep one of them`;
          problems.push({ file, line: lineAt(offset), rule: 'duplicate-key', message });
        }
      }
    } catch (error) {
      if (!(error instanceof DocumentError)) throw error;
      problems.push({ file, line: lineAt(error.offset), rule: error.rule, message: error.message });
      if (error.rule === 'input-limit') break;
    }
    if (problems.length >= maxProblems) break;
    if (value != null) documents.push({ value, lineOf: findLine.bind(undefined, piece, isQuick) });
  }
  return { documents, problems };
}

export function tooLarge(file: string): ReadProblem {
  const message = `the input is larger than the limit of ${formatMebibytes(readLimits.fileBytes)}; split it`;
  return { file, rule: 'input-limit', message };
}

/** The documents of a YAML or JSON file as kubectl reads them, without the empty ones. Throws a `ReadError`. */
export function parseYaml(input: string | Uint8Array, fileName: string): YamlDocument[] {
  const { documents, problems } = tryParseYaml(input, fileName);
  if (problems.length > 0) throw new ReadError(problems);
  return documents;
}
