import { isRecord } from '../../kubernetes/json';

/** What a cluster needs to know of its operator: a `ValkeyOperator`, or `ValkeyOperator.installed()`. */
export interface ValkeyOperatorReference {
  /** The release of valkey-io/valkey-operator. */
  readonly valkeyOperatorVersion: string;
  readonly watchNamespaces: 'all' | readonly string[];
}

export function isOperatorReference(value: unknown): value is ValkeyOperatorReference {
  return isRecord(value) && typeof value.valkeyOperatorVersion === 'string';
}
