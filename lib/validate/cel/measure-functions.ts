import { type CelFunc, celList, type CelValue } from '@bufbuild/cel';
import type SemVer from 'semver/classes/semver';
import parseSemver from 'semver/functions/parse';
import {
  dnsLabel,
  dnsSubdomain,
  labelValue,
  type NameFormat,
  qualifiedName,
  serviceName,
} from '../../kubernetes/names';
import { nanosPerUnit, parseQuantity } from '../../kubernetes/quantity';
import { tryFindFormat } from '../custom/formats';
import { BOOL, DYN, defineFunction, defineMethod, fail, giveUp, STRING } from './define';
import { contentOf, opaque, opaqueTypeOf, optional } from './values';

interface Quantity {
  readonly nanos: bigint;
  /** Written with no fraction. The server does not take `1000m` or `1.0` for an integer. */
  readonly isWhole: boolean | undefined;
}

function tryParseQuantity(text: string): Quantity | undefined {
  const nanos = text === text.trim() ? parseQuantity(text) : undefined;
  if (nanos === undefined) return undefined;
  const isPlain = /^[+-]?\d{1,9}([kMG]|[KMG]i)?$/.test(text);
  const isFraction = nanos % nanosPerUnit !== 0n || /^[+-]?\d{1,9}(\.\d{1,6}|[num])$/.test(text);
  return { nanos, isWhole: isPlain || (isFraction ? false : undefined) };
}

function wrapQuantity(quantity: Quantity): CelValue {
  return opaque('quantity', quantity, String(quantity.nanos));
}

function quantityOf(value: CelValue): Quantity {
  if (typeof value === 'bigint') return { nanos: value * nanosPerUnit, isWhole: true };
  return contentOf(value, 'quantity') as Quantity;
}

function add(left: CelValue, right: CelValue, sign: bigint): CelValue {
  const [a, b] = [quantityOf(left), quantityOf(right)];
  return wrapQuantity({ nanos: a.nanos + sign * b.nanos, isWhole: (a.isWhole && b.isWhole) || undefined });
}

function isInteger(value: CelValue): boolean {
  return quantityOf(value).isWhole ?? giveUp('whether the server holds this quantity as an integer');
}

function tryParseVersion(text: string, normalize = false): SemVer | undefined {
  let version = text;
  if (normalize) {
    const parts = /^v?([^.]*)(?:\.([^.]*))?(?:\.(.*))?$/s.exec(text)?.slice(1) ?? [];
    version = parts.map((part = '0') => part.replace(/^0+(?=\d)/, '')).join('.');
  }
  // npm's parser would also take spaces and a leading v.
  return /^\d\S*$/.test(version) ? (parseSemver(version) ?? undefined) : undefined;
}

function version(text: string, normalize?: boolean): CelValue {
  const parsed = tryParseVersion(text, normalize) ?? fail('the text is no semantic version');
  return opaque('semver', parsed, parsed.version);
}

function compare(left: CelValue, right: CelValue): bigint {
  if (opaqueTypeOf(left) === 'semver') {
    return BigInt((contentOf(left, 'semver') as SemVer).compare(contentOf(right, 'semver') as SemVer));
  }
  const difference = quantityOf(left).nanos - quantityOf(right).nanos;
  return difference < 0n ? -1n : difference > 0n ? 1n : 0n;
}

function namedFormats(): Map<string, NameFormat> {
  const formats = new Map(Object.entries({ qualifiedName, labelValue }));
  for (const [name, format] of Object.entries({
    dns1123Label: dnsLabel,
    dns1123Subdomain: dnsSubdomain,
    dns1035Label: serviceName,
  })) {
    formats.set(name, format);
    formats.set(`${name}Prefix`, { ...format, test: (text) => format.test(text.replace(/.-$/, 'a')) });
  }
  for (const name of ['uri', 'uuid', 'byte', 'date', 'datetime']) formats.set(name, tryFindFormat(name) as NameFormat);
  return formats;
}

/** Kubernetes' libraries for quantities, semantic versions and named formats. */
export function measureFunctions(): CelFunc[] {
  const formats = new Map([...namedFormats()].map(([name, format]) => [name, opaque('format', format, name)]));
  const isVersion = (text: string, normalize?: boolean): boolean => tryParseVersion(text, normalize) !== undefined;
  return [
    defineFunction('quantity', [STRING], (text: string) =>
      wrapQuantity(tryParseQuantity(text) ?? fail('the text is no quantity')),
    ),
    defineFunction('isQuantity', [STRING], (text: string) => tryParseQuantity(text) !== undefined),
    defineFunction('sign', [DYN], (value: CelValue) => compare(value, 0n)),
    defineMethod('isInteger', [DYN], isInteger),
    defineMethod('asInteger', [DYN], (value: CelValue) =>
      isInteger(value) ? quantityOf(value).nanos / nanosPerUnit : fail('the quantity is no integer'),
    ),
    defineMethod(
      'asApproximateFloat',
      [DYN],
      (value: CelValue) => Number(quantityOf(value).nanos) / Number(nanosPerUnit),
    ),
    defineMethod('add', [DYN, DYN], (left: CelValue, right: CelValue) => add(left, right, 1n)),
    defineMethod('sub', [DYN, DYN], (left: CelValue, right: CelValue) => add(left, right, -1n)),
    defineMethod('compareTo', [DYN, DYN], compare),
    defineMethod('isGreaterThan', [DYN, DYN], (left: CelValue, right: CelValue) => compare(left, right) > 0n),
    defineMethod('isLessThan', [DYN, DYN], (left: CelValue, right: CelValue) => compare(left, right) < 0n),
    ...[[STRING], [STRING, BOOL]].flatMap((parameters) => [
      defineFunction('semver', parameters, version),
      defineFunction('isSemver', parameters, isVersion),
    ]),
    ...(['major', 'minor', 'patch'] as const).map((part) =>
      defineMethod(part, [DYN], (value: CelValue) => BigInt((contentOf(value, 'semver') as SemVer)[part])),
    ),
    ...[...formats].map(([name, format]) => defineFunction(`format.${name}`, [], () => format)),
    defineFunction('format.named', [STRING], (name: string) => optional(formats.get(name))),
    defineMethod('validate', [DYN, STRING], (value: CelValue, text: string) => {
      const format = contentOf(value, 'format') as NameFormat;
      return optional(format.test(text) ? undefined : celList([`use ${format.description}`]));
    }),
  ];
}
