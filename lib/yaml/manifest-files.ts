import { closeSync, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { ReadError, type ReadProblem } from './read-error';
import { readLimits } from './read-limits';
import { tooLarge, tryParseYaml, type YamlDocument } from './read';

/** An object and where it was read. It has an apiVersion and a kind; nothing else has been checked. */
export interface SourcedObject {
  readonly object: KubernetesObject;
  readonly file: string;
  readonly lineOf: (path: FieldPath) => number;
}

export interface ManifestSet {
  readonly manifests: SourcedObject[];
  readonly problems: ReadProblem[];
  /** Files and packages in folders that look like YAML or JSON but hold no manifests. */
  readonly skipped: string[];
}

const manifestExtension = /\.(ya?ml|json)$/i;
// Tools' settings that have an apiVersion or a kind, or that are often no strict JSON.
const settingsFile = /^(kustomization\.ya?ml|Chart\.yaml|skaffold\.ya?ml|[jt]sconfig.*\.json)$/;
const settingsGroup = /^(kustomize\.config\.k8s\.io|kind\.x-k8s\.io)\//;

function unreadable(file: string, error: unknown): ReadProblem {
  const { code } = error as NodeJS.ErrnoException;
  const message = code === 'ENOENT' ? 'there is no such file or folder' : `it cannot be read (${code})`;
  return { file, rule: 'unreadable', message };
}

/** Undefined past the size limit. A pipe does not tell its size, so this reads in steps. */
function readBounded(file: string): Buffer | undefined {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const chunks: Buffer[] = [];
    for (let total = 0; Math.max(size, total) <= readLimits.fileBytes;) {
      // A file that has given its size most likely ends there, and a small buffer is enough to see that.
      const chunk = Buffer.allocUnsafe(size > total ? size - total : size > 0 && size === total ? 1 : 65536);
      const length = readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(length < chunk.length ? Buffer.from(chunk.subarray(0, length)) : chunk);
      total += length;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

function addObjects(set: ManifestSet, file: string, { value, lineOf }: YamlDocument): void {
  const refuse = (message: string): void => {
    set.problems.push({ file, line: lineOf([]), rule: 'not-an-object', message });
  };
  if (!isRecord(value)) {
    const advice = Array.isArray(value) ? 'put --- between objects, or use a List' : 'give apiVersion and kind';
    return refuse(`this is ${Array.isArray(value) ? 'a list' : 'a single value'}, not a Kubernetes object; ${advice}`);
  }
  const { apiVersion, kind, items } = value;
  if (typeof kind === 'string' && kind.endsWith('List') && (kind === 'List' || 'items' in value)) {
    if (items != null && !Array.isArray(items)) return refuse(`the items of a ${kind} must be a list`);
    // The server leaves the type off the items of a list such as PodList.
    const isUntyped = (item: unknown): item is object => isRecord(item) && !item.kind && !item.apiVersion;
    return ((items ?? []) as unknown[]).forEach((item, index) =>
      addObjects(set, file, {
        value: kind !== 'List' && isUntyped(item) ? { ...item, apiVersion, kind: kind.slice(0, -4) } : item,
        lineOf: (path) => lineOf(['items', index, ...path]),
      }),
    );
  }
  const missing = ['apiVersion', 'kind'].filter((field) => typeof value[field] !== 'string' || value[field] === '');
  if (missing.length > 0) return refuse(`the object has no ${missing.join(' and no ')}; every object needs both`);
  set.manifests.push({ object: value as KubernetesObject, file, lineOf });
}

function looksLikeManifest({ value }: YamlDocument): boolean {
  if (Array.isArray(value)) return value.some((item) => isRecord(item) && 'apiVersion' in item && 'kind' in item);
  if (!isRecord(value) || settingsGroup.test(String(value.apiVersion))) return false;
  return 'apiVersion' in value || 'kind' in value || ('metadata' in value && 'spec' in value);
}

/** Adds the objects of one input. One that nobody named is skipped if nothing in it is meant as an object. */
export function addManifests(set: ManifestSet, input: string | Uint8Array, file: string, named = true): void {
  const { documents, problems } = tryParseYaml(input, file);
  if (!named && problems.length === 0 && documents.length > 0 && !documents.some(looksLikeManifest)) {
    set.skipped.push(file);
    return;
  }
  set.problems.push(...problems);
  for (const document of documents) addObjects(set, file, document);
}

/** Helm charts and KUDO packages hold templates, which are no YAML until they are rendered. */
function isTemplatePackage(entries: readonly string[]): boolean {
  const has = (name: string): boolean => entries.includes(name);
  return has('templates') && (has('Chart.yaml') || (has('operator.yaml') && has('params.yaml')));
}

function addPath(set: ManifestSet, path: string, named: boolean, seen: Set<string>): void {
  try {
    const stats = statSync(path);
    if (!named && !stats.isDirectory() && !(stats.isFile() && manifestExtension.test(path))) return;
    // A pipe, such as the shell's <(…), has no real path.
    const identity = stats.isFile() || stats.isDirectory() ? realpathSync.native(path) : path;
    if (seen.has(identity)) return;
    seen.add(identity);
    if (!stats.isDirectory()) {
      const input = readBounded(path);
      if (input) addManifests(set, input, path, named);
      else set.problems.push(tooLarge(path));
      return;
    }
    const entries = readdirSync(path).sort();
    const isPackage = isTemplatePackage(entries);
    for (const entry of entries) {
      if (entry.startsWith('.') || entry === 'node_modules') continue;
      const isSource = isPackage && ['templates', 'operator.yaml', 'params.yaml'].includes(entry);
      if (isSource || settingsFile.test(entry)) set.skipped.push(join(path, entry));
      else addPath(set, join(path, entry), false, seen);
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    const isDanglingLink = !named && (error as NodeJS.ErrnoException).syscall === 'stat';
    if (!isDanglingLink || manifestExtension.test(path)) set.problems.push(unreadable(path, error));
  }
}

/**
 * Like `readManifests`, but gives what can be read beside the problems of the rest. With `sift`, the files named are
 * skipped if they hold no manifests, as those in a folder are.
 */
export function tryReadManifests(paths: readonly string[], { sift = false } = {}): ManifestSet {
  const set: ManifestSet = { manifests: [], problems: [], skipped: [] };
  const seen = new Set<string>();
  for (const path of paths) addPath(set, path, !sift, seen);
  return set;
}

/** The objects in files and folders, in order, with Lists flattened. Throws a `ReadError` with every problem. */
export function readManifests(paths: readonly string[]): SourcedObject[] {
  const { manifests, problems } = tryReadManifests(paths);
  if (problems.length > 0) throw new ReadError(problems);
  return manifests;
}

/** The objects in a file's content, as `readManifests` gives them. */
export function parseManifests(input: string | Uint8Array, fileName: string): SourcedObject[] {
  const set: ManifestSet = { manifests: [], problems: [], skipped: [] };
  addManifests(set, input, fileName);
  if (set.problems.length > 0) throw new ReadError(set.problems);
  return set.manifests;
}
