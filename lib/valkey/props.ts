import type { BundleIdentityProps } from '../bundle/props';
import type {
  LocalObjectReference,
  PodSecurityContext,
  ResourceRequirements,
  SecurityContext,
} from '../kubernetes/types';
import type { ContainerPatch } from '../pod/patch';
import type { ProbeSettings } from '../pod/probes';
import type { NameOrResource } from '../pod/references';
import type { Persistence, Scheduling, StoreAuth } from '../store/props';
import type { ValkeyBackup } from './backup/props';
import type { ValkeyMigration } from './migrate/props';
import type { ValkeyOperatorReference } from './operator/reference';
import type { ValkeyUser } from './users';
import type { WorkloadOnlyProps } from './server/props';

export interface ValkeyExporter {
  /** @default true */
  readonly enabled?: boolean;
  /** @default 'oliver006/redis_exporter:v1.80.0' */
  readonly image?: string;
  /** @default - no further arguments */
  readonly args?: readonly string[];
  /** @default - none */
  readonly resources?: ResourceRequirements;
  /** @default - what the `restricted` Pod Security level asks for; fields given here go on top */
  readonly securityContext?: SecurityContext;
}

export interface ValkeyPersistence extends Persistence {
  /**
   * What happens to a claim when its node is removed. `Delete` needs an operator.
   * @default 'Retain'
   */
  readonly reclaimPolicy?: 'Retain' | 'Delete';
}

export interface ValkeyTls {
  /** A Secret with `ca.crt`, `tls.crt` and `tls.key`. */
  readonly secretName: NameOrResource;
}

export type ValkeySpreadMode = 'Disabled' | 'Preferred' | 'Required';

/** Which pods to keep apart. */
export interface ValkeySpread {
  /**
   * The members of one shard.
   * @default - Preferred, unless other spreading or pinning is asked for at this level
   */
  readonly shard?: { readonly mode?: ValkeySpreadMode };
  /**
   * The first member of each shard. Without an operator, it is all members with the same number, since a rollout
   * leaves member 1 of every shard as its primary.
   * @default - Disabled
   */
  readonly primaries?: { readonly mode?: ValkeySpreadMode };
  /**
   * All pods of the cluster.
   * @default - Disabled
   */
  readonly pods?: { readonly mode?: ValkeySpreadMode };
}

export interface ValkeyScheduling extends Scheduling {
  /** @default - a shard's members prefer different nodes */
  readonly node?: { readonly spread?: ValkeySpread };
  /** @default - a shard's members prefer different zones */
  readonly zone?: {
    readonly spread?: ValkeySpread;
    /** Gives each pod a fixed zone from this list, in turn. It needs an operator. */
    readonly pinning?: { readonly zones: readonly string[] };
  };
}

/**
 * The props that mean the same with and without an operator. The name of a `Valkey` may have 43 characters. That of a
 * cluster may have 45 with `backup`, and 41 under the operator, less one for each further digit of a shard or member.
 */
export interface SharedValkeyProps extends BundleIdentityProps {
  /**
   * Labels for the cluster's objects. The operator does not pass them on to pods.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * The operator that runs this cluster: a `ValkeyOperator`, or `ValkeyOperator.installed()`. The cluster is then a
   * custom resource, which is healthy once its state is `Ready`. Until the Secret of `auth` exists, that is `Failed`.
   * @default - no operator: plain workloads
   */
  readonly operator?: ValkeyOperatorReference;
  /** How many primaries share the slots. Automatic failover needs 3 or more. */
  readonly shards: number;
  /**
   * Replicas of each shard.
   * @default 0
   */
  readonly replicas?: number;
  /**
   * The password of the `default` user. `'none'` lets in anyone who can reach the pods. Without an operator, that user
   * has every right and the pods manage the store with it, so give applications narrower `users`.
   */
  readonly auth: StoreAuth;
  /**
   * Further ACL users. With an operator, an entry named `default` narrows the rights of the user that `auth` closes.
   * Without one, that name is refused, and a new user or a change of rights rolls the pods.
   * @default - only `default`
   */
  readonly users?: readonly ValkeyUser[];
  /**
   * Valkey 9.0 or later, on Debian or Alpine. The Sentinel of 9.1.0 can crash during a handover.
   * @default - `valkey/valkey:9.1.2`, or `valkey/valkey:9.0.0` with an operator
   */
  readonly image?: string;
  /** @default - none */
  readonly imagePullSecrets?: readonly (NameOrResource | LocalObjectReference)[];
  /**
   * Of the `server` container.
   * @default - none
   */
  readonly resources?: ResourceRequirements;
  /**
   * Lines of valkey.conf. A value is written as in that file, as in `save: '900 1'`. Booleans become yes and no.
   *
   * Without an operator, the keys that the pods rely on, such as `port` and `dir`, are refused. `maxmemory` is 75% of
   * the memory limit, if there is one, `appendonly` is on with `persistence`, and `cluster-node-timeout` is 10 seconds.
   * A change reaches the running servers, and a key that you remove goes back to its default. These roll the pods instead:
   *
   * - settings that Valkey reads only at its start, such as `databases` and `loadmodule`, and those of modules;
   * - `tls-*`, `rdma-*`, `cluster-announce-*` and `bind-source-addr`, since a wrong value would cut all pods off at once;
   * - `appendonly`, `acl-pubsub-default`, `io-threads`, and `min-replicas-*` in a `Valkey`;
   * - a `maxmemory` above the memory limit.
   *
   * A pod starts without a live setting that its server refuses, and a running one refuses a `maxclients` below its
   * open connections.
   *
   * With an operator, only `maxmemory`, `maxmemory-policy` and `maxclients` change without a roll.
   * @default - none
   */
  readonly config?: Readonly<Record<string, string | number | boolean>>;
  /**
   * A volume for each node. Without one, nothing is saved.
   *
   * Growing the volumes takes the rights `list`, `get` and `patch` on claims, and those with `create` and `delete` on
   * StatefulSets, which are made anew around their pods. A StatefulSet with a finalizer is refused. The kept claims of
   * a removed shard do not grow, so run `opsynth valkey grow` with the present size once that shard is back.
   * @default false
   */
  readonly persistence?: ValkeyPersistence | false;
  /**
   * The Prometheus exporter, in the container `metrics-exporter`.
   * @default true
   */
  readonly exporter?: ValkeyExporter | boolean;
  /**
   * TLS for clients, replication and the cluster bus.
   * @default - plain TCP
   */
  readonly tls?: ValkeyTls;
  /** @default - a shard's members prefer different nodes and zones */
  readonly scheduling?: ValkeyScheduling;
  /**
   * Lets a drain evict one pod at a time. The Sentinels and the proxies of a `Valkey` have budgets of their own.
   * @default { mode: 'Cluster' }
   */
  readonly podDisruptionBudget?: { readonly mode?: 'Cluster' | 'Disabled' };
  /** @default - user 999, and what the `restricted` Pod Security level asks for; fields given here go on top */
  readonly podSecurityContext?: PodSecurityContext;
  /**
   * How long a primary may wait for a replica to catch up, or take to drain its shard. Kubernetes may wait for half of
   * this before it finishes deleting a namespace that has running pods.
   * @default - 300, or 3600 with `pruneShards`. With an operator, 30 or more
   */
  readonly terminationGracePeriodSeconds?: number;
  /**
   * `Deployment` needs an operator, and excludes `persistence`. It cannot change later.
   * @default 'StatefulSet'
   */
  readonly workloadType?: 'StatefulSet' | 'Deployment';
  /**
   * Probes of the `server` container. Timings alone keep the default handler. With an operator, a `valkey-cli` probe
   * needs `--user "$VALKEY_USER"` and `$VALKEY_TLS_ARGS`, and may not run commands such as `DBSIZE`.
   * @default - the mode's own
   */
  readonly probes?: ProbeSettings;
  /**
   * Patches of `server` and `metrics-exporter`, by name, which win over all other props. Other names add sidecars.
   *
   * Without an operator, `server` takes no `args`. Sidecars are ended a few seconds after the server. For that, one with
   * a `command` of its own turns on `shareProcessNamespace`, which lets the pod's containers see each other's processes
   * and files; set that field in `podTemplate` to decide for yourself.
   *
   * With an operator, give `server` `args` and no `command`. A patch cannot swap `value` for `valueFrom` or use one port
   * number with two protocols. It can mount `scripts`, `valkey-conf`, `users-acl`, `data` and, with TLS, `tls-certs`,
   * but nothing on `/config/users`.
   * @default - none
   */
  readonly containers?: readonly ContainerPatch[];
  /**
   * Where backups go. It adds the plans `backup`, `list-backups`, `restore` and `upgrade`. Their Jobs are not among
   * the manifests, so no other tool starts a restore. The Jobs run the servers' image, with the store's TLS Secret, pull
   * secrets, pod security context, node selector and tolerations. A `backup.user` of your own needs `+@all ~*`.
   * @default false
   */
  readonly backup?: ValkeyBackup | false;
  /**
   * A Redis or Valkey whose keys are to move here. It adds the plan `migrate`, and changes nothing that is deployed.
   * @default - none
   */
  readonly migrateFrom?: ValkeyMigration;
}

export interface ValkeyClusterProps extends SharedValkeyProps, WorkloadOnlyProps {}
