import { own } from '../../kubernetes/json';
import { podSecurityViolations } from '../kinds';
import { podSecurityModes, podSecurityPrefix } from '../kinds/cluster/namespace';
import type { Labels } from '../kinds/labels';
import type { Inventory } from './inventory';

interface Policy {
  readonly mode: string;
  readonly level: 'baseline' | 'restricted';
  readonly minor: number;
}

/** The enforced policy first. */
function policiesOf(labels: Labels | undefined): Policy[] {
  const policies: Policy[] = [];
  for (const mode of podSecurityModes) {
    const level = own(labels, podSecurityPrefix + mode);
    const minor = Number(/^v1\.(\d+)$/.exec(own(labels, `${podSecurityPrefix}${mode}-version`) ?? '')?.[1] ?? Infinity);
    if (level !== 'baseline' && level !== 'restricted') continue;
    if (!policies.some((earlier) => earlier.level === level && earlier.minor === minor))
      policies.push({ mode, level, minor });
  }
  return policies;
}

/** Pods that break the level of a Namespace among the objects. A cluster may exempt them, so this is advice. */
export function checkPodSecurity(inventory: Inventory): void {
  const policies = new Map(
    inventory
      .ofKind<{ metadata?: { labels?: Labels } }>('/Namespace')
      .map(({ name, object }) => [name, policiesOf(object.metadata?.labels)]),
  );
  for (const workload of inventory.workloads) {
    const { namespace, path, template } = workload;
    const reported = new Set<string>();
    for (const { mode, level, minor } of policies.get(namespace) ?? []) {
      const reporter = inventory.reporterOf(workload);
      const outcome = mode === 'enforce' ? 'enforces' : `has in ${mode} mode`;
      for (const violation of podSecurityViolations(template, level, reporter.kubernetesVersion, minor)) {
        const place = violation.path.join('\0');
        if (reported.has(place)) continue;
        reported.add(place);
        const message = `breaks the ${level} level that Namespace ${namespace} ${outcome}: ${violation.message}`;
        reporter.warning({ ...violation, path: [...path, ...violation.path], message });
      }
    }
  }
}
