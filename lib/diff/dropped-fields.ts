import { definedGroupKind, isCrd } from '../kubernetes/crd';
import { append } from '../kubernetes/json';
import { describeObject, groupKindOf, type KubernetesObject } from '../kubernetes/object';
import { listSome } from '../kubernetes/problem';
import type { KubernetesVersion } from '../kubernetes/versions';
import { locateFindings } from '../validate/validate';

/**
 * What a new form of a CRD drops although one of these objects uses it. The server takes such a CRD, hides the field
 * from the operator at once, and refuses the resource the next time that it is applied.
 */
export function droppedInUse(
  before: KubernetesObject,
  after: KubernetesObject,
  objects: readonly KubernetesObject[],
  kubernetesVersion: KubernetesVersion,
): string[] {
  if (!isCrd(before) || !isCrd(after)) return [];
  const resources = objects.filter((object) => groupKindOf(object) === definedGroupKind(after));
  if (resources.length === 0) return [];
  // The CRD is among the objects, so that a malformed one gives findings and not an exception.
  const [old = [], now = []] = [before, after].map((crd) =>
    locateFindings([...resources, crd], { kubernetesVersion }).filter(
      ({ index, rule }) => index < resources.length && (rule === 'unknown-field' || rule === 'unknown-kind'),
    ),
  );
  const wasUnknown = new Set(old.map(({ index, field }) => `${index} ${field}`));
  const users = new Map<string, string[]>();
  for (const { index, rule, field } of now) {
    const resource = resources[index] as KubernetesObject;
    if (wasUnknown.has(`${index} ${field}`) || wasUnknown.has(`${index} apiVersion`)) continue;
    append(users, rule === 'unknown-kind' ? resource.apiVersion : field, describeObject(resource));
  }
  return [...users].map(
    ([dropped, names]) =>
      `it drops ${dropped}, which is still used by ${listSome(names)}; change that along with the CRD, or keep the old CRD`,
  );
}
