import { dirname, relative, resolve, sep } from 'node:path';
import type { Construct } from 'constructs';
import type { Files } from '../construct/owned-files';
import { type SideOutput, sideOutputsOf } from '../construct/side-outputs';
import { appId } from '../plan/program';
import type { Synthesis } from './synthesize';

/** A side output that is made from the finished app. */
export interface DerivedOutput {
  readonly directory: string;
  readonly files: (synthesis: Synthesis) => Files;
}

const derivedOutputs = new WeakMap<Construct, DerivedOutput[]>();

export function addDerivedOutput(owner: Construct, output: DerivedOutput): void {
  derivedOutputs.set(owner, [...(derivedOutputs.get(owner) ?? []), output]);
}

function isInside(path: string, folder: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

/** The folders that the App and its constructs write outside `outdir`, by absolute path. */
export function sideFolders(synthesis: Synthesis, outdir: string, ofApp: readonly SideOutput[]): Map<string, Files> {
  const { constructs, diagnostics } = synthesis;
  const folders = new Map<string, Files>();
  for (const [id, construct] of constructs) {
    const own: DerivedOutput[] = [...sideOutputsOf(construct), ...(derivedOutputs.get(construct) ?? [])];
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
