import type { FieldPath } from '../kubernetes/field-path';

/** `impossible` means that the server refuses the update; the others go through, and deserve a look. */
export const dangerKinds = ['impossible', 'removal', 'restart', 'rbac'] as const;

export type DangerKind = (typeof dangerKinds)[number];

export interface Danger {
  readonly kind: DangerKind;
  readonly message: string;
}

export interface FieldChange {
  /** In a list of named items, the name stands in for the position. */
  readonly path: FieldPath;
  /** Undefined for a field that is new. */
  readonly before: unknown;
  /** Undefined for a field that is gone. */
  readonly after: unknown;
}

export interface ObjectChange {
  /** Such as `Deployment shop/web`. */
  readonly object: string;
  readonly change: 'added' | 'removed' | 'changed';
  /** Its values must not be shown. */
  readonly isSecret: boolean;
  readonly fields: readonly FieldChange[];
  readonly dangers: readonly Danger[];
}
