import { type FieldPath, formatPath } from '../kubernetes/field-path';
import type { JsonRecord } from '../kubernetes/json';

const maxDepth = 500;

// Readers look for the colon within 1,024 characters, or bytes, of a key's start.
const maxImplicitKeyLength = 250;

// Text is bare only if it starts like a word, a path, a flag or an amount with a unit. That rules out every notation
// for numbers and dates without having to know each reader's.
const bareText = /^(?:(?:[A-Za-z/$]|--?[A-Za-z])[ -~]*|\d+(?:\.\d+)?(?:[KMGTP]i?|[kmsh]|ms))$/;
const notBare = /^(?:y|n|yes|no|on|off|true|false|null|-?e[-+]?\d+)$|: | #|[: ]$/i;

// Control characters, the line breaks of YAML 1.1, the byte order mark, and what is no character at all.
const needsEscape = /[^\t\n -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const leftByJson = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const loneSurrogate = /\p{Surrogate}/u;

// A literal block can hold blanks at the end of a line or of the text, but editors and commit hooks remove them.
const fragileInBlock = /[ \t]\n|[ \t]$|\n\n$|^\n$/;

class Unwritable extends Error {
  readonly path: (string | number)[] = [];
}

/** The same error, one step further from the value. Paths are built only on failure, to keep writing quick. */
function within(part: string | number, error: unknown): unknown {
  if (error instanceof Unwritable) error.path.unshift(part);
  return error;
}

function checkUnicode(text: string): void {
  if (loneSurrogate.test(text)) throw new Unwritable('holds half of a UTF-16 surrogate pair; use well-formed text');
}

function inlineText(text: string): string {
  if (bareText.test(text) && !notBare.test(text)) return text;
  checkUnicode(text);
  return JSON.stringify(text).replace(leftByJson, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

// A fleet has millions of keys, and few different ones. So each is kept as the start of its line.
const recentLineStarts = new Map<string, string[]>();

/** A key up to its colon, after `lead`, which is the indentation or empty. */
function lineStart(key: string, lead: string, indent: string): string {
  let starts = recentLineStarts.get(key);
  if (!starts) {
    if (recentLineStarts.size > 2000) recentLineStarts.clear();
    recentLineStarts.set(key, (starts = []));
  }
  const known = starts[lead.length];
  if (known !== undefined) return known;
  const name = inlineText(key);
  if (name.length > maxImplicitKeyLength) return `${lead}? ${name}\n${indent}:`;
  return (starts[lead.length] = [lead, name, ':'].join(''));
}

const indents: string[] = [];
const deeper = (indent: string): string => (indents[indent.length] ??= [indent, '  '].join(''));

// Each store of a fleet has the same scripts, which are most of its bytes.
const recentBlocks = new Map<string, readonly [indent: string, block: string]>();

/** Undefined for text that a literal block cannot hold. */
function tryLiteralBlock(text: string, indent: string): string | undefined {
  const recent = recentBlocks.get(text);
  if (recent?.[0] === indent) return recent[1];
  if (needsEscape.test(text) || fragileInBlock.test(text)) return undefined;
  checkUnicode(text);
  const endsLine = text.endsWith('\n');
  const header = `|${/^\s/.test(text) ? '2' : ''}${endsLine ? '' : '-'}\n`;
  const block = header + text.replace(/^(?!$)/gm, indent) + (endsLine ? '' : '\n');
  if (recentBlocks.size > 200) recentBlocks.clear();
  recentBlocks.set(text, [indent, block]);
  return block;
}

function formatNumber(value: number): string {
  if (!Number.isFinite(value)) throw new Unwritable(`is ${value}; use a finite number`);
  const text = String(value);
  // YAML 1.1 reads an exponent only after a decimal point.
  return text.includes('e') && !text.includes('.') ? text.replace('e', '.0e') : text;
}

function formatScalar(value: unknown): string {
  if (typeof value === 'string') return inlineText(value);
  if (typeof value === 'number') return formatNumber(value);
  if (value === null || typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  throw new Unwritable(`is ${value === undefined ? 'undefined' : `a ${typeof value}`}; use plain data`);
}

/** Lines that continue the current one: the first has no indentation of its own. Empty for an empty list. */
function listLines(list: readonly unknown[], indent: string): string {
  const inner = deeper(indent);
  let lines = '';
  for (let index = 0; index < list.length; index++) {
    try {
      lines += `${index === 0 ? '' : indent}- ${formatNode(list[index], inner, '')}`;
    } catch (error) {
      throw within(index, error);
    }
  }
  return lines;
}

function recordLines(record: JsonRecord, indent: string): string {
  const prototype = Object.getPrototypeOf(record) as object | null;
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) {
    throw new Unwritable(`is an instance of ${prototype.constructor.name}; use plain data`);
  }
  const inner = deeper(indent);
  let lines = '';
  for (const key of Object.keys(record)) {
    const value = record[key];
    if (value === undefined) continue;
    try {
      lines += lineStart(key, lines === '' ? '' : indent, indent);
      lines += formatNode(value, inner, ' ');
    } catch (error) {
      throw within(key, error);
    }
  }
  return lines;
}

/** A value and its line end. After a key, `gap` is a space, and a collection starts on a line of its own. */
function formatNode(value: unknown, indent: string, gap: '' | ' '): string {
  if (typeof value !== 'object' || value === null) {
    const block = typeof value === 'string' && indent !== '' && value.includes('\n') && tryLiteralBlock(value, indent);
    return gap + (block || `${formatScalar(value)}\n`);
  }
  if (indent.length > 2 * maxDepth) throw new Unwritable(`is nested over ${maxDepth} deep; does it contain itself?`);
  const lines = Array.isArray(value) ? listLines(value, indent) : recordLines(value as JsonRecord, indent);
  if (lines === '') return `${gap}${Array.isArray(value) ? '[]' : '{}'}\n`;
  return gap === '' ? lines : `\n${indent}${lines}`;
}

function formatAt(path: FieldPath, value: unknown, indent: string): string {
  try {
    return formatNode(value, indent, '');
  } catch (error) {
    if (!(error instanceof Unwritable)) throw error;
    const place = formatPath([...path, ...error.path].slice(0, 20)) || 'the document';
    throw new Error(`cannot write YAML: ${place} ${error.message}`, { cause: error });
  }
}

/**
 * One document in block style, which kubectl and readers of YAML 1.1 and 1.2 all read back as the value given.
 * Keys keep their order, and those whose value is undefined are left out. Throws on what JSON could not hold.
 */
export function formatYaml(value: unknown): string {
  return formatAt([], value, '');
}

/** A top-level key and its list, as `formatYaml` writes them, in a piece for each item. */
export function* formatYamlList(key: string, items: Iterable<unknown>): Generator<string> {
  let index = 0;
  for (const item of items)
    yield `${index === 0 ? `${inlineText(key)}:\n` : ''}  - ${formatAt([key, index++], item, '    ')}`;
  if (index === 0) yield formatYaml({ [key]: [] });
}

/** Several documents for one file. */
export function formatYamlDocuments(values: readonly unknown[]): string {
  return values.map((value) => formatYaml(value)).join('---\n');
}
