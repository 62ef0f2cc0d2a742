import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { readScripts, type ScriptFiles } from '../read-scripts';

export interface Scripts {
  readonly files: ScriptFiles;
  readonly digest: string;
}

// Lua's comments stay, since any change to the text rolls every pod.
const comment = /^#/;

/** Gives a function that reads, once, the scripts that every server needs and those of a topology's folder. */
export function scriptsWith(ownFolder: string): () => Scripts {
  let loaded: Scripts | undefined;
  return () => {
    if (loaded) return loaded;
    const files = { ...readScripts(join(__dirname, 'scripts'), comment), ...readScripts(ownFolder, comment) };
    return (loaded = { files, digest: createHash('sha256').update(JSON.stringify(files)).digest('hex').slice(0, 10) });
  };
}
