import { isIPv6 } from 'node:net';
import { portName } from '../../kubernetes/names';
import type { IntOrString } from '../../kubernetes/types';
import { inRange, matches, unique } from './expect';
import type { Field } from './field';
import { isOn } from './gates';

export const protocols = ['TCP', 'UDP', 'SCTP'];

export interface Address {
  readonly bits: 32 | 128;
  readonly number: bigint;
}

export interface Network extends Address {
  readonly prefix: number;
}

// The server still takes leading zeros, and reads them as decimal.
function parseIPv4(text: string): bigint | undefined {
  if (!/^\d+\.\d+\.\d+\.\d+$/.test(text)) return undefined;
  const bytes = text.split('.').map(Number);
  return bytes.some((byte) => byte > 255) ? undefined : BigInt(bytes.reduce((sum, byte) => sum * 256 + byte));
}

function parseIPv6(text: string): bigint | undefined {
  if (!isIPv6(text) || text.includes('%')) return undefined;
  const groupsOf = (part: string): bigint[] =>
    part
      .split(':')
      .filter(Boolean)
      .flatMap((group) => {
        const embedded = parseIPv4(group);
        return embedded === undefined ? [BigInt(`0x${group}`)] : [embedded >> 16n, embedded & 0xffffn];
      });
  const [head = [], tail = []] = text.split('::').map(groupsOf);
  const groups = [...head, ...Array<bigint>(8 - head.length - tail.length).fill(0n), ...tail];
  return groups.reduce((sum, group) => (sum << 16n) | group);
}

/** An IPv4 address written as IPv6 counts as IPv4. */
export function parseAddress(text: string): Address | undefined {
  const short = parseIPv4(text);
  if (short !== undefined) return { bits: 32, number: short };
  const long = parseIPv6(text);
  if (long === undefined) return undefined;
  return long >> 32n === 0xffffn ? { bits: 32, number: long & 0xffffffffn } : { bits: 128, number: long };
}

function parseNetwork(text: string): Network | undefined {
  const [, start = '', length] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(start);
  const prefix = Number(length) - (address?.bits === 32 && start.includes(':') ? 96 : 0);
  return address && prefix <= address.bits ? { ...address, prefix } : undefined;
}

export function contains(network: Network, address: Address): boolean {
  const hostBits = BigInt(network.bits - network.prefix);
  return network.bits === address.bits && network.number >> hostBits === address.number >> hostBits;
}

function formatAddress({ bits, number }: Address): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (number >> shift) & 0xffn).join('.');
  const groups = number.toString(16).padStart(32, '0').match(/.{4}/g) ?? [];
  return new URL(`http://[${groups.join(':')}]`).hostname.slice(1, -1);
}

/** Leading zeros, and IPv4 written as IPv6, which programs read in different ways. */
function isAmbiguous(text: string, { bits }: Address): boolean {
  return bits === 32 ? /:|(^|[./])0\d/.test(text) : /\/0\d/.test(text);
}

/** Newer kinds take only the `canonical` way of writing an address. The others refuse what is ambiguous, or nothing. */
type Form = 'canonical' | 'any';

function checkForm(field: Field<string>, form: Form, canonical: string, isClear: boolean): void {
  if (form === 'canonical' ? field.value === canonical : isClear || !isOn('StrictIPCIDRValidation', field)) return;
  field.refuse('invalid-address', isClear ? 'not in its usual form' : 'can be read in two ways', `write ${canonical}`);
}

export function checkAddress(field: Field<string>, form: Form = 'any'): Address | undefined {
  if (field.value === undefined) return undefined;
  const address = parseAddress(field.value);
  if (!address) field.refuse('invalid-address', 'not an IP address', 'use one such as 10.0.0.1 or 2001:db8::1');
  else checkForm(field, form, formatAddress(address), !isAmbiguous(field.value, address));
  return address;
}

export function checkNetwork(field: Field<string>, form: Form = 'any'): Network | undefined {
  if (field.value === undefined) return undefined;
  const network = parseNetwork(field.value);
  if (!network) {
    field.refuse('invalid-address', 'not a CIDR range', 'use one such as 10.0.0.0/8, or 10.0.0.1/32 for one address');
    return undefined;
  }
  const hostBits = BigInt(network.bits - network.prefix);
  const number = (network.number >> hostBits) << hostBits;
  const isClear = number === network.number && !isAmbiguous(field.value, network);
  checkForm(field, form, `${formatAddress({ ...network, number })}/${network.prefix}`, isClear);
  return network;
}

/** One range, or one of each family. */
export function checkNetworkPair(ranges: readonly Field<string>[], form: Form): void {
  const families = new Set<number>();
  for (const range of ranges) unique(range.holding(checkNetwork(range, form)?.bits), families, 'family');
}

const localRanges = ['0.0.0.0/32', '127.0.0.0/8', '169.254.0.0/16', '224.0.0.0/24', '::/127', 'fe80::/10'];

/** An address to which other machines can send traffic. */
export function checkRoutableAddress(field: Field<string>): Address | undefined {
  const address = checkAddress(field);
  if (!address) return undefined;
  const isLinkMulticast = ((address.number >> 112n) & 0xff0fn) === 0xff02n;
  if (isLinkMulticast || localRanges.map(parseNetwork).some((range) => range && contains(range, address))) {
    field.refuse(
      'invalid-address',
      'an unspecified, loopback or link-local address',
      'use one that other machines can reach',
    );
  }
  return address;
}

export function checkPortNumber(field: Field<number>): void {
  inRange(field, 1, 65535);
}

export function checkPortNumberOrName(field: Field<IntOrString>): void {
  const { value } = field;
  if (typeof value !== 'string') checkPortNumber(field.holding(value));
  else if (/^\d+$/.test(value))
    field.refuse('invalid-name', 'text is read as the name of a port', 'write the number without quotes');
  else matches(field.holding(value), portName);
}
