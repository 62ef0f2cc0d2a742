import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { valueAt } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord } from '../../kubernetes/json';
import { tryParseYaml } from '../../yaml/read';
import { ReadError } from '../../yaml/read-error';
import { checkEntry, type Entries, type Section } from './model';

/** Several files as one. Paths in it are absolute. */
export type Kubeconfig = { readonly [Name in Section]: Map<string, Entries[Name]> } & { currentContext?: string };

const pathFields: Readonly<Record<Section, readonly string[]>> = {
  cluster: ['certificate-authority'],
  context: [],
  user: ['client-certificate', 'client-key', 'tokenFile'],
};

/** An empty field counts as absent, and a path starts at the file that names it. */
function tidied(section: Section, entry: JsonRecord, folder: string): JsonRecord {
  const given = Object.entries(entry).filter(([, value]) => value !== null && value !== '');
  const placed = ([key, value]: [string, unknown]): [string, unknown] => {
    if (pathFields[section].includes(key)) return [key, resolve(folder, String(value))];
    // A bare command is looked up in PATH.
    const command = key === 'exec' ? String(valueAt(value, ['command'])) : '';
    return [key, /[/\\]/.test(command) ? { ...(value as object), command: resolve(folder, command) } : value];
  };
  return Object.fromEntries(given.map(placed));
}

function addSection(into: Map<string, unknown>, section: Section, root: JsonRecord, file: string): void {
  const mistake = (text: string): Error => new Error(`cannot read the kubeconfig ${file}: ${text}`);
  const items = root[`${section}s`] ?? [];
  if (!Array.isArray(items)) throw mistake(`${section}s should be a list`);
  const names = new Set<string>();
  for (const item of items) {
    const [name, entry] = [String(valueAt(item, ['name']) ?? ''), valueAt(item, [section]) ?? {}];
    if (names.has(name)) throw mistake(`it has two ${section}s called '${name}'; remove or rename one`);
    names.add(name);
    const wrong = checkEntry(section, entry);
    if (wrong) throw mistake(`in the ${section} '${name}', ${wrong}`);
    if (!into.has(name)) into.set(name, tidied(section, entry as JsonRecord, dirname(file)));
  }
}

/** Undefined if there is no such file. */
function tryRead(file: string): JsonRecord | undefined {
  let content: Buffer;
  try {
    content = readFileSync(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw new Error(`cannot read the kubeconfig ${file}: ${message}`, { cause: error });
  }
  const { documents, problems } = tryParseYaml(content, file);
  // Here kubectl lets the last of two equal keys count.
  const faults = problems.filter(({ rule }) => rule !== 'duplicate-key');
  if (faults.length > 0) throw new Error(`cannot read the kubeconfig ${new ReadError(faults).message}`);
  const root = documents[0]?.value ?? {};
  if (isRecord(root) && (root.kind ?? 'Config') === 'Config') return root;
  throw new Error(`${file} is no kubeconfig, which is a mapping with kind: Config`);
}

/** The file given, or else those of KUBECONFIG, or else ~/.kube/config. The first to name a thing has all of it. */
export function readKubeconfig(given: string | undefined): Kubeconfig {
  const listed = process.env.KUBECONFIG
    ? process.env.KUBECONFIG.split(delimiter)
    : [join(homedir(), '.kube', 'config')];
  const merged: Kubeconfig = { cluster: new Map(), context: new Map(), user: new Map() };
  for (const file of given ? [given] : new Set(listed.filter(Boolean))) {
    const root = tryRead(file);
    if (!root && given) throw new Error(`--kubeconfig: there is no file ${given}`);
    if (!root) continue;
    for (const section of ['cluster', 'context', 'user'] as const) addSection(merged[section], section, root, file);
    merged.currentContext ||= String(root['current-context'] ?? '');
  }
  return merged;
}
