import { isRecord } from '../kubernetes/json';
import { formatProblem, type Problem } from '../kubernetes/problem';
import type { Container } from '../kubernetes/types';
import { mergePodList } from './mended-merge';
import type { ContainerPatch } from './patch';
import { copyPlain } from './plain';

/** `mergeContainers` without throwing or copying. Paths start with `containers`, and wrong patches are left out. */
export function tryMergeContainers(
  base: readonly Container[],
  patches: readonly ContainerPatch[] | undefined,
): { containers: Container[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const merged = patches == null ? base : mergePodList('containers', base, patches, ['containers'], problems);
  return { containers: [...(merged ?? [])], problems };
}

/**
 * Merges each patch into the container of its name, keeping the base's order, and appends those with new names.
 * Neither input is changed.
 * @throws one error that lists every mistake in the patches.
 */
export function mergeContainers(base: readonly Container[], patches: readonly ContainerPatch[] = []): Container[] {
  if (!Array.isArray(base) || base.some((container) => !isRecord(container))) {
    throw new Error('cannot merge the containers: the base must be a list of containers');
  }
  const { containers, problems } = tryMergeContainers(base as readonly Container[], patches);
  if (problems.length === 0) return copyPlain(containers);
  throw new Error(['cannot merge the containers:', ...problems.map(formatProblem)].join('\n  '));
}
