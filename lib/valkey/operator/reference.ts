import { isRecord } from '../../kubernetes/json';
import type { OperatorReleaseFiles } from '../../store/operator-releases';

/** `main-c33988f` is no tagged release, but that commit of 2026-08-18, which has the TLS fields of v0.6. */
export type ValkeyOperatorRelease = 'v0.5.0' | 'main-c33988f' | OperatorReleaseFiles;

/** What a cluster needs to know of its operator: a `ValkeyOperator`, or `ValkeyOperator.installed()`. */
export interface ValkeyOperatorReference {
  /** The release of valkey-io/valkey-operator. */
  readonly valkeyOperatorVersion: string;
  /** @default 'v0.5.0' */
  readonly release?: ValkeyOperatorRelease;
  readonly watchNamespaces: 'all' | readonly string[];
}

export function isOperatorReference(value: unknown): value is ValkeyOperatorReference {
  return isRecord(value) && typeof value.valkeyOperatorVersion === 'string';
}
