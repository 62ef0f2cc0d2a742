import { isCrd } from '../../kubernetes/crd';
import { equalJson } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import type { Api } from '../api/api';
import { ignoring } from '../api/api-error';
import type { LiveObjects } from '../api/read-live';
import { ownerOf } from './owner';

/**
 * The live objects of other apps that this one may declare too, and that stay with the first: Namespaces, and CRDs on
 * which the two agree. Neither is pruned unasked, so neither app can take them from under the other.
 */
export async function findShared(
  api: Api,
  id: string,
  objects: readonly KubernetesObject[],
  live: LiveObjects,
): Promise<Set<KubernetesObject>> {
  const sharedPart = async (object: KubernetesObject): Promise<KubernetesObject[]> => {
    const found = live.of(object);
    const owner = found && ownerOf(found);
    if (!found || owner?.tool !== 'opsynth' || owner.id === id) return [];
    if (!isCrd(object)) return groupKindOf(object) === '/Namespace' ? [found] : [];
    const applied = await api.apply(object, { dryRun: true, force: true }).catch(ignoring(400, 403, 422));
    return equalJson(applied?.spec, found.spec) ? [found] : [];
  };
  return new Set((await Promise.all([...new Set(objects)].map(sharedPart))).flat());
}
