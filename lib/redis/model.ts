import type { JsonRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { OperatorRelease } from '../store/operator-releases';

/** What sets one release of OT-CONTAINER-KIT/redis-operator apart from the others. */
export interface RedisRelease extends OperatorRelease {
  /** Why a `clusterVersion` other than `v6` and `v7` is a mistake. */
  readonly clusterVersionAdvice: string;
  /** Turns a spec for the first release into one for this. */
  readonly adaptSpec: (spec: JsonRecord) => JsonRecord;
  /** Turns a StatefulSet of the first release into the one that this makes. */
  readonly adaptPrediction: (statefulSet: KubernetesObject) => KubernetesObject;
}
