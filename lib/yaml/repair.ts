const quoted = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'`;

// The indentation and dashes of a line, its key if it has one, and any anchor or tag.
const lineStart = /( *(?:[-?:] +)*)((?:"[^"\n]*"|'[^'\n]*'|[^\s"'[{#][^\n]*?) *:(?:[ \t]+|$))?(?:[&!]\S*[ \t]*)*/my;

/** Where the quoted text, or the brackets, that start at an offset end. */
function endOfFlow(text: string, start: number): number | undefined {
  // A quote opens only at the start of a value, so that the one in `[it's]` does not.
  const marks = new RegExp(
    String.raw`(?:${quoted})|[[\]{}]|#.*|[^\s"'[\]{},:#](?:[^\s[\]{},:]|:(?!\s)|\s+(?=["']))*`,
    'g',
  );
  marks.lastIndex = start;
  let depth = 0;
  for (let found = marks.exec(text); found; found = marks.exec(text)) {
    if (found[0] === '[' || found[0] === '{') depth++;
    else if (found[0] === ']' || found[0] === '}') depth--;
    if (depth === 0) return marks.lastIndex;
  }
  return undefined;
}

/**
 * kubectl does not mind how the later lines of a quoted text or of brackets are indented, but the YAML standard and its
 * parser do. This indents them, which changes neither their meaning nor any line's number.
 */
export function indentFlowLines(text: string): string {
  let [result, copied] = ['', 0];
  // The lines of a plain or a block scalar are those indented by more than this.
  let scalarIndent = Infinity;
  for (let at = 0; at < text.length; at = text.indexOf('\n', at) + 1 || text.length) {
    lineStart.lastIndex = at;
    const [start = '', lead = '', key] = lineStart.exec(text) ?? [];
    const first = text[at + start.length] ?? '\n';
    if (start.search(/[^ ]|$/) > scalarIndent || (first === '\n' && start.trim() === '')) continue;
    scalarIndent = Infinity;
    if ('"\'[{'.includes(first)) {
      const end = endOfFlow(text, at + start.length);
      if (end === undefined) break;
      result += text.slice(copied, at) + text.slice(at, end).replace(/\n(?=.)/g, `\n${' '.repeat(lead.length + 1)}`);
      at = copied = end;
    } else if (first !== '\n' && first !== '#' && (key || lead.trim())) {
      scalarIndent = key ? lead.length : lead.trimEnd().length - 1;
    }
  }
  return result + text.slice(copied);
}
