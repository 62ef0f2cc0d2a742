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

/** When a custom resource is healthy. It is data, so that the plan runner, Pulumi, Argo CD and Flux can all read it. */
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
