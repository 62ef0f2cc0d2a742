import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Scripts {
  readonly files: Readonly<Record<string, string>>;
  readonly digest: string;
}

let loaded: Scripts | undefined;

/** Every cluster carries a copy, so comments and indentation are left out. No script has text that needs them. */
function shorten(script: string): string {
  const lines = script.split('\n').map((line) => line.trim());
  return `${lines.filter((line) => line !== '' && !line.startsWith('#')).join('\n')}\n`;
}

export function podScripts(): Scripts {
  if (loaded) return loaded;
  const folder = join(__dirname, 'scripts');
  const names = readdirSync(folder).filter((name) => /\.(sh|awk)$/.test(name));
  const files = Object.fromEntries(
    names.sort().map((name) => [name, shorten(readFileSync(join(folder, name), 'utf8'))]),
  );
  return (loaded = { files, digest: createHash('sha256').update(JSON.stringify(files)).digest('hex') });
}
