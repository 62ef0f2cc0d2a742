import type { FieldPath } from '../kubernetes/field-path';

/** One thing that `validate` or a synth found. */
export interface Finding {
  /** An error means that the cluster will refuse the object, or what is made from it. Advice is a warning. */
  readonly severity: 'error' | 'warning';
  /** The name by which the finding can be suppressed, such as `unknown-field`. */
  readonly rule: string;
  /** Kind, namespace and name, such as `Deployment shop/web`; empty when the finding is about no object. */
  readonly object: string;
  /** Such as `spec.template.spec.containers[0].image`, or the prop if there is no object; empty for the whole. */
  readonly field: string;
  /** What is wrong. */
  readonly message: string;
  /** The value found there. Absent for a missing field and for what a Secret holds. */
  readonly value?: unknown;
  /** What to do about it. */
  readonly fix?: string;
  /** In a synth: the path of the construct, such as `shop/cache`. The App's is empty. For a wrong call, the function. */
  readonly construct?: string;
  /** The prop of that construct to correct, such as `resources.limits.memory`. */
  readonly prop?: string;
  /** The object is not in the app; an operator would make it. */
  readonly predicted?: boolean;
  /** Further objects that have the same mistake. */
  readonly others?: readonly string[];
}

/** A finding with what it takes to name its construct, or its file and line. */
export interface LocatedFinding extends Finding {
  /** The position of the object among those given. */
  readonly index: number;
  readonly path: FieldPath;
}
