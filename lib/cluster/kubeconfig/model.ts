import { type FieldPath, formatPath, valueAt } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';

// The entries of a kubeconfig, under the file's own names.

export interface ClusterEntry {
  readonly server?: string;
  readonly 'tls-server-name'?: string;
  readonly 'insecure-skip-tls-verify'?: boolean;
  readonly 'certificate-authority'?: string;
  readonly 'certificate-authority-data'?: string;
  readonly 'proxy-url'?: string;
  readonly extensions?: readonly { readonly name?: string; readonly extension?: unknown }[];
}

export interface ContextEntry {
  readonly cluster?: string;
  readonly user?: string;
  readonly namespace?: string;
}

export interface ExecEntry {
  readonly apiVersion?: string;
  readonly command?: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { readonly name: string; readonly value?: string }[] | null;
  readonly installHint?: string;
  readonly provideClusterInfo?: boolean;
  readonly interactiveMode?: string;
}

export interface UserEntry {
  readonly 'client-certificate'?: string;
  readonly 'client-certificate-data'?: string;
  readonly 'client-key'?: string;
  readonly 'client-key-data'?: string;
  readonly token?: string;
  readonly tokenFile?: string;
  readonly username?: string;
  readonly password?: string;
  readonly as?: string;
  readonly 'as-uid'?: string;
  readonly 'as-groups'?: readonly string[];
  readonly 'as-user-extra'?: Readonly<Record<string, readonly string[]>>;
  readonly exec?: ExecEntry;
  readonly 'auth-provider'?: object;
}

export interface Entries {
  readonly cluster: ClusterEntry;
  readonly context: ContextEntry;
  readonly user: UserEntry;
}

export type Section = keyof Entries;

const types = {
  text: (value: unknown) => typeof value === 'string',
  'true or false': (value: unknown) => typeof value === 'boolean',
  'a list': Array.isArray,
  'a mapping': isRecord,
};

const fieldTypes: Readonly<Record<Section, Partial<Record<keyof typeof types, readonly string[]>>>> = {
  cluster: {
    text: ['server', 'tls-server-name', 'certificate-authority', 'certificate-authority-data', 'proxy-url'],
    'true or false': ['insecure-skip-tls-verify'],
    'a list': ['extensions'],
  },
  context: { text: ['cluster', 'user', 'namespace'] },
  user: {
    text: [
      'client-certificate-data',
      'client-key-data',
      'token',
      'username',
      'password',
      'as',
      'as-uid',
      'exec.command',
    ],
    'a list': ['as-groups', 'exec.args', 'exec.env'],
    'a mapping': ['as-user-extra', 'exec', 'auth-provider'],
  },
};

/** What is wrong with an entry. It quotes no value, since that may be a secret. */
export function checkEntry(section: Section, entry: unknown): string | undefined {
  if (!isRecord(entry)) return `${section} should be a mapping`;
  for (const [type, test] of Object.entries(types)) {
    const paths: FieldPath[] = fieldTypes[section][type as keyof typeof types]?.map((each) => each.split('.')) ?? [];
    const wrong = paths.find((path) => valueAt(entry, path) != null && !test(valueAt(entry, path)));
    if (wrong) return `${formatPath(wrong)} should be ${type}`;
  }
  return undefined;
}
