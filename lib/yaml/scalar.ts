const words = new Map<string, unknown>([
  ...'y Y yes Yes YES on On ON true True TRUE'.split(' ').map((word) => [word, true] as const),
  ...'n N no No NO off Off OFF false False FALSE'.split(' ').map((word) => [word, false] as const),
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...['.nan', '.NaN', '.NAN'].map((word) => [word, NaN] as const),
  ...['.inf', '.Inf', '.INF'].flatMap((word) => [
    [word, Infinity] as const,
    [`+${word}`, Infinity] as const,
    [`-${word}`, -Infinity] as const,
  ]),
]);

const prefixedInteger = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+)$/;
const decimal = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

/**
 * What an unquoted scalar means to kubectl. That is YAML 1.1 without its dates and its numbers in base 60, and with
 * Go's ways to write a number.
 */
export function resolvePlainScalar(text: string): unknown {
  const first = text.charCodeAt(0);
  // Most scalars start with a letter, and are longer than any of the words.
  if (first >= 65 && text.length > 5) return text;
  const word = words.get(text);
  if (word !== undefined) return word;
  if (first >= 65 || !/^[-+.\d]/.test(text)) return text;
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  if (text.startsWith('.') && /(?<!\d)_|_(?!\d)/.test(text)) return text;
  const bare = text.replaceAll('_', '');
  const [, sign, digits] = prefixedInteger.exec(bare) ?? [];
  if (digits !== undefined) {
    const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    if (sign === '-' ? size <= 2n ** 63n : size < 2n ** (sign ? 63n : 64n)) return Number(sign === '-' ? -size : size);
  }
  const number = decimal.test(bare) ? Number(bare) : NaN;
  return Number.isFinite(number) ? number : text;
}

/** The text that a number or a boolean becomes as a key, since JSON has no other keys. */
export function keyText(key: string | number | boolean, source: string): string {
  if (typeof key !== 'number') return String(key);
  if (!Number.isFinite(key)) return Number.isNaN(key) ? '.nan' : key > 0 ? '.inf' : '-.inf';
  if (/^[1-9]\d*$/.test(source) && key <= 2 ** 63) return source;
  if (Number.isInteger(key) && (!/[.eE]/.test(source) || /x/i.test(source))) return String(key);
  // Go prints the shortest digits that tell one 32-bit float from the next.
  let digits = 0;
  while (digits < 8 && Math.fround(Number(key.toExponential(digits))) !== Math.fround(key)) digits++;
  const [mantissa, exponent] = key.toExponential(digits).split('e') as [string, string];
  if (Number(exponent) >= -4 && Number(exponent) < 6) return String(Number(`${mantissa}e${exponent}`));
  return `${mantissa}e${exponent.slice(0, 1)}${exponent.slice(1).padStart(2, '0')}`;
}
