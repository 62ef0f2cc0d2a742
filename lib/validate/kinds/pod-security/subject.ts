import type { Container, PodSpec, PodTemplateSpec, Volume } from '../../../kubernetes/types';
import type { Field } from '../field';

/** A pod under the Pod Security Standards. */
export interface Subject {
  readonly pod: Field<PodTemplateSpec>;
  readonly spec: Field<PodSpec>;
  /** Of every sort. */
  readonly containers: readonly Field<Container>[];
  /** Without those that the server drops. */
  readonly volumes: readonly Field<Volume>[];
  /** The minor version of the standards. */
  readonly minor: number;
}

export function violate(field: Field, message: string, fix = 'remove it'): void {
  field.warn('pod-security', message, fix);
}

/** From 1.35 on, the standards ask less of a pod in a user namespace, whose root is not the node's. */
export function hasOwnUsers({ spec, minor }: Subject): boolean {
  return minor >= 35 && spec.value?.hostUsers === false;
}
