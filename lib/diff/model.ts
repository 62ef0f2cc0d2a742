import type { FieldPath } from '../kubernetes/field-path';
import type { KubernetesObject } from '../kubernetes/object';

/** The worst first. An `impossible` update cannot be made; the others go through, and deserve a look. */
export const dangerKinds = ['impossible', 'removal', 'ignored', 'restart', 'rbac'] as const;

export type DangerKind = (typeof dangerKinds)[number];

export interface Danger {
  readonly kind: DangerKind;
  readonly message: string;
  /** The server refuses the update, or takes it and the rollout cannot end, or it depends on a store's live claims. */
  readonly stoppedBy?: 'server' | 'rollout' | 'claims';
}

export interface FieldChange {
  /** In a list of named items, the name stands in for the position. */
  readonly path: FieldPath;
  /** Undefined for a field that is new. */
  readonly before: unknown;
  /** Undefined for a field that is gone. */
  readonly after: unknown;
  /** Its values are not shown: they are secret, or are opsynth's own scripts. */
  readonly isHidden?: boolean;
}

export interface ObjectChange {
  /** Such as `Deployment shop/web`. */
  readonly object: string;
  /** Its version, kind, namespace and name alone. */
  readonly reference: KubernetesObject;
  readonly change: 'added' | 'removed' | 'changed';
  readonly fields: readonly FieldChange[];
  readonly dangers: readonly Danger[];
}
