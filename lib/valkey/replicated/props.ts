import type { PodCustomization } from '../../pod/customize';
import type { ValkeyClusterProps } from '../props';

/** The three Sentinels, whose container is `sentinel`. They run the servers' image unless they have their own. */
export interface ValkeySentinel extends PodCustomization {
  /**
   * How long the primary may be silent before it is replaced. A command that blocks it for longer causes a failover.
   * @default 3
   */
  readonly downAfterSeconds?: number;
}

/**
 * The proxies, whose container is `proxy`. Their image needs `sh`, and HAProxy 3.1 or later with Lua. Passwords and TLS
 * pass through them unchanged, and a blocked or subscribed client may idle for 24 days.
 */
export interface ValkeyProxy extends PodCustomization {
  /** @default 2 */
  readonly replicas?: number;
}

/**
 * `probes`, `containers`, `resources` and `podTemplate` are for the servers. The Sentinels and the proxies share the
 * servers' pull secrets, security context, node selector, node affinity, tolerations and priority class.
 */
export interface ValkeyProps extends Omit<
  ValkeyClusterProps,
  'shards' | 'pruneShards' | 'operator' | 'workloadType' | 'replicas'
> {
  /**
   * Copies beside the primary, up to 20. With 1 or more, Sentinels replace a primary that fails, and proxies lead to it.
   * @default 0
   */
  readonly replicas?: number;
  /**
   * It has no effect without replicas.
   * @default - the servers' image, placement and security, with no resources
   */
  readonly sentinel?: ValkeySentinel;
  /**
   * It has no effect without replicas.
   * @default - a pinned release of `haproxy`, with the servers' placement and security and no resources
   */
  readonly proxy?: ValkeyProxy;
}
