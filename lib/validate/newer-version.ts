import { isNewerThanKnown, type KubernetesVersion, newestKubernetesVersion } from '../kubernetes/versions';
import type { LocatedFinding } from './finding';

/** The one warning of a run whose target we do not know yet. It is about no object, and stands at the first. */
export function warnOfNewerVersion(version: KubernetesVersion, objectCount: number): LocatedFinding[] {
  if (!isNewerThanKnown(version) || objectCount === 0) return [];
  const message = `Kubernetes ${version} is newer than opsynth knows, so the objects were checked as for ${newestKubernetesVersion}`;
  const fix = 'update opsynth; until then, an unknown field or kind is only a warning';
  return [{ severity: 'warning', rule: 'newer-kubernetes', object: '', field: '', message, fix, index: 0, path: [] }];
}
