import type { FieldPath } from '../kubernetes/field-path';
import { oneOf } from '../props/checks';
import type { Draft } from './draft';

// For a RedisSentinel, and for the sentinels inside a RedisReplication.

export function checkSentinelCount(draft: Draft, path: FieldPath): void {
  const size = draft.at(...path);
  if (typeof size === 'number' && (size < 1 || size % 2 === 0)) {
    draft.refuse(path, 'use an odd number, so that the sentinels can always elect one of them');
  }
}

/** The CRDs take any text for these. A sentinel then refuses to start, or the operator reads it as `no`. */
export function checkSentinelSettings(draft: Draft, owner: string): void {
  for (const key of ['quorum', 'parallelSyncs', 'failoverTimeout', 'downAfterMilliseconds']) {
    const value = draft.at(owner, key);
    if (typeof value === 'string' && !/^[1-9]\d*$/.test(value)) {
      draft.refuse([owner, key], "use a whole number of 1 or more, as text without a unit: '2'");
    }
  }
  for (const key of ['resolveHostnames', 'announceHostnames']) {
    draft.check([owner, key], oneOf('yes', 'no'));
  }
}
