import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Scripts by file name. */
export type ScriptFiles = Readonly<Record<string, string>>;

/** Every store carries a copy, so comments and indentation are left out. No script has text that needs them. */
export function readScript(file: string, comment = /^(#|-- )/): string {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim());
  return `${lines.filter((line) => line !== '' && !comment.test(line)).join('\n')}\n`;
}

export function readScripts(folder: string, comment?: RegExp): ScriptFiles {
  const names = readdirSync(folder).filter((name) => /\.(sh|awk|lua)$/.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, readScript(join(folder, name), comment)]));
}
