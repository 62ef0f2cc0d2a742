import { basename, dirname, isAbsolute, posix, relative, resolve, sep } from 'node:path';
import type { SideOutput } from '../../compile/declarations';
import type { Synthesis } from '../../compile/synthesis';
import { slugOf } from '../../plan/derive';
import { appId } from '../../plan/program';
import { warnOfSkippedLifecycle } from '../runner-only';
import { argoCdFiles } from './argo-cd';
import { fluxFiles } from './flux';
import { kustomizeFiles } from './kustomize';
import { findNamesakes } from './namesakes';
import type { GitOpsProps } from './props';

/** The tools that apply each commit by themselves. */
export function gitOpsRoads({ argoCd, flux }: GitOpsProps): string[] {
  return [...(argoCd ? ['Argo CD'] : []), ...(flux ? ['Flux'] : [])];
}

/** The program runs at the project's root. Of a folder outside the project, only its own name is known. */
function pathInProject(holder: string, directory: string): string {
  const path = relative('.', holder);
  return isAbsolute(path) || path.split(sep)[0] === '..' ? directory : posix.join(...path.split(sep), directory);
}

/** The folders that the props ask for. */
export function gitOpsFolders(synthesis: Synthesis, props: GitOpsProps, outdir: string): SideOutput[] {
  const name = slugOf(synthesis.bundles.get(appId)?.name ?? '');
  const holder = dirname(resolve(outdir));
  const placeOf = (
    tool: string,
    options: { directory?: string; path?: string },
  ): { directory: string; path: string } => {
    const { directory = `${basename(resolve(outdir))}-${tool}`, path = pathInProject(holder, directory) } = options;
    return { directory, path: posix.normalize(path).replace(/\/$/, '') };
  };
  const folders: SideOutput[] = [];
  const { argoCd } = props;
  const flux = props.flux === true ? {} : props.flux;
  const kustomize = props.kustomize === true ? {} : props.kustomize;
  if (argoCd) {
    const { directory, path } = placeOf('argocd', argoCd);
    for (const other of findNamesakes(resolve(holder, directory), name, argoCd.namespace ?? 'argocd')) {
      const message = `the Application in ${other} is also named ${name}, and one Argo CD can hold only one of them; give each App a name of its own`;
      synthesis.diagnostics.warning(appId, 'application-name-taken', message);
    }
    folders.push({ directory, files: () => argoCdFiles(synthesis, name, path, argoCd) });
  }
  if (flux) {
    const { directory, path } = placeOf('flux', flux);
    folders.push({ directory, files: () => fluxFiles(synthesis, name, path, flux) });
  }
  if (kustomize)
    folders.push({ directory: placeOf('kustomize', kustomize).directory, files: () => kustomizeFiles(synthesis) });
  if (argoCd || flux) warnOfSkippedLifecycle(synthesis, gitOpsRoads(props));
  return folders;
}
