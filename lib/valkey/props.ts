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
   * What happens to a claim when its node is removed.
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
   * The first member of each shard.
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
    /** Gives each pod a fixed zone from this list, in turn. */
    readonly pinning?: { readonly zones: readonly string[] };
  };
}

/** The props that mean the same with and without an operator. */
export interface SharedValkeyProps extends BundleIdentityProps {
  /**
   * Labels for the cluster's objects. The operator does not pass them on to pods.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * The operator that runs this cluster: a `ValkeyOperator`, or `ValkeyOperator.installed()`.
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
  /** The password of the `default` user. `'none'` lets in anyone who can reach the pods. */
  readonly auth: StoreAuth;
  /**
   * Further ACL users. With an operator, an entry named `default` narrows the rights of the user that `auth` closes.
   * @default - only `default`
   */
  readonly users?: readonly ValkeyUser[];
  /**
   * Valkey 9.0 or later.
   * @default - a pinned release of `valkey/valkey`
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
   * @default - none
   */
  readonly config?: Readonly<Record<string, string | number | boolean>>;
  /**
   * A volume for each node.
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
  /** @default { mode: 'Cluster' } */
  readonly podDisruptionBudget?: { readonly mode?: 'Cluster' | 'Disabled' };
  /** @default - what the `restricted` Pod Security level asks for; fields given here go on top */
  readonly podSecurityContext?: PodSecurityContext;
  /** @default - long enough for a primary to hand over */
  readonly terminationGracePeriodSeconds?: number;
  /**
   * `Deployment` needs an operator, and excludes `persistence`.
   * @default 'StatefulSet'
   */
  readonly workloadType?: 'StatefulSet' | 'Deployment';
  /**
   * Probes of the `server` container. Timings alone keep the default handler.
   * @default - the mode's own
   */
  readonly probes?: ProbeSettings;
  /**
   * Patches of `server` and `metrics-exporter`, by name, which win over all other props. Other names add sidecars.
   * @default - none
   */
  readonly containers?: readonly ContainerPatch[];
  /**
   * Where backups go. It adds the plans `backup`, `list-backups`, `restore` and `upgrade`.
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
