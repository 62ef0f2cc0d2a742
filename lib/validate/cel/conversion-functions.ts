import { type CelFunc, celUint, type CelValue } from '@bufbuild/cel';
import { tryParseGoDuration } from '../custom/duration';
import { isTime } from '../schema/encodings';
import { defineFunction, fail, INT, STRING } from './define';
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

function toDuration(text: string): CelValue {
  return duration(tryParseGoDuration(text) ?? cannotRead(text, 'a duration'));
}

function toTimestamp(text: string): CelValue {
  return isTime(text) && !text.startsWith('0000') ? timestamp(text) : cannotRead(text, 'a timestamp');
}

function fromUnixTime(seconds: bigint): CelValue {
  const date = new Date(Number(seconds) * 1000);
  return date.getUTCFullYear() > 0
    ? toTimestamp(date.toISOString())
    : fail(`${seconds} is out of range for a timestamp`);
}

function toBool(text: string): boolean {
  return (
    /^(1|t|T|true|True|TRUE)$/.test(text) || (!/^(0|f|F|false|False|FALSE)$/.test(text) && cannotRead(text, 'a bool'))
  );
}

const fromText = new Map<string, (text: string) => CelValue>([
  ['int', (text) => toInteger(text, true)],
  ['uint', (text) => celUint(toInteger(text, false))],
  ['double', toDouble],
  ['bool', toBool],
  ['duration', toDuration],
  ['timestamp', toTimestamp],
]);

/** Why a function such as `int` cannot read the text. Undefined if it can, or if it is no conversion. */
export function tryFindConversionFault(name: string, text: string): string | undefined {
  try {
    fromText.get(name)?.(text);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** The conversions in which the evaluator follows JavaScript, and the server Go. */
export function conversionFunctions(): CelFunc[] {
  const readers = [...fromText].map(([name, convert]) => defineFunction(name, [STRING], convert));
  return [...readers, defineFunction('timestamp', [INT], fromUnixTime)];
}
