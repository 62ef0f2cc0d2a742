import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Scripts {
  readonly files: Readonly<Record<string, string>>;
  readonly digest: string;
}

/** Every cluster carries a copy, so comments and indentation are left out. No script has text that needs them. */
export function shorten(script: string): string {
  const lines = script.split('\n').map((line) => line.trim());
  return `${lines.filter((line) => line !== '' && !line.startsWith('#')).join('\n')}\n`;
}

/** Gives a function that reads, once, the scripts that every server needs and those of a topology's folder. */
export function scriptsWith(ownFolder: string): () => Scripts {
  let loaded: Scripts | undefined;
  return () => {
    if (loaded) return loaded;
    const entries = [join(__dirname, 'scripts'), ownFolder].flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => /\.(sh|awk|lua)$/.test(name))
        .sort()
        .map((name) => [name, shorten(readFileSync(join(folder, name), 'utf8'))] as const),
    );
    const files = Object.fromEntries(entries);
    return (loaded = { files, digest: createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 10) });
  };
}
