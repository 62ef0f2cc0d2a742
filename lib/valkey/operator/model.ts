import type { OperatorRelease } from '../../store/operator-releases';

/** What sets one release of valkey-io/valkey-operator apart from the others. */
export interface ValkeyRelease extends OperatorRelease {
  /** Where `spec.networking.tls` names the servers' Secret. */
  readonly tlsSecretPath: readonly string[];
}
