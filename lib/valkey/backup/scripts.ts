import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

type Files = Readonly<Record<string, string>>;

let loaded: Files | undefined;

/** A folder's scripts by file name. Every cluster carries a copy, so comments and indentation are left out. */
export function readScripts(folder: string): Files {
  const read = (name: string): string =>
    readFileSync(join(folder, name), 'utf8').replace(/^\s*(?:(?:#|-- ).*\n\s*)*/gm, '');
  return Object.fromEntries(
    readdirSync(folder)
      .filter((name) => /\.(sh|awk|lua)$/.test(name))
      .sort()
      .map((name) => [name, read(name)]),
  );
}

export const jobScripts = (): Files => (loaded ??= readScripts(join(__dirname, 'scripts')));
