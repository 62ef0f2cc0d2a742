import type { Probe as PlusProbe } from 'cdk8s-plus-28';
import type { Container } from '../kubernetes/types';

/** The directives of a strategic merge patch. */
export interface PatchDirectives {
  /** `delete` removes this object or list item. `replace` drops what was there; alone in a list, it does so for the list. */
  readonly $patch?: 'replace' | 'delete';
  /** The only fields of this object that stay. */
  readonly $retainKeys?: readonly string[];
  readonly [order: `$setElementOrder/${string}`]: readonly unknown[] | undefined;
  readonly [deletion: `$deleteFromPrimitiveList/${string}`]: readonly unknown[] | undefined;
}

/** A change to a `T`: any of its fields at any depth, `null` to remove one, and the `$` directives. */
export type Patch<T> = T extends readonly (infer Item)[]
  ? readonly Patch<Item>[]
  : T extends object
    ? string extends keyof T
      ? { readonly [key: string]: Patch<T[keyof T]> | null | undefined }
      : // A value typed as an interface fits only `T`, since it lacks the index signatures of the directives.
        | (T & Pick<PatchDirectives, '$patch' | '$retainKeys'>)
        | ({ readonly [Key in keyof T]?: Patch<T[Key]> | null } & PatchDirectives)
    : T;

type ProbeField = 'startupProbe' | 'livenessProbe' | 'readinessProbe';

/** A change to the container of this name, or a new container. */
export type ContainerPatch = Patch<Omit<Container, 'name' | ProbeField>> & { readonly name: string } & {
  readonly [Key in ProbeField]?: Patch<Container[Key]> | PlusProbe | null;
};
