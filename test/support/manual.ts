import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(__dirname, '../..');

/** The files in a folder of the repository and below it, by their paths from its root. */
export function filesIn(folder: string, pattern: RegExp) {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

export const pages = ['README.md', ...filesIn('docs', /\.md$/)];

export function readPage(path: string) {
  return readFileSync(join(root, path), 'utf8');
}

const fenced = /^ *```(.*?)\n(.*?)^ *```$/gms;

export function codeBlocks(markdown: string) {
  return [...markdown.matchAll(fenced)].map(([, language, code]) => ({ language, code }));
}

export function withoutCodeBlocks(markdown: string) {
  return markdown.replace(fenced, '');
}
