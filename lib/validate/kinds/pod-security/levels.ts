import type { PodTemplateSpec } from '../../../kubernetes/types';
import { defaultKubernetesVersion, type KubernetesVersion, minorOf } from '../../../kubernetes/versions';
import type { Report } from '../../report';
import { Field } from '../field';
import { isOn } from '../gates';
import { checkBaseline } from './baseline';
import { checkRestricted } from './restricted';

export type PodSecurityLevel = 'privileged' | 'baseline' | 'restricted';

/**
 * Where a Pod or a pod template breaks a level of the Pod Security Standards. Paths start at the pod. `policyMinor` is
 * the minor version to which a Namespace pins the standards.
 */
export function podSecurityViolations(
  pod: PodTemplateSpec,
  level: PodSecurityLevel,
  kubernetesVersion: KubernetesVersion = defaultKubernetesVersion,
  policyMinor = Infinity,
): Report[] {
  if (level === 'privileged') return [];
  const reports: Report[] = [];
  const keep = (report: Report): void => void reports.push(report);
  const root = Field.root(pod, { kubernetesVersion, error: keep, warning: keep });
  const spec = root.get('spec');
  const containers = [
    ...spec.items('initContainers'),
    ...spec.items('containers'),
    ...spec.items('ephemeralContainers'),
  ];
  const volumes = spec.items('volumes').filter((volume) => !volume.value?.image || isOn('ImageVolume', volume));
  const subject = { pod: root, spec, containers, volumes, minor: Math.min(policyMinor, minorOf(kubernetesVersion)) };
  checkBaseline(subject);
  if (level === 'restricted') checkRestricted(subject);
  // Where both levels object to a field, the stricter one's advice is the one to follow.
  return [...new Map(reports.map((report) => [report.path.join('\0'), report])).values()];
}
