import type { RedisRelease } from '../model';
import { redisCrds } from './crds';
import { release } from './facts';
import { operatorRules } from './install';

export const v0_26: RedisRelease = {
  name: 'v0.26.0',
  version: release.version,
  image: release.image,
  crds: redisCrds,
  rules: operatorRules(),
  clusterVersionAdvice:
    "the operator takes anything but 'v7' for Redis 6, and stops using host names; keep 'v7' for later versions",
  adaptSpec: (spec) => spec,
  adaptPrediction: (statefulSet) => statefulSet,
};
