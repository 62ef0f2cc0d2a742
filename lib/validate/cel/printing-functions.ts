// How the server turns values into text. The evaluator follows JavaScript and a later standard of format().
import { type CelFunc, type CelList, type CelValue, isCelList, isCelType, isCelUint } from '@bufbuild/cel';
import { CelScalar, objectType } from '@bufbuild/cel';
import { isReflectMessage } from '@bufbuild/protobuf/reflect';
import { DurationSchema, TimestampSchema } from '@bufbuild/protobuf/wkt';
import { defineFunction, defineMethod, fail, giveUp, LIST, STRING } from './define';
import { formatClauses } from './format';
import { formatTimestamp, nanosOf } from './values';

/** Go's %g, which has an exponent of at least two digits from a million on. */
function fromDouble(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  const [digits, exponent] = value.toExponential().split('e') as [string, string];
  if (Number(exponent) >= -4 && Number(exponent) < 6) return Object.is(value, -0) ? '-0' : String(value);
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

function fromDuration(value: CelValue): string {
  const seconds = Number(nanosOf(value)) / 1e9;
  return `${Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/\.?0+$/, '') : seconds}s`;
}

function fromItem(item: CelValue): string {
  if (typeof item === 'string') return JSON.stringify(item);
  const isPlain = typeof item === 'bigint' || typeof item === 'boolean' || isCelUint(item) || isCelList(item);
  return isPlain ? toText(item) : giveUp('format() of this list');
}

function toText(value: CelValue): string {
  if (typeof value === 'number') return fromDouble(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (isCelUint(value)) return String(value.value);
  if (isCelType(value)) return value.name;
  if (isCelList(value)) return `[${[...value].map(fromItem).join(', ')}]`;
  if (!isReflectMessage(value)) return giveUp('format() of a map');
  return value.desc === DurationSchema ? fromDuration(value) : formatTimestamp(value);
}

/** With commas between thousands, and a tie rounded to the even digit. */
function toFixed(value: number, digits: number): string {
  if (!(Math.abs(value) < 1e21) || digits > 20) return giveUp('format() of this number');
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: 'halfEven' as const };
  // Given a number, the formatter would round its shortest form and not its exact value.
  return new Intl.NumberFormat('en-US', options).format(value.toFixed(100) as unknown as number);
}

const radixes: Readonly<Record<string, number>> = { d: 10, b: 2, o: 8, x: 16 };

function print(letter: string, precision: string | undefined, given: CelValue): string {
  const value = isCelUint(given) ? given.value : given;
  if (letter === 's') return toText(value);
  if (letter === 'X') return print('x', precision, value).toUpperCase();
  if (letter === 'f' && typeof value === 'number') return toFixed(value, Number(precision?.slice(1) ?? 6));
  if (letter === 'b' && typeof value === 'boolean') return String(Number(value));
  if (letter === 'x' && (typeof value === 'string' || value instanceof Uint8Array))
    return Buffer.from(value).toString('hex');
  if (typeof value === 'bigint' && letter in radixes) return value.toString(radixes[letter]);
  const isRare = letter === 'e' || (letter === 'f' && typeof value === 'string');
  return isRare ? giveUp(`%${letter} in format()`) : fail(`%${letter} cannot print this value`);
}

function format(template: string, values: CelList): string {
  let index = 0;
  return template.replace(formatClauses, (clause, precision?: string, letter: string = '') => {
    if (clause === '%%') return '%';
    return index < values.size
      ? print(letter, precision, values.get(index++) as CelValue)
      : fail('format() lacks a value');
  });
}

export function printingFunctions(): CelFunc[] {
  const types = [CelScalar.DOUBLE, objectType(DurationSchema), objectType(TimestampSchema)];
  return [
    ...types.map((type) => defineFunction('string', [type], toText)),
    defineMethod('format', [STRING, LIST], format),
  ];
}
