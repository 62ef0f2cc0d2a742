import { isRecord } from '../kubernetes/json';
import { readLimits } from './read-limits';

/** One document's share of a file. */
export interface Piece {
  readonly text: string;
  /** Where it starts in the file. */
  readonly offset: number;
  /** Set if it is JSON that needs no further look. */
  readonly json?: unknown;
}

const utf8 = new TextDecoder();

/** The text of a file in UTF-8 or, after a byte order mark, UTF-16; with no such mark and no CRLF. */
export function decodeText(input: string | Uint8Array): string {
  let text: string;
  if (typeof input === 'string') text = input.replace(/^\uFEFF/, '');
  else if (input[0] === 0xff && input[1] === 0xfe) text = new TextDecoder('utf-16le').decode(input);
  else if (input[0] === 0xfe && input[1] === 0xff) text = new TextDecoder('utf-16be').decode(input);
  else text = utf8.decode(input);
  // Files that were joined keep their marks.
  return text.replace(/\r\n?/g, '\n').replace(/(\n---[^\n]*\n)\uFEFF/g, '$1');
}

function countKeys(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + countKeys(item), 0);
  return isRecord(value) ? Object.values(value).reduce((sum: number, item) => sum + 1 + countKeys(item), 0) : 0;
}

/** The JSON object that starts at an offset, if one does. */
function tryReadJson(text: string, offset: number): Piece | undefined {
  let [depth, colons, inString] = [0, 0, false];
  for (let at = offset; at < text.length && depth <= readLimits.depth; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ':') colons++;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) {
      const piece = { text: text.slice(offset, at + 1), offset };
      if (piece.text.length > readLimits.documentCharacters) return piece;
      try {
        const json: unknown = JSON.parse(piece.text);
        // JSON.parse passes over a repeated key, which the YAML parser will find.
        return countKeys(json) === colons ? { ...piece, json } : piece;
      } catch {
        return undefined;
      }
    }
  }
  return undefined;
}

/** Cuts a file as kubectl does: JSON objects one after another, or YAML at each line that starts with `---`. */
export function* splitDocuments(text: string): Generator<Piece> {
  let start = 0;
  const opening = /\s*\{/y;
  while (opening.test(text)) {
    const piece = tryReadJson(text, opening.lastIndex - 1);
    if (!piece) break;
    yield piece;
    opening.lastIndex = start = piece.offset + piece.text.length;
  }
  for (let end = text.indexOf('\n---', start); end >= 0; end = text.indexOf('\n---', start)) {
    yield { text: text.slice(start, end + 1), offset: start };
    start = end + 1;
  }
  yield { text: text.slice(start), offset: start };
}
