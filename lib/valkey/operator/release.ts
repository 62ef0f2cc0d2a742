import type { CustomResourceDefinition } from '../../kubernetes/crd';
import type { KnownReleases } from '../../store/operator-releases';
import { mainC33988f } from './main-c33988f';
import type { ValkeyRelease } from './model';
import { v0_5 } from './v0.5';

// All that depends on a release of valkey-io/valkey-operator is in that release's folder, and only this file names one.
// The first folder is whole, and each later one states how it differs.

export { release } from './v0.5/facts';
export { bundleProps } from './v0.5/install';
export { addResource, type OperatedCluster } from './v0.5/resource';

export const valkeyReleases: KnownReleases<ValkeyRelease> = [v0_5, mainC33988f];

/** Those of the default release. */
export function valkeyCrds(): CustomResourceDefinition[] {
  return [...v0_5.crds()];
}
