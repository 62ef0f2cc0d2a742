import type {
  ContainerPort,
  EnvVar,
  EnvVarSource,
  LocalObjectReference,
  PersistentVolumeClaimSpec,
  ResourceRequirements,
  SecretVolumeSource,
  SecurityContext,
  StatefulSetPersistentVolumeClaimRetentionPolicy,
  StatefulSetUpdateStrategy,
  Volume,
  VolumeMount,
} from '../kubernetes/types';
import type { Patch } from '../pod/patch';
import type { NameOrResource } from '../pod/references';

// Parts of the operator's API, under its own names.

export type PullPolicy = 'Always' | 'IfNotPresent' | 'Never';
type ServiceType = 'ClusterIP' | 'NodePort' | 'LoadBalancer';
type TextMap = Readonly<Record<string, string>>;

interface ExtraService {
  /**
   * Only the additional Service of a Redis or RedisCluster can be turned off.
   * @default true
   */
  readonly enabled?: boolean;
  /** The operator does not read it; use `serviceType`. */
  readonly type?: 'ClusterIP';
  /**
   * Read for the headless Service only.
   * @default - none
   */
  readonly additionalAnnotations?: TextMap;
  /**
   * For a RedisCluster.
   * @default false
   */
  readonly includeBusPort?: boolean;
}

export interface RedisServiceConfig {
  /**
   * Of the Service `<name>-additional`.
   * @default 'ClusterIP'
   */
  readonly serviceType?: ServiceType;
  /**
   * Of the Service `<name>-additional`.
   * @default - none
   */
  readonly annotations?: TextMap;
  /**
   * For a RedisCluster.
   * @default false
   */
  readonly includeBusPort?: boolean;
  /** @default - a headless Service with the client port */
  readonly headless?: ExtraService;
  /** @default - an additional Service with the client port */
  readonly additional?: ExtraService;
}

/** `kubernetesConfig`, without the fields that the props `image`, `resources` and `auth` fill. */
export interface RedisKubernetesConfig {
  /** @default - Kubernetes' own */
  readonly imagePullPolicy?: PullPolicy;
  /** @default - none */
  readonly imagePullSecrets?: readonly LocalObjectReference[];
  /** @default - a rolling update */
  readonly updateStrategy?: StatefulSetUpdateStrategy;
  /** @default - Kubernetes keeps the claims */
  readonly persistentVolumeClaimRetentionPolicy?: StatefulSetPersistentVolumeClaimRetentionPolicy;
  /** @default 0 */
  readonly minReadySeconds?: number;
  /**
   * Annotations of the resource that the operator must not copy to pods, where a change rolls them.
   * @default - none
   */
  readonly ignoreAnnotations?: readonly string[];
  /** @default - ClusterIP Services */
  readonly service?: RedisServiceConfig;
}

interface HelperContainer {
  /** @default - Kubernetes' own */
  readonly imagePullPolicy?: PullPolicy;
  /** @default - none */
  readonly resources?: ResourceRequirements;
  /** @default - none */
  readonly env?: readonly EnvVar[];
  /** @default - what the `restricted` Pod Security level asks for; fields given here go on top */
  readonly securityContext?: Patch<SecurityContext>;
}

export interface RedisExporter extends HelperContainer {
  /** @default true */
  readonly enabled?: boolean;
  /** @default 'quay.io/opstree/redis-exporter:v1.44.0' */
  readonly image?: string;
  /**
   * Only a RedisCluster can change it.
   * @default 9121
   */
  readonly port?: number;
}

export interface RedisInitContainer extends HelperContainer {
  /** @default true */
  readonly enabled?: boolean;
  readonly image: string;
  /** @default - the image's */
  readonly command?: readonly string[];
  /** @default - the image's */
  readonly args?: readonly string[];
}

/** The operator's sidecars have no `args` and no probes. */
export interface RedisSidecar extends HelperContainer {
  readonly name: string;
  readonly image: string;
  /** @default - the image's */
  readonly command?: readonly string[];
  /** @default - none */
  readonly ports?: readonly ContainerPort[];
  /**
   * Its volume mounts. The data volume has the name of the StatefulSet.
   * @default - none
   */
  readonly mountPath?: readonly VolumeMount[];
}

/** `TLS`, with the fields of its `secret` alongside. */
export interface RedisTls extends Omit<SecretVolumeSource, 'secretName'> {
  readonly secretName: NameOrResource;
  /**
   * The Secret's key for the certificate authority, or `false` for an image that needs none.
   * @default 'ca.crt'
   */
  readonly ca?: string | false;
  /** @default 'tls.crt' */
  readonly cert?: string;
  /** @default 'tls.key' */
  readonly key?: string;
}

/** Where the file `user.acl` comes from. Give one of the two. */
export interface RedisAcl {
  readonly secret?: SecretVolumeSource;
  readonly persistentVolumeClaim?: string;
}

export interface RedisConfig {
  /**
   * The name of a ConfigMap with the key `redis-additional.conf`.
   * @default - none
   */
  readonly additionalRedisConfig?: string;
  /**
   * Settings for `CONFIG SET`, such as `maxmemory-policy allkeys-lru`.
   * @default - none
   */
  readonly dynamicConfig?: readonly string[];
  /**
   * Sets `maxmemory` from the memory limit in `resources`.
   * @default - no `maxmemory`
   */
  readonly maxMemoryPercentOfLimit?: number;
}

export interface RedisVolumes {
  /** @default - none */
  readonly volume?: readonly Volume[];
  /**
   * Mounted in the server, the exporter and the init container.
   * @default - none
   */
  readonly mountPath?: readonly VolumeMount[];
}

/** The operator writes a claim's metadata itself. */
export interface RedisClaimTemplate {
  readonly apiVersion?: 'v1';
  readonly kind?: 'PersistentVolumeClaim';
  readonly spec: PersistentVolumeClaimSpec;
}

export interface RedisStorage {
  /**
   * `false` makes the operator delete the claims along with the resource.
   * @default true
   */
  readonly keepAfterDelete?: boolean;
  /** @default - made from `persistence` */
  readonly volumeClaimTemplate?: RedisClaimTemplate;
  /** @default - no further volumes */
  readonly volumeMount?: RedisVolumes;
}

export interface RedisClusterStorage extends RedisStorage {
  /**
   * Keeps each node's identity on a volume.
   * @default - true if there is a data volume, or a template for this one
   */
  readonly nodeConfVolume?: boolean;
  /** @default - 1Gi in the data volume's storage class */
  readonly nodeConfVolumeClaimTemplate?: RedisClaimTemplate;
}

export interface RedisDisruptionBudget {
  /** @default true */
  readonly enabled?: boolean;
  /** @default - a majority, unless `maxUnavailable` is set */
  readonly minAvailable?: number;
  /** @default - none */
  readonly maxUnavailable?: number;
}

/** The operator takes these numbers as text. */
export interface SentinelTimings {
  /** @default '1' */
  readonly parallelSyncs?: string;
  /**
   * In milliseconds.
   * @default '10000'
   */
  readonly failoverTimeout?: string;
  /** @default '5000' */
  readonly downAfterMilliseconds?: string;
  /** @default 'no' */
  readonly resolveHostnames?: 'yes' | 'no';
}

export interface RedisSentinelConfig extends SentinelTimings {
  /** @default - that of `replication` */
  readonly redisReplicationName?: string;
  /** @default - that of `replication` */
  readonly redisReplicationPassword?: Pick<EnvVarSource, 'secretKeyRef'>;
  /** A RedisReplication has no other port. */
  readonly redisPort?: '6379';
  /** @default 'myMaster' */
  readonly masterGroupName?: string;
  /** @default - a majority of the sentinels */
  readonly quorum?: string;
  /** @default 'no' */
  readonly announceHostnames?: 'yes' | 'no';
  /**
   * The name of a ConfigMap with the key `redis-sentinel-additional.conf`.
   * @default - none
   */
  readonly additionalSentinelConfig?: string;
}
