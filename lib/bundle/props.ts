import type { Construct } from 'constructs';
import type { CustomResourceDefinition } from '../kubernetes/crd';
import type { KubernetesObject } from '../kubernetes/object';
import type { Container, PodSpec, PolicyRule } from '../kubernetes/types';
import type { HealthCheck } from '../plan/health-check';
import type { Plan, TaskOf } from '../plan/model';
import type { Parameter, ParameterValue } from '../plan/parameters';
import type { BundleMetadata } from '../plan/program';
import { type PodCustomization, podCustomizationKeys } from '../pod/customize';
import type { NameOrResource } from '../pod/references';
import type { CrdDefinition } from './crd-definition';
import type { OperatorServiceMonitor } from './service-monitor';
import type { OperatorWebhooks } from './webhook-props';

/**
 * What a step of a plan does. A construct stands for every object in it. Objects that a task names belong to that
 * task, and are deployed only if the deploy plan runs it.
 *
 * A plain object that only `delete` tasks name needs only its apiVersion, kind and name.
 *
 * A Job's `ttlSecondsAfterFinished` is raised to at least 60, so that the runner sees how it ended. Its termination
 * message is kept in the plan's status, and its log is not. A Pod that is not restarted is treated like a Job.
 *
 * To keep a Job running through an approval, set its annotation `opsynth.dev/finish-script` to the path of a shell
 * script in its first container, and name its task in two steps. The first step ends when the pod is ready. During the
 * approval the runner shows the Job's last log line, and fails if the Job does. The second step runs the script until
 * it succeeds.
 */
export type Task = TaskOf<Construct | KubernetesObject, Construct>;

export interface NamespaceOptions {
  /**
   * Such as `pod-security.kubernetes.io/enforce`.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /** @default - none */
  readonly annotations?: Readonly<Record<string, string>>;
}

/** What every bundle is called and where it lives. */
export interface BundleIdentityProps {
  /**
   * The name of its objects.
   * @default - the construct's id
   */
  readonly name?: string;
  /** @default - the chart's namespace, or else `default` */
  readonly namespace?: string;
  /**
   * Also make the Namespace.
   * @default false
   */
  readonly createNamespace?: boolean | NamespaceOptions;
}

/** What the user of an operator chooses. */
export interface OperatorInstallProps extends BundleIdentityProps, PodCustomization {
  /**
   * A cluster has one copy of each CRD, so a second install leaves them out, or one install holds nothing else.
   * @default 'all'
   */
  readonly install?: 'all' | 'without-crds' | 'only-crds';
  /**
   * Where the operator looks for resources and has its rights.
   * @default 'all'
   */
  readonly watchNamespaces?: 'all' | readonly string[];
  /**
   * Pods of the operator. More than one need leader election.
   * @default 1
   */
  readonly replicas?: number;
  /**
   * An account that exists already, in the operator's namespace. The roles are bound to it.
   * @default - a new account with the bundle's name
   */
  readonly serviceAccount?: NameOrResource;
  /**
   * Whether to make the Service `<name>-metrics` for the operator's port named `metrics`.
   * @default - true if there is such a port
   */
  readonly metrics?: boolean;
  /**
   * A ServiceMonitor for that Service, for the Prometheus operator.
   * @default false
   */
  readonly serviceMonitor?: OperatorServiceMonitor | boolean;
  /**
   * Whether Kubernetes' admin, edit and view roles cover the operator's kinds, or which of them. These roles go with
   * the CRDs.
   * @default true
   */
  readonly userRoles?: boolean | readonly string[];
}

/** The order in which things happen. */
export interface PlanProps {
  /** @default - none */
  readonly parameters?: Readonly<Record<string, Parameter>>;
  /**
   * Values of the parameters.
   * @default - their defaults
   */
  readonly values?: Readonly<Record<string, ParameterValue | undefined>>;
  /** @default - only the built-in ones: namespaces, crds, rbac, config, operators and resources */
  readonly tasks?: Readonly<Record<string, Task>>;
  /** @default - a `deploy` plan derived from the objects */
  readonly plans?: Readonly<Record<string, Plan>>;
  /**
   * When resources of custom kinds are healthy.
   * @default - as their CRD definitions say, or else as soon as they are applied
   */
  readonly health?: readonly HealthCheck[];
}

/** What the author of an operator's bundle says, besides what its user chooses. */
export interface OperatorBundleProps extends OperatorInstallProps, BundleMetadata, PlanProps {
  /** @default - none */
  readonly crds?: readonly (CrdDefinition | CustomResourceDefinition)[];
  /**
   * The operator's container, before the user's `image`, `resources`, `probes` and `containers`.
   * @default - one named `manager` if `image` is given; otherwise no operator, account or roles
   */
  readonly container?: Container;
  /**
   * The rest of the operator's pod, before the user's changes.
   * @default - only a security context that passes the `restricted` level
   */
  readonly pod?: Omit<PodSpec, 'containers'>;
  /**
   * The operator's rights in each namespace that it watches.
   * @default - none
   */
  readonly rules?: readonly PolicyRule[];
  /**
   * Its rights on the whole cluster, whatever it watches.
   * @default - none
   */
  readonly clusterRules?: readonly PolicyRule[];
  /**
   * Whether it elects a leader, and so needs Leases in its own namespace.
   * @default false
   */
  readonly leaderElection?: boolean;
  /**
   * The admission and conversion webhooks that it serves. They need cert-manager.
   * @default - none
   */
  readonly webhooks?: OperatorWebhooks;
  /**
   * Resources that are deployed after the operator.
   * @default - none
   */
  readonly samples?: readonly KubernetesObject[];
  /**
   * Resources that only show what can be written, for the catalogue entry of an exported bundle. They are not deployed.
   * @default - the samples
   */
  readonly examples?: readonly KubernetesObject[];
}

export const identityKeys = ['name', 'namespace', 'createNamespace'] as const;

export const metadataKeys = [
  'description',
  'version',
  'appVersion',
  'maintainers',
  'url',
  'kubernetesVersion',
] as const;

export const planKeys = ['parameters', 'values', 'tasks', 'plans', 'health'] as const;

/** The props that mean nothing without an operator's container. */
export const workloadKeys = [
  'replicas',
  'serviceAccount',
  'metrics',
  'serviceMonitor',
  ...podCustomizationKeys,
] as const;

export const operatorInstallKeys = [
  ...identityKeys,
  'install',
  'watchNamespaces',
  'userRoles',
  ...workloadKeys,
] as const;

export const authorKeys = ['pod', 'rules', 'clusterRules', 'leaderElection', 'webhooks'] as const;

/** The named props that are set. */
export function pickProps<Props extends object, Key extends keyof Props>(
  props: Props,
  keys: readonly Key[],
): Pick<Props, Key> {
  const picked: Partial<Props> = {};
  for (const key of keys) if (props[key] !== undefined) picked[key] = props[key];
  return picked as Pick<Props, Key>;
}
