import type { Construct } from 'constructs';
import type { KubernetesVersion } from '../kubernetes/versions';
import type { CompiledPlans } from '../plan/compile';
import type { HealthCheck } from '../plan/health-check';
import { Diagnostics } from './diagnostics';

/** A checked and ordered app, as plain data. Every output is made from this. */
export interface Synthesis extends CompiledPlans {
  readonly kubernetesVersion: KubernetesVersion;
  /** One for each custom kind that has declared its health. */
  readonly health: readonly HealthCheck[];
  /** Every construct by id. */
  readonly constructs: ReadonlyMap<string, Construct>;
  /** Holds the findings so far, and takes those of the outputs. */
  readonly diagnostics: Diagnostics;
}
