import { isIPv4, isIPv6 } from 'node:net';

/** An address, or with a shorter prefix a network. */
export interface Ip {
  readonly value: bigint;
  readonly bits: 32 | 128;
  readonly prefix: number;
}

function joined(parts: readonly number[], width: bigint): bigint {
  return parts.reduce((value, part) => (value << width) | BigInt(part), 0n);
}

function groupsOf(text: string): number[] {
  return text
    .split(':')
    .filter(Boolean)
    .flatMap((group) => {
      const embedded = group.includes('.') ? Number(tryParseIp(group)?.value) : undefined;
      return embedded === undefined ? [parseInt(group, 16)] : [embedded >>> 16, embedded & 0xffff];
    });
}

/** With no zone and no leading zeros. */
export function tryParseIp(text: string): Ip | undefined {
  if (isIPv4(text)) return { value: joined(text.split('.').map(Number), 8n), bits: 32, prefix: 32 };
  if (!isIPv6(text) || text.includes('%')) return undefined;
  const [head = [], tail = []] = text.split('::').map(groupsOf);
  const zeros = Array<number>(8 - head.length - tail.length).fill(0);
  return { value: joined([...head, ...zeros, ...tail], 16n), bits: 128, prefix: 128 };
}

export function tryParseCidr(text: string): Ip | undefined {
  const [, address = '', prefix] = /^(.+)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const ip = tryParseIp(address);
  return ip && Number(prefix) <= ip.bits ? { ...ip, prefix: Number(prefix) } : undefined;
}

export function maskIp(ip: Ip): Ip {
  const hostBits = BigInt(ip.bits - ip.prefix);
  return { ...ip, value: (ip.value >> hostBits) << hostBits };
}

export function isInNetwork(ip: Ip, network: Ip): boolean {
  return ip.bits === network.bits && maskIp({ ...ip, prefix: network.prefix }).value === maskIp(network).value;
}

/** The canonical form of the address. */
export function formatIp({ value, bits }: Ip): string {
  const digits = value.toString(16).padStart(bits / 4, '0');
  if (bits === 32) return Buffer.from(digits, 'hex').join('.');
  // URLs shorten an address by the same rules.
  return new URL(`http://[${digits.replace(/.{4}(?!$)/g, '$&:')}]`).hostname.slice(1, -1);
}
