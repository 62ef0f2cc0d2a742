import { readLimits } from './read-limits';
import { tooManyTokens } from './syntax';

/** Thrown at anything that the quick reader leaves to the full one, which includes every mistake. */
export const unusual = new Error('unusual YAML');

const [newline, space, hash, colon] = [10, 32, 35, 58];

function fold(lines: string): string {
  const parts = lines.split('\n');
  const last = parts.length - 1;
  let [text, blanks] = ['', 0];
  parts.forEach((part, index) => {
    let [start, end] = [0, part.length];
    while (index > 0 && part[start] === ' ') start++;
    while (index < last && end > start && part[end - 1] === ' ') end--;
    if (start === end && index > 0 && index < last) return void blanks++;
    text += (index === 0 ? '' : '\n'.repeat(blanks) || ' ') + part.slice(start, end);
    blanks = 0;
  });
  return text;
}

/** Steps over the blanks, comments and scalars of a text without tabs. It counts tokens as the full reader does. */
export class QuickScanner {
  at = 0;
  /** Where the current line starts. */
  lineStart = 0;
  /** The indentation of the current line, and -1 at the end of the text. */
  indent = 0;
  tokens = 0;
  /** Whether the blanks before the current place hold a comment. */
  isAfterComment = false;

  constructor(readonly text: string) {}

  /** The end of the text reads as a line break. */
  private codeAt(at: number): number {
    return at < this.text.length ? this.text.charCodeAt(at) : newline;
  }

  private afterSpaces(start: number): number {
    let at = start;
    while (this.codeAt(at) === space) at++;
    return at;
  }

  private endOfLine(at: number): number {
    const end = this.text.indexOf('\n', at);
    return end < 0 ? this.text.length : end;
  }

  private isBlankAt(at: number): boolean {
    const code = this.codeAt(at);
    return code === space || code === newline;
  }

  /** Takes the text up to `end` as so many tokens. */
  take(end: number, tokens = 1): void {
    this.at = end;
    if ((this.tokens += tokens) > readLimits.documentTokens) throw tooManyTokens();
  }

  /** Whether this mark is next, with a blank after it. */
  isAt(mark: '-' | ':'): boolean {
    return this.codeAt(this.at) === mark.charCodeAt(0) && this.isBlankAt(this.at + 1);
  }

  /** Passes spaces and a comment, and tells whether the line ends there. */
  private skipRest(): boolean {
    const start = this.afterSpaces(this.at);
    if (start > this.at) this.take(start);
    if (this.codeAt(start) === hash) {
      if (start > 0 && !this.isBlankAt(start - 1)) throw unusual;
      this.take(this.endOfLine(start));
      this.isAfterComment = true;
    }
    return this.codeAt(this.at) === newline;
  }

  /** Goes to the next mark or scalar, and tells whether that is on a later line. */
  skipBlanks(): boolean {
    this.isAfterComment = false;
    if (!this.skipRest()) return false;
    do {
      if (this.at >= this.text.length) {
        this.indent = -1;
        return true;
      }
      this.take((this.lineStart = this.at + 1));
    } while (this.skipRest());
    this.indent = this.at - this.lineStart;
    return true;
  }

  /** Where the unquoted text that starts here ends on its line. */
  private endOfPlain(start: number, inFlow: boolean): number {
    let end = start;
    for (let at = start; ; at++) {
      const code = this.codeAt(at);
      if (code === newline || (code === colon && this.isBlankAt(at + 1))) return end;
      if (inFlow && ',[]{}'.includes(this.text.charAt(at))) {
        if (this.codeAt(at - 1) === colon) throw unusual;
        return end;
      }
      if (code !== space) end = at + 1;
      else if (this.codeAt(at + 1) === hash) return end;
    }
  }

  /** One line of unquoted text. */
  plain(inFlow: boolean): string {
    const { at, text } = this;
    const end = this.endOfPlain(at, inFlow);
    const isWord = this.codeAt(at) >= 97 && this.codeAt(at) <= 122;
    if (!isWord && (end === at || /^(?:[,[\]{}#&*!|>%@`?:]|-(?: |$)|\.\.\.)/.test(text.slice(at, end)))) throw unusual;
    this.take(end, 2);
    return text.slice(at, end);
  }

  /** The unquoted text just taken, joined with the lines after it that are indented by more than `outer`. */
  continued(first: string, outer: number): string {
    const [start, firstEnd] = [this.at - first.length, this.at];
    for (let end = this.afterSpaces(this.at); end < this.text.length && this.codeAt(end) === newline;) {
      const next = this.afterSpaces(end + 1);
      if (this.codeAt(next) === newline) end = next;
      else if (next - end - 1 <= outer || this.codeAt(next) === hash) break;
      else if ((this.at = this.endOfPlain(next, false)) === next) throw unusual;
      else end = this.afterSpaces(this.at);
    }
    return this.at === firstEnd ? first : fold(this.text.slice(start, this.at));
  }

  /** Text in quotes. Its later lines are indented by more than `outer`. */
  quoted(outer: number): string {
    const { at, text } = this;
    const quote = text.charAt(at);
    let [end, hasLines, hasEscapes] = [at + 1, false, false];
    for (; text[end] !== quote || (quote === "'" && text[end + 1] === "'"); end++) {
      if (end >= text.length) throw unusual;
      if (text[end] === '\n') {
        const next = this.afterSpaces(end + 1);
        if (this.codeAt(next) !== newline && next - end - 1 <= outer) throw unusual;
        hasLines = true;
      } else if (text[end] === (quote === '"' ? '\\' : "'")) {
        hasEscapes = true;
        end++;
      }
    }
    this.take(end + 1);
    const content = hasLines ? fold(text.slice(at + 1, end)) : text.slice(at + 1, end);
    if (!hasEscapes) return content;
    if (quote === "'") return content.replaceAll("''", "'");
    if (hasLines) throw unusual;
    try {
      // The escapes of JSON mean the same in YAML, which has more.
      return JSON.parse(`"${content}"`) as string;
    } catch {
      throw unusual;
    }
  }

  /** A block after `|` or `|-`, whose lines are indented by more than `outer`. */
  literal(outer: number): string {
    const { at, text } = this;
    const isStripped = text[at + 1] === '-';
    const first = at + (isStripped ? 3 : 2);
    const indent = this.afterSpaces(first) - first;
    if (text[first - 1] !== '\n' || indent <= outer || this.codeAt(first + indent) === newline) throw unusual;
    const lines: string[] = [];
    let [filled, last] = [0, first];
    for (let start = first; start < text.length;) {
      const [content, end] = [this.afterSpaces(start), text.indexOf('\n', start)];
      if (end < 0 || (content === end && content - start > indent)) throw unusual;
      if (content < end && content - start < indent) break;
      lines.push(text.slice(Math.min(start + indent, end), end));
      if (content < end) [filled, last] = [lines.length, end];
      start = end + 1;
    }
    lines.length = filled;
    if (!isStripped) lines.push('');
    // The last line break is part of the block, and is counted when it is passed.
    this.take(last, 3);
    return lines.join('\n');
  }
}
