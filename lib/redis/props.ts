import type { BundleIdentityProps } from '../bundle/props';
import type { EnvVar, PodSecurityContext, ResourceRequirements, SecurityContext } from '../kubernetes/types';
import type { ContainerPatch, Patch } from '../pod/patch';
import type { ProbeInput } from '../pod/probes';
import type { NameOrResource } from '../pod/references';
import type { Persistence, Scheduling, StoreAuth } from '../store/props';
import type { RedisOperatorReference } from './operator';
import type {
  RedisAcl,
  RedisConfig,
  RedisDisruptionBudget,
  RedisExporter,
  RedisInitContainer,
  RedisKubernetesConfig,
  RedisSidecar,
  RedisStorage,
  RedisTls,
} from './spec-types';

// The props that several kinds share. Each kind's own are beside its construct.

/**
 * Timings alone keep the default handler. Ports must be numbers, since the operator names none. It has no startup probe,
 * and cannot turn a probe off.
 */
export interface RedisProbes {
  /** @default Probes.storeLiveness() */
  readonly liveness?: ProbeInput;
  /** @default - `Probes.storeReadiness()`, with the conditions that suit the kind */
  readonly readiness?: ProbeInput;
}

export interface CommonProps extends BundleIdentityProps, Pick<Scheduling, 'priorityClassName'> {
  /**
   * The operator copies these to its objects and pods.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * The operator copies these to its objects and pods.
   * @default - none
   */
  readonly annotations?: Readonly<Record<string, string>>;
  /** A `RedisOperator`, or `RedisOperator.installed()`. */
  readonly operator: RedisOperatorReference;
  /** The password. `'none'` lets in anyone who can reach the pods. */
  readonly auth: StoreAuth;
  /**
   * It must configure itself from the operator's variables, as the `quay.io/opstree` images do.
   * @default - `quay.io/opstree/redis` or `redis-sentinel`, v8.2.5
   */
  readonly image?: string;
  /**
   * Of the main container.
   * @default - none
   */
  readonly resources?: ResourceRequirements;
  /** @default - the store checks of `Probes` */
  readonly probes?: RedisProbes;
  /** @default - plain TCP */
  readonly tls?: RedisTls | false;
  /**
   * The Prometheus exporter, in the container `redis-exporter`.
   * @default false
   */
  readonly exporter?: RedisExporter | boolean;
  /** @default - the operator's own */
  readonly kubernetesConfig?: RedisKubernetesConfig;
  /**
   * Further variables of the main container.
   * @default - none
   */
  readonly env?: readonly EnvVar[];
  /** @default - any node. Each field stands for the prop of its name */
  readonly scheduling?: Scheduling;
  /**
   * It needs the `privileged` Pod Security level, as `hostNetwork` does.
   * @default - none
   */
  readonly hostPort?: number;
  /** @default - user 1000, and what the `restricted` Pod Security level asks for; fields given here go on top */
  readonly podSecurityContext?: Patch<PodSecurityContext>;
  /** @default 'default' */
  readonly serviceAccountName?: NameOrResource;
  /** @default - none */
  readonly initContainer?: RedisInitContainer;
  /** @default - none */
  readonly sidecars?: readonly RedisSidecar[];
  /**
   * Settings of `server` and `redis-exporter`, by name, as far as the operator has fields for them. Other names add
   * sidecars.
   * @default - none
   */
  readonly containers?: readonly ContainerPatch[];
}

/** What each StatefulSet has for itself. */
export interface PodProps extends Pick<Scheduling, 'affinity' | 'nodeSelector' | 'tolerations'> {
  /**
   * Of the main container, whose root file system stays writable since the images write their configuration there.
   * @default - what the `restricted` Pod Security level asks for; fields given here go on top
   */
  readonly securityContext?: Patch<SecurityContext>;
  /** @default 30 */
  readonly terminationGracePeriodSeconds?: number;
}

/** For a StatefulSet of several pods. */
export interface GroupProps extends PodProps, Pick<Scheduling, 'topologySpreadConstraints'> {
  /** @default - no PodDisruptionBudget */
  readonly pdb?: RedisDisruptionBudget;
}

export interface MultiPodProps {
  /**
   * Lets a drain evict one pod at a time, unless a bound is given. On a cluster it covers both roles together.
   * @default { mode: 'Disabled' }
   */
  readonly podDisruptionBudget?: RedisDisruptionBudget & { readonly mode?: 'Cluster' | 'Disabled' };
  /**
   * It cannot change later.
   * @default 'OrderedReady'
   */
  readonly podManagementPolicy?: 'OrderedReady' | 'Parallel';
}

/** For the kinds that hold data. */
export interface DataProps {
  /**
   * A volume and an append-only file for each server. Short for `storage.volumeClaimTemplate`.
   * @default false
   */
  readonly persistence?: Persistence | false;
  /** @default - what `persistence` stands for */
  readonly storage?: RedisStorage;
  /** @default - only the user `default` */
  readonly acl?: RedisAcl;
  /**
   * Settings as in redis.conf, but only those that `CONFIG SET` can change. It stands for `redisConfig.dynamicConfig`,
   * and giving a prop together with the one that it stands for is an error.
   * @default - none
   */
  readonly config?: Readonly<Record<string, string | number | boolean>>;
  /** @default - the image's configuration */
  readonly redisConfig?: RedisConfig;
}
