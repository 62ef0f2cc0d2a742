import type { Construct } from 'constructs';
import type { CustomResourceDefinition } from '../kubernetes/crd';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import type { Health, HealthCheck } from '../plan/health-check';
import type { Plan } from '../plan/model';
import type { Bundle, Resource } from '../plan/program';
import type { Origins } from '../props/origins';
import type { Synthesis } from './synthesis';

export interface ManifestOptions {
  /** Gives the CRD of a custom resource, so that the resource is checked even if the CRD is installed elsewhere. */
  readonly crd?: () => CustomResourceDefinition;
  /** When a custom resource of this kind is healthy. */
  readonly health?: Health;
  /** Gives what a known operator will make from the object, after all patches. These are checked, and never written. */
  readonly predict?: (object: KubernetesObject) => readonly KubernetesObject[];
  /** As `predict`, for objects that do not depend on this one's fields. */
  readonly predicted?: readonly KubernetesObject[];
  /** The object holds data, so a prune, a destroy or a cleanup leaves it. CRDs, claims and Namespaces always count. */
  readonly keep?: boolean;
  /** With false, the object stays when it leaves the app, and goes only when the whole app is taken down. */
  readonly prune?: boolean;
}

export interface ObjectDeclaration extends ManifestOptions, Pick<Resource, 'isReference'> {
  /** Gives the object without a copy, so it must not be changed. */
  readonly read?: () => KubernetesObject;
  /** It counts unless anything states the health of the kind. With false, no such guess counts for the kind. */
  readonly inferredHealth?: Health | false;
  /** A part of a pod in it that no pod can hold is an error, and not a warning. */
  readonly refusesBadPods?: boolean;
}

export interface BundleDeclaration extends Omit<Bundle, 'id'> {
  /** All that it defines, also when `install` leaves them out. */
  readonly crds: readonly CustomResourceDefinition[];
  readonly examples: readonly KubernetesObject[];
  readonly health: readonly HealthCheck[];
}

/** A plan that runs one Job. */
export interface OfferedPlan {
  readonly name: string;
  readonly job: KubernetesObject;
  /** The name of the Job's task, for as long as the program has no task of that name. */
  readonly task: string;
  readonly planOf: (task: string) => Plan;
}

/** A folder of files that are no manifests, such as a build context. cdk8s reads every YAML file in `dist/` as one. */
export interface SideOutput {
  /** A relative path starts at the folder that holds the App's `outdir`. It must lie outside `outdir`. */
  readonly directory: string;
  readonly files: (synthesis: Synthesis) => ReadonlyMap<string, string>;
}

/** The objects of an app after every patch, as one construct sees them. */
export interface Surroundings {
  /** Those in the construct, and what operators will make from them. */
  readonly own: readonly KubernetesObject[];
  /** Those of the whole app. One that states no namespace counts in each. */
  readonly find: (groupKind: string, namespace: string) => readonly KubernetesObject[];
}

export type Review = (surroundings: Surroundings) => readonly Problem[];

/**
 * All that one construct tells the compiler. A construct may come from another installed copy of opsynth than the
 * compiler does, so this is a format between releases: add optional fields, or else raise `format`.
 */
export interface Declarations {
  readonly format: number;
  problems?: Problem[];
  /** Rules that are silent for the construct and all in it. */
  suppressed?: string[];
  /** Which props the fields of the objects in it came from. */
  origins?: { readonly props: object; readonly origins: Origins }[];
  /** The construct is one object, which its `toJson` gives. */
  object?: ObjectDeclaration;
  bundle?: BundleDeclaration;
  /** Gives the bundle a plan that yields to the program's own of that name. */
  offerPlan?: (offer: OfferedPlan) => void;
  /** What an operator will make for the resource `holder` and for no other, each as `Kind namespace/name`. */
  claims?: { readonly holder: string; readonly objects: readonly string[] };
  /**
   * From the objects in the construct, gives some that an operator would make for a resource like those. They are
   * checked apart from the app, and by one rule only if that is named.
   */
  trial?: (objects: readonly KubernetesObject[]) => {
    readonly objects: readonly KubernetesObject[];
    readonly rule?: string;
  };
  /** Checks of its props that depend on how the objects turn out. */
  reviews?: Review[];
  outputs?: SideOutput[];
  /** On the root: its validations from before the compiler took their place. */
  validate?: () => string[];
}

export const declarationsKey = Symbol.for('opsynth.declarations');
export const declarationsFormat = 1;

export function declarationsOf(construct: Construct | undefined): Readonly<Partial<Declarations>> {
  return (construct as { [declarationsKey]?: Declarations } | undefined)?.[declarationsKey] ?? {};
}
