const second = 1e9;
const goUnits = new Map(
  Object.entries({ ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: second, m: 60 * second, h: 3600 * second }),
);

const wordUnits: readonly (readonly [RegExp, number])[] = [
  [/^(ns$|nano)/, 1],
  [/^([uµ]s$|micro)/, 1e3],
  [/^(ms$|milli)/, 1e6],
  [/^(s$|sec)/, second],
  [/^(m$|min)/, 60 * second],
  [/^(hr?$|hour)/, 3600 * second],
  [/^(d$|day)/, 86400 * second],
  [/^(wk?$|week)/, 7 * 86400 * second],
];

/** The nanoseconds in `1h30m` or `-1.5s`. */
export function tryParseGoDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  let [total, length] = [0n, 0];
  for (const [part, whole = '', fraction = '', name = ''] of unsigned.matchAll(/(\d*)(?:\.(\d*))?([^\d.]+)/gy)) {
    const unit = goUnits.get(name);
    if (unit === undefined || whole + fraction === '') return undefined;
    total += (BigInt(whole + fraction) * BigInt(unit)) / 10n ** BigInt(fraction.length);
    length += part.length;
  }
  if (length === 0 || length < unsigned.length || total >= 2n ** 63n) return undefined;
  return text.startsWith('-') ? -total : total;
}

/** The `duration` format of a schema, which also takes any text that holds something like `3 days`. */
export function tryParseDuration(text: string): bigint | undefined {
  let total = tryParseGoDuration(text);
  if (total !== undefined) return total;
  for (const [, count = '', word = ''] of text.matchAll(/(?<!\d)(\d+)\s*([A-Za-zµ]+)/g)) {
    const unit = wordUnits.find(([pattern]) => pattern.test(word.toLowerCase()))?.[1];
    if (unit !== undefined) total = (total ?? 0n) + BigInt(count) * BigInt(unit);
  }
  return total;
}
