/** One of Kubernetes' rules for names. */
export interface NameFormat {
  readonly test: (name: string) => boolean;
  /** Completes "use …" in a message. */
  readonly description: string;
}

function format(pattern: RegExp, maxLength: number, characters: string): NameFormat {
  return {
    test: (name) => typeof name === 'string' && name.length <= maxLength && pattern.test(name),
    description: `at most ${maxLength} ${characters}`,
  };
}

/** RFC 1123: namespaces, containers, volumes. */
export const dnsLabel = format(
  /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/,
  63,
  'lower-case letters, digits and dashes, with no dash at either end',
);

/** RFC 1035: Services. */
export const serviceName = format(
  /^[a-z]([-a-z0-9]*[a-z0-9])?$/,
  63,
  'lower-case letters, digits and dashes, starting with a letter and not ending with a dash',
);

/** Most objects. */
export const dnsSubdomain = format(
  /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/,
  253,
  'lower-case letters, digits, dashes and dots, with a letter or digit at both ends and around each dot',
);

export const labelValue = format(
  /^([A-Za-z0-9]([-\w.]*[A-Za-z0-9])?)?$/,
  63,
  'letters, digits, dashes, underscores and dots, with a letter or digit at both ends',
);

/** Keys of labels and annotations. */
export const qualifiedName: NameFormat = {
  test(name) {
    const slash = name.indexOf('/');
    const last = name.slice(slash + 1);
    return last !== '' && labelValue.test(last) && (slash < 0 || dnsSubdomain.test(name.slice(0, slash)));
  },
  description: `an optional lower-case domain and slash, then ${labelValue.description}`,
};

/** A container's port. */
export const portName = format(
  /^(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/,
  15,
  'lower-case letters, digits and single dashes, with at least one letter and no dash at either end',
);

/** Keys of ConfigMaps and Secrets. */
export const dataKey = format(
  /^(?!\.$|\.\.)[-\w.]+$/,
  253,
  'letters, digits, dashes, underscores and dots, not starting with two dots',
);
