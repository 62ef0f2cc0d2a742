export interface Url {
  readonly scheme: string;
  readonly user: string | undefined;
  /** With the port. */
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

const badEscape = /%(?![\da-f]{2})/i;
const hostSyntax = /^(\[[^\s/]*\]|([\w.~!$&'()*+,;=:<>"[\]\u0080-\uffff-]|%[89a-f][\da-f]|%25)*)(:\d*)?$/i;

/** An absolute URL or an absolute path, as Go reads the target of a request. JavaScript's URL takes and repairs more. */
export function tryParseUrl(text: string): Url | undefined {
  // eslint-disable-next-line no-control-regex
  if (/[\0-\x1f\x7f]/.test(text)) return undefined;
  const [, scheme = '', rest = '', query = ''] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?(.*))?$/is.exec(text) ?? [];
  const url = { scheme: scheme.toLowerCase(), user: undefined, host: '', path: '', query };
  if (!rest.startsWith('/')) return scheme !== '' || text === '*' ? url : undefined;
  const [, user, host = '', path = rest] = (scheme && /^\/\/(?:([^/]*)@)?([^/]*)(.*)$/s.exec(rest)) || [];
  if (user !== undefined && (!/^[\w.:~!$&'()*+,;=%@-]*$/.test(user) || badEscape.test(user))) return undefined;
  const hasBadPort = host.startsWith('[') ? !/\](:\d*)?$/.test(host) : host.includes(':') && !/:\d*$/.test(host);
  return hasBadPort || !hostSyntax.test(host) || badEscape.test(path) ? undefined : { ...url, user, host, path };
}
