import { type CelFunc, CelScalar, celUint, type CelValue } from '@bufbuild/cel';
import { tryParseGoDuration } from '../custom/duration';
import { isTime } from '../schema/encodings';
import { defineFunction, fail, STRING } from './define';
import { duration, timestamp } from './values';

function cannotRead(text: string, type: string): never {
  return fail(`'${text}' is not ${type}`);
}

function toInteger(text: string, isSigned: boolean): bigint {
  const value = (isSigned ? /^[+-]?\d+$/ : /^\d+$/).test(text) ? BigInt(text) : undefined;
  const fits = value !== undefined && (isSigned ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value)) === value;
  return fits ? value : cannotRead(text, isSigned ? 'an int' : 'a uint');
}

function toDouble(text: string): number {
  if (/^nan$/i.test(text)) return NaN;
  const sign = text.startsWith('-') ? -1 : 1;
  const unsigned = text.replace(/^[+-]/, '').toLowerCase();
  if (unsigned === 'inf' || unsigned === 'infinity') return sign * Infinity;
  // An underscore may stand between two digits, or after 0x.
  const plain = unsigned.replace(unsigned.startsWith('0x') ? /(?<=[\da-fx])_(?=[\da-f])/g : /(?<=\d)_(?=\d)/g, '');
  const [, whole = '', fraction = '', power] =
    /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/.exec(plain) ?? [];
  const decimal = /^(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(plain) ? Number(plain) : NaN;
  const value = power ? parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length) : decimal;
  return Number.isFinite(value) ? sign * value : cannotRead(text, 'a double');
}

/** Go's %g, which has an exponent of at least two digits from a million on. */
function fromDouble(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  const [digits, exponent] = value.toExponential().split('e') as [string, string];
  if (Number(exponent) >= -4 && Number(exponent) < 6) return Object.is(value, -0) ? '-0' : String(value);
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

function toDuration(text: string): CelValue {
  return duration(tryParseGoDuration(text) ?? cannotRead(text, 'a duration'));
}

function toTimestamp(text: string): CelValue {
  return isTime(text) && !text.startsWith('0000') ? timestamp(text) : cannotRead(text, 'a timestamp');
}

/** The conversions in which the evaluator follows JavaScript, and the server Go. */
export function conversionFunctions(): CelFunc[] {
  return [
    defineFunction('int', [STRING], (text: string) => toInteger(text, true)),
    defineFunction('uint', [STRING], (text: string) => celUint(toInteger(text, false))),
    defineFunction('double', [STRING], toDouble),
    defineFunction('string', [CelScalar.DOUBLE], fromDouble),
    defineFunction('duration', [STRING], toDuration),
    defineFunction('timestamp', [STRING], toTimestamp),
  ];
}
