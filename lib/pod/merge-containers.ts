import { copyJson, isRecord } from '../kubernetes/json';
import { formatProblem, type Problem } from '../kubernetes/problem';
import type { Container } from '../kubernetes/types';
import { mergePodList } from './mended-merge';
import type { ContainerPatch } from './patch';

/**
 * Merges each patch into the container of its name, keeping the base's order, and appends those with new names.
 * Neither input is changed.
 * @throws one error that lists every mistake in the patches.
 */
export function mergeContainers(base: readonly Container[], patches: readonly ContainerPatch[] = []): Container[] {
  if (!Array.isArray(base) || base.some((container) => !isRecord(container))) {
    throw new Error('cannot merge the containers: the base must be a list of containers');
  }
  const problems: Problem[] = [];
  const containers = mergePodList<Container>('containers', base, patches ?? [], ['containers'], problems) ?? [];
  if (problems.length === 0) return copyJson(containers);
  throw new Error(['cannot merge the containers:', ...problems.map(formatProblem)].join('\n  '));
}
