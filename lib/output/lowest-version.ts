import minVersion from 'semver/ranges/min-version';
import subset from 'semver/ranges/subset';
import { parseVersionRange } from '../kubernetes/version-range';
import type { BundleExport } from './bundle-export';

/** The lowest Kubernetes version of the bundle's range, which is all that KUDO and OLM take. */
export function lowestKubernetesVersion({ bundle, warn }: BundleExport): string | undefined {
  const { kubernetesVersion = '' } = bundle.metadata;
  const range = parseVersionRange(kubernetesVersion);
  const lowest = range === undefined ? undefined : minVersion(range)?.version;
  if (range !== undefined && !subset(`>=${lowest ?? '0.0.0'}`, range)) {
    warn(`the format holds only the lower bound of kubernetesVersion '${kubernetesVersion}'`);
  }
  return lowest === '0.0.0' ? undefined : lowest;
}
