import type { ParsedNode } from 'yaml';
import type { FieldPath } from './field-path';
import { DocumentError, ReadError, type ReadProblem } from './read-error';
import { formatMebibytes, readLimits } from './read-limits';
import { decodeText, type Piece, splitDocuments } from './yaml-split';
import { offsetOf, parseSyntax } from './yaml-syntax';
import { type AliasBudget, ValueBuilder } from './yaml-values';

export interface YamlDocument {
  readonly value: unknown;
  /** The line of a field, from 1. For a field that is not there, the line of the nearest one above it. */
  readonly lineOf: (path: FieldPath) => number;
}

// Past this many, the input is hardly YAML, and more messages would help nobody.
const maxProblems = 100;

/** Finds lines only when asked, so that a file without mistakes keeps no syntax trees. */
class Lines {
  private starts?: number[];
  private lastParsed?: { readonly piece: Piece; readonly root: ParsedNode | null };

  constructor(private readonly text: string) {}

  at(offset: number): number {
    if (!this.starts) {
      this.starts = [0];
      for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) this.starts.push(at + 1);
    }
    const wanted = Math.min(offset, this.text.length - 1);
    let [low, high] = [1, this.starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] as number) <= wanted) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  of(piece: Piece, path: FieldPath): number {
    if (this.lastParsed?.piece !== piece) this.lastParsed = { piece, root: tryParseSyntax(piece.text) };
    return this.at(piece.offset + offsetOf(this.lastParsed.root, path));
  }
}

/** JSON was read without the YAML parser, and so may be past that parser's limits. */
function tryParseSyntax(text: string): ParsedNode | null {
  try {
    return parseSyntax(text);
  } catch (error) {
    if (error instanceof DocumentError) return null;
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
  const documents: YamlDocument[] = [];
  const problems: ReadProblem[] = [];
  const aliased: AliasBudget = { values: 0, characters: 0 };
  for (const piece of splitDocuments(text)) {
    let value = piece.json;
    try {
      if (value === undefined && !/^(---)?\s*$/.test(piece.text)) {
        checkText(piece.text);
        const builder = new ValueBuilder(aliased);
        value = builder.build(parseSyntax(piece.text));
        for (const { key, offset, firstOffset } of builder.duplicates.slice(0, maxProblems)) {
          const message = `the key '${key}' is also on line ${lines.at(piece.offset + firstOffset)}; keep one of them`;
          problems.push({ file, line: lines.at(piece.offset + offset), rule: 'duplicate-key', message });
        }
      }
    } catch (error) {
      if (!(error instanceof DocumentError)) throw error;
      problems.push({ file, line: lines.at(piece.offset + error.offset), rule: error.rule, message: error.message });
      if (error.rule === 'input-limit') break;
    }
    if (problems.length >= maxProblems) break;
    if (value != null) documents.push({ value, lineOf: (path) => lines.of(piece, path) });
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
