import type { FieldPath } from '../kubernetes/field-path';

/** One thing that `validate` found. */
export interface Finding {
  /** An error means that the cluster will refuse the object, or what is made from it. Advice is a warning. */
  readonly severity: 'error' | 'warning';
  /** The name by which the finding can be suppressed, such as `unknown-field`. */
  readonly rule: string;
  /** Kind, namespace and name, such as `Deployment shop/web`. */
  readonly object: string;
  /** Such as `spec.template.spec.containers[0].image`; empty when the finding is about the whole object. */
  readonly field: string;
  /** What is wrong. */
  readonly message: string;
  /** The value found there. Absent for a missing field and for what a Secret holds. */
  readonly value?: unknown;
  /** What to do about it. */
  readonly fix?: string;
}

/** A finding with what it takes to name its construct, or its file and line. */
export interface LocatedFinding extends Finding {
  /** The position of the object among those given. */
  readonly index: number;
  readonly path: FieldPath;
}
