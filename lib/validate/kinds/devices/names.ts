import { dnsSubdomain, type NameFormat } from '../../../kubernetes/names';
import { csiDriverName } from '../formats';

function isAttribute(name: string): boolean {
  const [id = '', domain, ...rest] = name.split('/').reverse();
  // The server does not look at a name with several slashes.
  return rest.length > 0 || (/^[A-Za-z_]\w{0,31}$/.test(id) && (domain === undefined || csiDriverName.test(domain)));
}

const identifier = 'at most 32 letters, digits and underscores, not starting with a digit';

export const attributeName: NameFormat = {
  test: isAttribute,
  description: `an optional domain and slash, then ${identifier}`,
};

export const fullAttributeName: NameFormat = {
  test: (name) => name.includes('/') && isAttribute(name),
  description: `a domain and a slash, then ${identifier}`,
};

export const poolName: NameFormat = {
  test: (name) => name.length <= 253 && name.split('/').every(dnsSubdomain.test),
  description: 'lower-case domain names joined by slashes, of at most 253 characters in all',
};

const [number, prerelease] = ['(0|[1-9]\\d*)', '(0|[1-9]\\d*|\\d*[A-Za-z-][\\dA-Za-z-]*)'];
const version = new RegExp(
  `^${number}\\.${number}\\.${number}(-${prerelease}(\\.${prerelease})*)?(\\+[\\dA-Za-z-]+(\\.[\\dA-Za-z-]+)*)?$`,
);

export const semanticVersion: NameFormat = {
  test: (text) => text.length <= 64 && version.test(text),
  description: "a semantic version such as 1.2.3, with no 'v', of at most 64 characters",
};
