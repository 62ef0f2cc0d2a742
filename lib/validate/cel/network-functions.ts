import type { CelFunc, CelValue } from '@bufbuild/cel';
import { formatIp, type Ip, isInNetwork, maskIp, tryParseCidr, tryParseIp } from '../custom/ip';
import { tryParseUrl, type Url } from '../custom/url';
import { DYN, defineFunction, defineMethod, fail, STRING } from './define';
import { contentOf, opaque, opaqueTypeOf } from './values';

/** Rules refuse an IPv4 address in IPv6 form. */
function strict(ip: Ip | undefined): Ip | undefined {
  return ip?.bits === 128 && ip.value >> 32n === 0xffffn ? undefined : ip;
}

function textOf(ip: Ip, type: string): string {
  return type === 'ip' ? formatIp(ip) : `${formatIp(ip)}/${ip.prefix}`;
}

function wrap(ip: Ip, type: 'ip' | 'cidr'): CelValue {
  return opaque(type, ip, textOf(ip, type));
}

/** From text, or from a value of that type. */
function read(value: CelValue, type: 'ip' | 'cidr'): Ip {
  if (typeof value !== 'string') return contentOf(value, type) as Ip;
  return (
    strict(type === 'ip' ? tryParseIp(value) : tryParseCidr(value)) ?? fail(`the text is no ${type.toUpperCase()}`)
  );
}

function isAmong(value: CelValue, networks: string): boolean {
  return networks.split(' ').some((network) => isInNetwork(read(value, 'ip'), read(network, 'cidr')));
}

const ranges = {
  isUnspecified: '0.0.0.0/32 ::/128',
  isLoopback: '127.0.0.0/8 ::1/128',
  isLinkLocalUnicast: '169.254.0.0/16 fe80::/10',
  isLinkLocalMulticast: ['224.0.0.0/24', ...[...'0123456789abcdef'].map((flags) => `ff${flags}2::/16`)].join(' '),
};
const notGlobal = `${ranges.isUnspecified} ${ranges.isLoopback} ${ranges.isLinkLocalUnicast} 224.0.0.0/4 ff00::/8 255.255.255.255/32`;

function queryOf({ query }: Url): Map<string, string[]> {
  const values = new Map<string, string[]>();
  const pairs = query.split('&').filter((pair) => !/;|%(?![\da-f]{2})/i.test(pair));
  for (const [key, value] of new URLSearchParams(pairs.join('&'))) values.set(key, [...(values.get(key) ?? []), value]);
  return values;
}

const urlParts: Readonly<Record<string, (url: Url) => unknown>> = {
  getScheme: (url) => url.scheme,
  getHost: (url) => url.host,
  getHostname: (url) => url.host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'),
  getPort: (url) => /:(\d*)$/.exec(url.host)?.[1] ?? '',
  getEscapedPath: (url) => url.path.replace(/[^\w.~$&+,/:;=@%!'()*[\]-]/gu, encodeURIComponent),
  getQuery: queryOf,
};

/** Kubernetes' libraries for addresses, networks and URLs. */
export function networkFunctions(): CelFunc[] {
  const url = (text: string): Url =>
    (tryParseUrl(text) && tryParseUrl(text.replace(/#.*/s, ''))) || fail('the text is no absolute URL or path');
  return [
    defineFunction('ip', [STRING], (text: string) => wrap(read(text, 'ip'), 'ip')),
    defineFunction('cidr', [STRING], (text: string) => wrap(read(text, 'cidr'), 'cidr')),
    defineFunction('isIP', [STRING], (text: string) => strict(tryParseIp(text)) !== undefined),
    defineFunction('isCIDR', [STRING], (text: string) => strict(tryParseCidr(text)) !== undefined),
    defineFunction('ip.isCanonical', [STRING], (text: string) => formatIp(read(text, 'ip')) === text),
    defineFunction('string', [DYN], (value: CelValue) => {
      const type = opaqueTypeOf(value) === 'ip' ? 'ip' : 'cidr';
      return textOf(read(value, type), type);
    }),
    defineMethod('family', [DYN], (ip: CelValue) => (read(ip, 'ip').bits === 32 ? 4n : 6n)),
    ...Object.entries(ranges).map(([name, networks]) =>
      defineMethod(name, [DYN], (ip: CelValue) => isAmong(ip, networks)),
    ),
    defineMethod('isGlobalUnicast', [DYN], (ip: CelValue) => !isAmong(ip, notGlobal)),
    defineMethod('ip', [DYN], (cidr: CelValue) => wrap(read(cidr, 'cidr'), 'ip')),
    defineMethod('masked', [DYN], (cidr: CelValue) => wrap(maskIp(read(cidr, 'cidr')), 'cidr')),
    defineMethod('prefixLength', [DYN], (cidr: CelValue) => BigInt(read(cidr, 'cidr').prefix)),
    defineMethod('containsIP', [DYN, DYN], (cidr: CelValue, ip: CelValue) =>
      isInNetwork(read(ip, 'ip'), read(cidr, 'cidr')),
    ),
    defineMethod('containsCIDR', [DYN, DYN], (cidr: CelValue, other: CelValue) => {
      const [outer, inner] = [read(cidr, 'cidr'), read(other, 'cidr')];
      return outer.prefix <= inner.prefix && isInNetwork(inner, outer);
    }),
    defineFunction('url', [STRING], (text: string) => opaque('url', url(text), text)),
    defineFunction('isURL', [STRING], (text: string) => tryParseUrl(text) !== undefined),
    ...Object.entries(urlParts).map(([name, part]) =>
      defineMethod(name, [DYN], (value: CelValue) => part(contentOf(value, 'url') as Url)),
    ),
  ];
}
