import type { KnownReleases } from '../store/operator-releases';
import { main5dd04e1 } from './main-5dd04e1';
import type { RedisRelease } from './model';
import { v0_26 } from './v0.26';

// All that depends on a release of OT-CONTAINER-KIT/redis-operator is in that release's folder, and only this file names
// one. The first folder is whole, and each later one states how it differs.

export { redisCrd, redisCrds } from './v0.26/crds';
export { ports, type RedisKind, release } from './v0.26/facts';
export { refuseIgnored, setsPassword } from './v0.26/ignored';
export { bundleProps, clusterHealth } from './v0.26/install';
export { predictBudgets, predictEmbeddedSentinels, predictStatefulSet } from './v0.26/predict';

export const redisReleases: KnownReleases<RedisRelease> = [v0_26, main5dd04e1];
