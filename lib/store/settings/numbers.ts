// Numbers as the servers read them.

const units: Readonly<Record<string, bigint>> = {
  '': 1n,
  b: 1n,
  k: 10n ** 3n,
  m: 10n ** 6n,
  g: 10n ** 9n,
  kb: 2n ** 10n,
  mb: 2n ** 20n,
  gb: 2n ** 30n,
};

const largest = 2n ** 64n - 1n;

/** Bytes. Like the servers, this reads no digits as 0, and lets a product wrap around. */
export function parseMemory(word: string): bigint | undefined {
  const [, digits, unit = ''] = /^(\d{0,127})(b|[kmg]b?)?$/i.exec(word) ?? [];
  if (digits === undefined) return undefined;
  const count = BigInt(digits);
  return BigInt.asUintN(64, (count > largest ? largest : count) * (units[unit.toLowerCase()] ?? 1n));
}

/** No plus sign, no leading zero, and 64 bits with a sign. */
export function parseInteger(word: string): bigint | undefined {
  if (!/^(0|-?[1-9]\d{0,18})$/.test(word)) return undefined;
  const value = BigInt(word);
  return BigInt.asIntN(64, value) === value ? value : undefined;
}

/** As C's `strtoll` reads a whole word, which the directives with a grammar of their own use; NaN if it cannot. */
export function parseLoosely(word: string, base: 8 | 10 = 10): number {
  if (word === '') return 0;
  return (base === 8 ? /^\s*[+-]?[0-7]+$/ : /^\s*[+-]?\d+$/).test(word) ? parseInt(word, base) : NaN;
}
