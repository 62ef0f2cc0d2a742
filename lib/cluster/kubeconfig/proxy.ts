import { BlockList, isIP } from 'node:net';

// HTTPS_PROXY, HTTP_PROXY and NO_PROXY, as Go programs read them.

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

function isInRange(host: string, range: string): boolean {
  const [address = '', bits] = range.split('/');
  const width = isIP(address) === 6 ? 128 : 32;
  const prefix = bits === undefined ? width : Number(bits);
  if (!isIP(host) || !isIP(address) || !Number.isInteger(prefix) || prefix < 0 || prefix > width) return false;
  const list = new BlockList();
  list.addSubnet(address, prefix, familyOf(address));
  return list.check(host, familyOf(host));
}

function isExempt(host: string, port: string, entry: string): boolean {
  if (entry === '*' || isInRange(host, entry)) return true;
  const [, name = entry, onlyPort = port] = /^\[(.*)\]:(\d+)$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port || name === '') return false;
  if (isIP(host)) return isInRange(host, name);
  // With a leading dot, only the names below it.
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

/** The proxy that the environment names for a server, if any. */
export function proxyFor(server: URL, environment: NodeJS.ProcessEnv): string | undefined {
  const variable = (name: string): string => environment[name] || environment[name.toLowerCase()] || '';
  const isSecure = server.protocol === 'https:';
  const proxy = variable(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const [host, port] = [server.hostname.replace(/^\[|\]$/g, ''), server.port || (isSecure ? '443' : '80')];
  if (!proxy || host === 'localhost') return undefined;
  const exemptions = ['127.0.0.0/8', '::1', ...variable('NO_PROXY').toLowerCase().split(',')];
  if (exemptions.some((entry) => isExempt(host, port, entry.trim()))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
