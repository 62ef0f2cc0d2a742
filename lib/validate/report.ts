import type { FieldPath } from '../kubernetes/field-path';
import type { KubernetesVersion } from '../kubernetes/versions';

/** What a check says about one field. The engine looks up the value at `path`, and hides it if it may be secret. */
export interface Report {
  readonly rule: string;
  readonly path: FieldPath;
  readonly message: string;
  readonly fix?: string;
}

/** Takes the findings of checks on one object. */
export interface Reporter {
  readonly kubernetesVersion: KubernetesVersion;
  /** Shared by all objects of one run, for `Field.unlessRepeated`. */
  readonly passed?: { last?: unknown };
  error(report: Report): void;
  warning(report: Report): void;
}
