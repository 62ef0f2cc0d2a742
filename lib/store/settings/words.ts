const piece = /"((?:\\[^]|[^"\\])*)"|'((?:\\'|\\(?!')|[^'\\])*)'|([^ \t\r\n"']+)|([ \t\r\n]+)/y;
const escapes: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', a: '\x07' };

function unescaped(text: string): string {
  return text.replace(/\\(?:x([\da-fA-F]{2})|([^]))/g, (_, hex: string | undefined, letter: string) =>
    hex === undefined ? (escapes[letter] ?? letter) : String.fromCharCode(parseInt(hex, 16)),
  );
}

/** The words of a line in valkey.conf or redis.conf, without their quotes; undefined if a quote is never closed. */
export function wordsOf(line: string): string[] | undefined {
  const words: string[] = [];
  let isInWord = false;
  for (piece.lastIndex = 0; piece.lastIndex < line.length;) {
    const match = piece.exec(line);
    if (!match) return undefined;
    const [, double, single, bare = '', space] = match;
    if (space === undefined) {
      const text = double === undefined ? (single?.replaceAll("\\'", "'") ?? bare) : unescaped(double);
      words.push((isInWord ? words.pop() : '') + text);
    }
    isInWord = space === undefined;
  }
  return words;
}

/** A value as it stands after its key in valkey.conf. */
export function configText(value: string | number | boolean): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return String(value).trim() === '' ? '""' : String(value);
}
