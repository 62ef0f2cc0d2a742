import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';

/** Text by path, relative to one folder, with forward slashes. */
export type Files = ReadonlyMap<string, string>;

/** A file's text, whole or in pieces. */
export type Text = string | Iterable<string>;

// No ending that kubectl, Argo CD or Flux would read as a manifest.
const indexName = '.opsynth-files';
// The index has this line, and then one path a line.
const indexHeader = 'opsynth-files 1';

function staysInside(path: string): boolean {
  return path !== '' && !isAbsolute(path) && !path.split(/[\\/]/).includes('..');
}

/** The files that an earlier synth wrote into a folder. */
export function readOwnedPaths(directory: string): string[] {
  const index = join(directory, indexName);
  if (!existsSync(index)) return [];
  const [header, ...paths] = readFileSync(index, 'utf8').trim().split(/\r?\n/);
  if (header !== indexHeader) {
    throw new Error(`${index}:1: the format is not '${indexHeader}'; upgrade opsynth, or empty the folder`);
  }
  return paths.filter(staysInside);
}

/** The files that a write would replace, though no synth wrote them. */
export function findForeignFiles(directory: string, files: Files): string[] {
  const owned = new Set(readOwnedPaths(directory));
  return [...files]
    .filter(([path]) => !owned.has(path) && statSync(join(directory, path), { throwIfNoEntry: false })?.isFile())
    .filter(([path, text]) => readFileSync(join(directory, path), 'utf8') !== text)
    .map(([path]) => join(directory, path));
}

function removeWithEmptyFolders(directory: string, path: string): void {
  if (!statSync(join(directory, path), { throwIfNoEntry: false })?.isFile()) return;
  rmSync(join(directory, path));
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
    if (readdirSync(join(directory, folder)).length > 0) return;
    rmdirSync(join(directory, folder));
  }
}

// Large enough that a file takes few writes, and small enough that its pieces die young.
const batchLength = 1 << 16;

function writeText(path: string, text: Text): void {
  const file = openSync(path, 'w');
  try {
    let batch = '';
    for (const piece of typeof text === 'string' ? [text] : text) {
      batch += piece;
      if (batch.length < batchLength) continue;
      writeFileSync(file, batch);
      batch = '';
    }
    writeFileSync(file, batch);
  } finally {
    closeSync(file);
  }
}

/**
 * Makes `files` the content of a folder, apart from files that we never wrote. Everything is written aside first,
 * so a full disk leaves the earlier output whole.
 */
export function writeOwnedFiles(directory: string, files: ReadonlyMap<string, Text>): void {
  const stale = readOwnedPaths(directory).filter((path) => !files.has(path));
  const paths = [...files.keys()].sort();
  for (const path of paths) {
    if (!staysInside(path)) throw new Error(`cannot write '${path}', which is outside ${resolve(directory)}`);
    if (statSync(join(directory, path), { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`cannot write ${resolve(directory, path)}, which is a folder; move it away`);
    }
  }
  const entries = [...files, [indexName, [indexHeader, ...paths, ''].join('\n')] as const];
  const isNew = mkdirSync(directory, { recursive: true }) !== undefined;
  const aside = mkdtempSync(join(directory, '.opsynth-writing-'));
  try {
    entries.forEach(([, text], index) => writeText(join(aside, String(index)), text));
    for (const folder of new Set(paths.map(dirname))) mkdirSync(join(directory, folder), { recursive: true });
    // The index moves last, so that an interrupted synth still knows which files are stale.
    for (const path of stale) removeWithEmptyFolders(directory, path);
    entries.forEach(([path], index) => {
      if (stale.length > 0) mkdirSync(dirname(join(directory, path)), { recursive: true });
      renameSync(join(aside, String(index)), join(directory, path));
    });
  } finally {
    rmSync(aside, { recursive: true, force: true });
    if (isNew && readdirSync(directory).length === 0) rmdirSync(directory);
  }
}
