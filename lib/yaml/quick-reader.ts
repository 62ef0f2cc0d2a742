// Most manifests use little of YAML: blocks, brackets, quotes and `|`. This reads them many times as fast as
// the full reader, and gives up at anything else. It reports no mistake, so that each message has one source.
import type { FieldPath } from '../kubernetes/field-path';
import { type JsonRecord, setOwn } from '../kubernetes/json';
import { QuickScanner, unusual } from './quick-scanner';
import { readLimits } from './read-limits';
import { resolvePlainScalar } from './scalar';

// Readers look for the colon within 1,024 characters of a key's start.
const maxKeyLength = 1000;

/** Where each field or item of a mapping or list starts. */
type Offsets = Map<unknown, Map<string | number, number>>;

class QuickReader {
  readonly scanner: QuickScanner;
  rootOffset = 0;

  constructor(
    text: string,
    private readonly offsets?: Offsets,
  ) {
    this.scanner = new QuickScanner(text);
  }

  document(): unknown {
    const { scanner } = this;
    const hasMarker = scanner.text.startsWith('---');
    scanner.take(hasMarker ? 3 : 0, hasMarker ? 2 : 1);
    if (!scanner.skipBlanks()) {
      if (hasMarker) throw unusual;
      scanner.indent = scanner.at;
    }
    if (scanner.indent < 0) return null;
    this.rootOffset = scanner.at;
    const value = this.node(-1, 0, true);
    if (scanner.indent >= 0) throw unusual;
    return value;
  }

  private get next(): string {
    return this.scanner.text.charAt(this.scanner.at);
  }

  private get isQuoted(): boolean {
    return this.next === '"' || this.next === "'";
  }

  private note(holder: object, key: string | number, offset: number): void {
    this.offsets?.set(holder, (this.offsets.get(holder) ?? new Map()).set(key, offset));
  }

  private resolve(text: string): unknown {
    const value = resolvePlainScalar(text);
    if (typeof value === 'number' && !Number.isFinite(value)) throw unusual;
    return value;
  }

  /** A value inside a block that is indented by `outer`. The scanner ends on the next line that holds anything. */
  private node(outer: number, depth: number, mayBeBlock: boolean): unknown {
    const { scanner, next, isQuoted } = this;
    const start = scanner.at;
    const column = start - scanner.lineStart;
    if (depth >= readLimits.depth) throw unusual;
    if (mayBeBlock && scanner.isAt('-')) return this.list(column, depth);
    let value: unknown;
    if (next === '[' || next === '{') value = this.flow(outer, depth);
    else if (next === '|' && outer >= 0) value = scanner.literal(outer);
    else {
      const text = isQuoted ? scanner.quoted(outer) : scanner.plain(false);
      if (mayBeBlock && scanner.isAt(':')) return this.mapping(column, depth, text, start);
      // To the full reader, the indentation of such a comment decides where the text ends.
      if (outer < 0 || scanner.isAfterComment) throw unusual;
      value = isQuoted ? text : this.resolve(scanner.continued(text, outer));
    }
    if (!scanner.skipBlanks()) throw unusual;
    return value;
  }

  /** Checks the key that was just read, and passes its colon. */
  private passKey(record: JsonRecord, key: string, start: number): void {
    const { scanner } = this;
    const first = scanner.text.charAt(start);
    const isText =
      first === '"' || first === "'"
        ? !scanner.text.slice(start, scanner.at).includes('\n')
        : key !== '<<' && resolvePlainScalar(key) === key;
    if (!isText || !scanner.isAt(':') || scanner.at - start > maxKeyLength || Object.hasOwn(record, key)) throw unusual;
    this.note(record, key, start);
    scanner.take(scanner.at + 1);
  }

  private mapping(column: number, depth: number, firstKey: string, firstStart: number): JsonRecord {
    const { scanner } = this;
    const record: JsonRecord = {};
    for (let key = firstKey, start = firstStart; ;) {
      this.passKey(record, key, start);
      let value: unknown = null;
      if (!scanner.skipBlanks()) value = this.node(column, depth + 1, false);
      else if (scanner.indent > column || (scanner.indent === column && scanner.isAt('-')))
        value = this.node(column, depth + 1, true);
      setOwn(record, key, value);
      if (scanner.indent < column) return record;
      if (scanner.indent > column) throw unusual;
      start = scanner.at;
      key = this.isQuoted ? scanner.quoted(column) : scanner.plain(false);
    }
  }

  private list(column: number, depth: number): unknown[] {
    const { scanner } = this;
    const items: unknown[] = [];
    do {
      scanner.take(scanner.at + 1);
      if (scanner.skipBlanks() && scanner.indent <= column) throw unusual;
      this.note(items, items.length, scanner.at);
      items.push(this.node(column, depth + 1, true));
    } while (scanner.indent === column && scanner.isAt('-'));
    if (scanner.indent > column) throw unusual;
    return items;
  }

  private skipInFlow(outer: number): void {
    if (this.scanner.skipBlanks() && this.scanner.indent <= outer) throw unusual;
  }

  /** Any value inside brackets or braces, or those themselves. */
  private flow(outer: number, depth: number): unknown {
    const { scanner, next } = this;
    if (next !== '[' && next !== '{') return this.isQuoted ? scanner.quoted(outer) : this.resolve(scanner.plain(true));
    if (depth >= readLimits.depth) throw unusual;
    const [holder, closing] = next === '[' ? [[] as unknown[], ']'] : [{} as JsonRecord, '}'];
    scanner.take(scanner.at + 1);
    this.skipInFlow(outer);
    while (this.next !== closing) {
      const start = scanner.at;
      if (Array.isArray(holder)) {
        this.note(holder, holder.length, start);
        holder.push(this.flow(outer, depth + 1));
      } else {
        const key = this.isQuoted ? scanner.quoted(outer) : scanner.plain(true);
        this.passKey(holder, key, start);
        this.skipInFlow(outer);
        setOwn(holder, key, this.flow(outer, depth + 1));
      }
      this.skipInFlow(outer);
      if (this.next === closing) break;
      if (this.next !== ',') throw unusual;
      scanner.take(scanner.at + 1);
      this.skipInFlow(outer);
    }
    scanner.take(scanner.at + 1);
    return holder;
  }
}

function tryRead(reader: QuickReader): unknown {
  if (/[\t\ufeff]/.test(reader.scanner.text)) return undefined;
  try {
    return reader.document();
  } catch (error) {
    if (error === unusual) return undefined;
    throw error;
  }
}

/** One document as the full reader would give it, or undefined if it takes the full reader. */
export function tryReadQuickly(text: string): { value: unknown; tokens: number } | undefined {
  const reader = new QuickReader(text);
  const value = tryRead(reader);
  return value === undefined ? undefined : { value, tokens: reader.scanner.tokens };
}

/** For a document that `tryReadQuickly` has read, where a field starts, or else the nearest one above it. */
export function quickOffsetFinder(text: string): (path: FieldPath) => number {
  const offsets: Offsets = new Map();
  const reader = new QuickReader(text, offsets);
  const root = tryRead(reader);
  return (path) => {
    let [holder, offset] = [root, reader.rootOffset];
    for (const part of path) {
      const start = offsets.get(holder)?.get(Array.isArray(holder) ? part : String(part));
      if (start === undefined) break;
      [holder, offset] = [(holder as JsonRecord)[part], start];
    }
    return offset;
  };
}
