import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

let loaded: Readonly<Record<string, string>> | undefined;

/** The Jobs' scripts by file name. Every cluster carries a copy, so comments and indentation are left out. */
export function jobScripts(): Readonly<Record<string, string>> {
  const folder = join(__dirname, 'scripts');
  const read = (name: string): string =>
    readFileSync(join(folder, name), 'utf8').replace(/^\s*(?:(?:#|-- ).*\n\s*)*/gm, '');
  return (loaded ??= Object.fromEntries(
    readdirSync(folder)
      .filter((name) => /\.(sh|awk|lua)$/.test(name))
      .sort()
      .map((name) => [name, read(name)]),
  ));
}
