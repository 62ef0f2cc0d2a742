const syntax = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d+))?$/;

const binaryPowers: Readonly<Record<string, bigint>> = { Ki: 10n, Mi: 20n, Gi: 30n, Ti: 40n, Pi: 50n, Ei: 60n };
const decimalPowers: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

// Far past anything that Kubernetes tells apart, and small enough that `1e999999999` costs no time.
const maxExponent = 400;

/** Billionths in one unit: a byte, or a core. */
export const nanosPerUnit = 1_000_000_000n;

/** A quantity in billionths, rounded away from zero as Kubernetes does; undefined if it is no quantity. */
export function parseQuantity(quantity: unknown): bigint | undefined {
  if (typeof quantity !== 'string' && typeof quantity !== 'number') return undefined;
  const text = String(quantity).trim();
  const match = text === '' ? null : syntax.exec(text);
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binary = '', decimal = '', exponent] = match;
  const written = decimalPowers[decimal] ?? Math.max(-maxExponent, Math.min(maxExponent, Number(exponent ?? 0)));
  const power = written + 9 - fraction.length;
  const digits = BigInt(whole + fraction) << (binaryPowers[binary] ?? 0n);
  const scale = 10n ** BigInt(Math.abs(power));
  const nanos = power >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return sign === '-' ? -nanos : nanos;
}
