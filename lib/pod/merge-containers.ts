import { copyJson, isRecord } from '../kubernetes/json';
import { formatProblem, type Problem } from '../kubernetes/problem';
import type { Container } from '../kubernetes/types';
import { mergePodList } from './mended-merge';
import type { ContainerPatch } from './patch';

/**
 * Merges each patch into the container of its name, keeping the base's order, and appends those with new names.
 * Neither input is changed.
 *
 * This is the merge of the pod props. It departs from Kubernetes' strategic merge where that gives a broken or
 * surprising pod:
 *
 * | Case | Kubernetes | Here |
 * | --- | --- | --- |
 * | A new container, init container or volume | Goes first | Goes last |
 * | Another kind of probe or lifecycle handler | Both stay | Replaces the old one |
 * | `value` for `valueFrom` or the reverse, another source, or `subPathExpr` for `subPath` | Both stay | Replaces the old one |
 * | A UDP port with a TCP port's number | Overwrites it | Both stay |
 * | A new variable that names `$(OTHER)` | Goes first, and is not expanded | Goes after `OTHER` |
 * | `$patch: 'delete'` on an object | Leaves `{}` | Removes the field |
 * | `$patch: 'replace'` beside an item's key | Drops the list and the item | Replaces that item |
 * | `null` or a directive in a new item | Stays in the result | Is applied |
 * | Two patches with one name | Both apply | Error |
 * | A new container without an image, or an unknown field | Is added | Error |
 * | Deleting a container or volume that is not there | Nothing | Error |
 *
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
