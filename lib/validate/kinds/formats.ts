import { dnsLabel, dnsSubdomain, type NameFormat, serviceName } from '../../kubernetes/names';
import type { Field } from './field';
import { isOn } from './gates';

/** Names that need only fit in a URL, such as those of RBAC objects. */
export const pathSegment: NameFormat = {
  test: (name) => name !== '.' && name !== '..' && !/[/%]/.test(name),
  description: "a name without '/' or '%', other than '.' and '..'",
};

/** The format for the start of a name, which may end in a dash. */
export function asPrefix(format: NameFormat): NameFormat {
  return { test: (name) => format.test(name.replace(/.-$/s, 'a')), description: format.description };
}

export const csiDriverName: NameFormat = {
  test: (name) => name.length <= 63 && dnsSubdomain.test(name.toLowerCase()),
  description: 'a domain name of at most 63 characters, such as ebs.csi.aws.com',
};

export const hostOrWildcard: NameFormat = {
  test: (name) => name.length <= 253 && dnsSubdomain.test(name.replace(/^\*\./, '')),
  description: "a lower-case host name with no port, which may start with '*.'",
};

export const fullDomainName: NameFormat = {
  test(name) {
    const parts = name.replace(/\.$/, '').split('.');
    return name.length <= 254 && parts.length >= 2 && parts.every(dnsLabel.test);
  },
  description: 'a lower-case domain name of at least two parts, such as example.com',
};

/** How controllers name themselves. */
export function domainPrefixedPath(maxLength: number): NameFormat {
  return {
    test(name) {
      const match = /^([^/]+)\/[\w/.~%!$&'()*+,;=:-]+$/.exec(name);
      return name.length <= maxLength && dnsSubdomain.test(match?.[1] ?? '');
    },
    description: `a domain and a path, such as example.com/controller, of at most ${maxLength} characters`,
  };
}

export const withoutBacksteps: NameFormat = {
  test: (path) => !/(^|\/)\.\.(\/|$)/.test(path),
  description: "a path with no '..' in it",
};

export const descendingPath: NameFormat = {
  test: (path) => !path.startsWith('/') && withoutBacksteps.test(path),
  description: "a relative path with no '..' in it",
};

/** A file that the kubelet writes into a volume, where names that start with two dots are its own. */
export const projectedPath: NameFormat = {
  test: (path) => descendingPath.test(path) && !path.startsWith('..'),
  description: "a relative path that neither starts with '..' nor steps up with it",
};

export const absolutePath: NameFormat = {
  test: (path) => path.startsWith('/'),
  description: "a path that starts with '/'",
};

export const unpadded: NameFormat = {
  test: (text) => text === text.trim(),
  description: 'text with no white space at either end',
};

export const signerName: NameFormat = {
  test(name) {
    const [domain = '', path, ...rest] = name.split('/');
    const isPath = path?.split('.').every(dnsSubdomain.test) === true;
    return name.length <= 571 && rest.length === 0 && isPath && fullDomainName.test(domain) && !domain.endsWith('.');
  },
  description: 'a lower-case domain and a name, such as example.com/clients',
};

export const trustBundleName: NameFormat = {
  test: (name) => dnsSubdomain.test(name.slice(name.lastIndexOf(':') + 1)),
  description: `an optional signer, as in example.com:clients:, then ${dnsSubdomain.description}`,
};

/** A Service's name may start with a digit once that is on by default. */
export function serviceNameFormat(where: Field): NameFormat {
  return isOn('RelaxedServiceNameValidation', where) ? dnsLabel : serviceName;
}
