/** One fact about an object: a condition in `status.conditions`, or the value of a field. */
export type HealthTest =
  | {
      /** The condition's type, such as `Ready`. */
      readonly condition: string;
      /** @default 'True' */
      readonly status?: 'True' | 'False';
    }
  | {
      /** A dotted path of plain keys, such as `status.state`. */
      readonly field: string;
      readonly equals: string | number | boolean;
    };

/**
 * When a custom resource is healthy. It is data, so that the plan runner, Pulumi, Argo CD and Flux can all read it.
 *
 * A declared check takes precedence over these built-in rules:
 *
 * | Kind | Healthy when |
 * | --- | --- |
 * | Deployment | It is rolled out and available, or paused. It fails at its progress deadline |
 * | StatefulSet, DaemonSet | All pods are ready, and updated as far as `OnDelete` or a partition lets them be |
 * | ReplicaSet, ReplicationController | All pods are available |
 * | Job | It is complete or suspended. It fails with its `Failed` condition |
 * | Pod | It is ready, or has succeeded if it is not restarted |
 * | PersistentVolumeClaim | It is bound, or its class waits for the first consumer |
 * | Service | At once, or for a `LoadBalancer` once it has an address |
 * | CRD, Namespace, APIService | It is established, active or available |
 * | Any other | At once |
 *
 * For a `ValkeyCluster` without an operator, the runner also waits until the slots are even. Unless the step has its
 * own `timeoutSeconds`, its time starts anew whenever slots have moved.
 */
export interface Health {
  /** Healthy once all of these hold, and any `observedGeneration` in the status has caught up. */
  readonly ready: readonly HealthTest[];
  /**
   * Failed for good as soon as one of these holds.
   * @default - only a time limit ends the wait
   */
  readonly failed?: readonly HealthTest[];
}

/** The health of every resource of one kind. */
export interface HealthCheck extends Health {
  readonly apiVersion: string;
  readonly kind: string;
}
