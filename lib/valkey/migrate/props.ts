import type { PodCustomization } from '../../pod/customize';
import type { NameOrResource } from '../../pod/references';
import type { StoreAuth } from '../../store/props';

/**
 * The source of a move: Redis 6.2 or later, or Valkey. Its Secrets must be in the target's namespace. `resources` and
 * `podTemplate` are for the Job, whose container is `migrate`. Add a label there if the source's NetworkPolicy asks for one.
 *
 * 128 MiB suits the Job for a target of up to three shards. An element of a list, set, hash or stream is never split, so
 * add a few times the size of your largest one.
 */
export interface ValkeyMigration extends Pick<PodCustomization, 'resources' | 'podTemplate'> {
  /**
   * The primary, any member of a cluster, or with `sentinel` a Sentinel. A Service's name will do. The Job must reach the
   * addresses that a cluster or a Sentinel gives out.
   */
  readonly host: string;
  /** @default - 6379, or 26379 with `sentinel` */
  readonly port?: number;
  /**
   * The source's password.
   * @default 'none'
   */
  readonly auth?: StoreAuth;
  /**
   * The source's user that `auth` belongs to. It needs
   * `~* +@read +@connection +eval +eval_ro +info +time +cluster +function|list`, and with `follow` also
   * `+psync +sync +replconf`.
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
   * After the copy, the plan keeps copying changes until `opsynth plan approve`. Meanwhile the Job keeps up to 20 seconds
   * of the source's writes on its disk, twice over and as text.
   * @default false
   */
  readonly follow?: boolean;
  /**
   * The entry of the target's `users` that the Job logs in as. It needs `+@all ~*`.
   * @default 'default'
   */
  readonly targetUser?: string;
  /**
   * How long the checks and the copy may take, and again the cut-over. Following has no limit.
   * @default 3600
   */
  readonly timeoutSeconds?: number;
}
