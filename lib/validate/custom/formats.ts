import type { NameFormat } from '../../kubernetes/names';
import { isBase64, isDate } from '../schema/encodings';
import { tryParseDuration } from './duration';
import { tryParseCidr, tryParseIp } from './ip';
import { tryParseUrl } from './url';

function format(description: string, test: RegExp | ((text: string) => unknown)): NameFormat {
  return { description, test: (text) => Boolean(typeof test === 'function' ? test(text) : test.test(text)) };
}

function uuid(version = '', variant = ''): NameFormat {
  const hex = (count: number): string => `[0-9a-f]{${count}}`;
  const parts = [hex(8), hex(4), (version || hex(1)) + hex(3), (variant || hex(1)) + hex(3), hex(12)];
  return format(version ? `a UUID of version ${version}` : 'a UUID', new RegExp(`^${parts.join('-?')}$`, 'i'));
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time);
}

function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (Buffer.byteLength(text) > 255 || labels.some((label) => Buffer.byteLength(label) > 63)) return false;
  // The server lets a name of one label have a dash only in second place.
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text);
  const isLabel = (label: string): boolean => /^(?!-)[\d\p{S}\p{L}-]+(?<!-)$/u.test(label);
  return /^\p{L}{2,}$/u.test(labels.pop() ?? '') && labels.every(isLabel);
}

/** The common forms of RFC 5322, erring on the side of accepting. */
function isEmail(text: string): boolean {
  const address = /<([^<>]*)>/.exec(text)?.[1] ?? text.replace(/\(.*/s, '').replace(/^[^@"]*:|;\s*$/g, '');
  const atom = String.raw`[^\s()<>[\]:;@\\,".]+`;
  return new RegExp(String.raw`^(${atom}(\.${atom})*|".+")@ *(${atom}(\.${atom})*|\[.+\])$`).test(address.trim());
}

function withoutLeadingZeros(text: string): string {
  return text.replace(/(?<![\da-f])0+(?=[\da-f])/gi, '');
}

function checksum(digits: string, weigh: (digit: number, index: number) => number): number {
  return [...digits].reduce((sum, digit, index) => sum + weigh(digit === 'X' ? 10 : Number(digit), index), 0);
}

function isIsbn(text: string, length: 10 | 13): boolean {
  const digits = text.replace(/[\s-]/g, '');
  if (length === 10) return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, at) => digit * (at + 1)) % 11 === 0;
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, at) => digit * (at % 2 ? 3 : 1)) % 10 === 0;
}

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const luhn = (digit: number, at: number): number =>
    (digits.length - at) % 2 ? digit : ((digit * 2) % 10) + (digit > 4 ? 1 : 0);
  return /^[1-6]\d{12,18}$/.test(digits) && checksum(digits, luhn) % 10 === 0;
}

const channel = String.raw`\s*(0|[1-9]\d?|1\d\d|2[0-4]\d|25[0-5])\s*`;
const macAddress =
  /^(?:[\da-f]{2}([:-]))(?:[\da-f]{2}\1){4}(?:(?:[\da-f]{2}\1){2}|(?:[\da-f]{2}\1){14})?[\da-f]{2}$|^([\da-f]{4}\.){2}(([\da-f]{4}\.)|([\da-f]{4}\.){7})?[\da-f]{4}$/i;

let formats: Map<string, NameFormat> | undefined;

function listFormats(): Record<string, NameFormat> {
  return {
    bsonobjectid: format('24 hexadecimal digits', /^[\da-f]{24}$/i),
    uri: format('an absolute URL or path', tryParseUrl),
    email: format('an e-mail address', isEmail),
    hostname: format('a host name', isHostname),
    ipv4: format('an IPv4 address', (text) => text.includes('.') && tryParseIp(withoutLeadingZeros(text))),
    ipv6: format('an IPv6 address', (text) => text.includes(':') && tryParseIp(text)),
    cidr: format("a network such as '10.0.0.0/8'", (text) => tryParseCidr(withoutLeadingZeros(text))),
    mac: format('a MAC address', macAddress),
    uuid: uuid(),
    uuid3: uuid('3'),
    uuid4: uuid('4', '[89ab]'),
    uuid5: uuid('5', '[89ab]'),
    isbn: format('an ISBN', (text) => isIsbn(text, 10) || isIsbn(text, 13)),
    isbn10: format('an ISBN of 10 digits', (text) => isIsbn(text, 10)),
    isbn13: format('an ISBN of 13 digits', (text) => isIsbn(text, 13)),
    creditcard: format('a card number', isCardNumber),
    ssn: format("a number such as '123-45-6789'", /^\d{3}[- ]\d\d[- ]\d{4}$/),
    hexcolor: format("a color such as '#ff8800'", /^#?([\da-f]{3}){1,2}$/i),
    rgbcolor: format(
      "a color such as 'rgb(255,136,0)'",
      new RegExp(String.raw`^rgb\(${channel},${channel},${channel}\)$`),
    ),
    byte: format('base64', (text) => text !== '' && !/\s/.test(text) && isBase64(text)),
    date: format("a date such as '2024-01-31'", isDate),
    duration: format("a duration such as '1h30m'", (text) => tryParseDuration(text) !== undefined),
    datetime: format("a time such as '2024-01-31T12:00:00Z'", isDateTime),
  };
}

/** Undefined for a format that the server does not check. */
export function tryFindFormat(name: string): NameFormat | undefined {
  formats ??= new Map(Object.entries(listFormats()));
  return formats.get(name.replaceAll('-', ''));
}
