import type { PodCustomization } from '../../pod/customize';
import type { NameOrResource } from '../../pod/references';
import type { StoreAuth } from '../../store/props';

/**
 * The source of a move: Redis 6.2 or later, or Valkey. Its Secrets must be in the target's namespace. `resources` and
 * `podTemplate` are for the Job, whose container is `migrate`.
 */
export interface ValkeyMigration extends Pick<PodCustomization, 'resources' | 'podTemplate'> {
  /** The primary, any member of a cluster, or with `sentinel` a Sentinel. A Service's name will do. */
  readonly host: string;
  /** @default - 6379, or 26379 with `sentinel` */
  readonly port?: number;
  /**
   * The source's password.
   * @default 'none'
   */
  readonly auth?: StoreAuth;
  /**
   * The source's user that `auth` belongs to.
   * @default 'default'
   */
  readonly user?: string;
  /**
   * A Secret with `ca.crt`, and with `tls.crt` and `tls.key` if the source asks for a client certificate.
   * @default - plain TCP
   */
  readonly tls?: { readonly secretName: NameOrResource };
  /**
   * Asks the Sentinel at `host` for the primary with this name, such as `mymaster`. The Sentinel gets the source's
   * login unless it has its own `auth`.
   * @default - `host` is a server
   */
  readonly sentinel?: { readonly primaryName: string; readonly auth?: StoreAuth; readonly user?: string };
  /**
   * After the copy, the plan keeps copying changes until `opsynth plan approve`.
   * @default false
   */
  readonly follow?: boolean;
  /**
   * The entry of the target's `users` that the Job logs in as.
   * @default 'default'
   */
  readonly targetUser?: string;
  /**
   * How long the checks and the copy may take. Following has no limit.
   * @default 3600
   */
  readonly timeoutSeconds?: number;
}
