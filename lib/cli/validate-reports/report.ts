import { isAbsolute, relative, resolve, sep } from 'node:path';
import { counted } from '../../kubernetes/problem';
import type { FileFinding } from '../../validate/files';
import { oneLine } from '../../validate/format';
import type { ManifestSet } from '../../yaml/manifest-files';

/** One run of `opsynth validate`, for a format to print. */
export interface Report {
  readonly findings: readonly FileFinding[];
  readonly set: ManifestSet;
  readonly kubernetesVersion: string;
  /** Warnings fail the run too. */
  readonly isStrict: boolean;
}

export const standardInputName = '<stdin>';

export function fails({ severity }: FileFinding, { isStrict }: Pick<Report, 'isStrict'>): boolean {
  return isStrict || severity === 'error';
}

export function placeOf({ file, line }: FileFinding): string {
  return oneLine(line === undefined ? file : `${file}:${line}`);
}

export function summaryOf({ findings, set, kubernetesVersion, isStrict }: Report): string {
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const totals = `${counted(findings.length - warnings, 'error')}, ${counted(warnings, 'warning')}`;
  const strictness = isStrict && warnings > 0 ? ' (--strict fails on warnings)' : '';
  return `${counted(set.manifests.length, 'object')} checked for Kubernetes ${kubernetesVersion}: ${totals}${strictness}`;
}

/**
 * A pull request knows a file by its path from the repository's root, which is the checkout of a GitHub workflow, and
 * else taken to be the current folder. A file outside that keeps its absolute path.
 */
export function repositoryPathOf(file: string): string {
  if (file === standardInputName) return file;
  const inside = relative(process.env.GITHUB_WORKSPACE || '.', file);
  const parts = inside.split(sep);
  return parts[0] === '..' || isAbsolute(inside) ? resolve(file) : parts.join('/');
}
