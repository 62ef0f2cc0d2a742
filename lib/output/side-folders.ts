import { dirname, relative, resolve, sep } from 'node:path';
import { declarationsOf, type SideOutput } from '../compile/declarations';
import type { Synthesis } from '../compile/synthesis';
import type { Files } from '../construct/owned-files';
import { appId } from '../plan/program';

function isInside(path: string, folder: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

/** The folders that the App and its constructs write outside `outdir`, by absolute path. */
export function sideFolders(synthesis: Synthesis, outdir: string, ofApp: readonly SideOutput[]): Map<string, Files> {
  const { constructs, diagnostics } = synthesis;
  const folders = new Map<string, Files>();
  for (const [id, construct] of constructs) {
    const own = declarationsOf(construct).outputs ?? [];
    for (const output of id === appId ? [...ofApp, ...own] : own) {
      const directory = resolve(dirname(resolve(outdir)), output.directory);
      if (isInside(directory, resolve(outdir))) {
        diagnostics.error(
          id,
          `'${output.directory}' is inside the App's outdir, where every YAML file counts as a manifest; choose a folder beside it`,
        );
      } else if (folders.has(directory)) {
        diagnostics.error(id, `something else writes to '${output.directory}' too; give each a folder of its own`);
      } else folders.set(directory, output.files(synthesis));
    }
  }
  return folders;
}
