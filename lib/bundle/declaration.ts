import type { Construct } from 'constructs';
import type { CustomResourceDefinition } from '../kubernetes/crd';
import type { KubernetesObject } from '../kubernetes/object';
import type { BundleMetadata } from '../plan/program';
import type { BundlePlans } from './bundle-plans';

/** What the outputs need to know of a bundle. It is kept off the class, so that it is no part of the public API. */
export interface BundleDeclaration {
  readonly name: string;
  readonly namespace: string;
  readonly metadata: BundleMetadata;
  readonly runsOperator: boolean;
  /** All that it defines, also when `install` leaves them out. */
  readonly crds: readonly CustomResourceDefinition[];
  readonly examples: readonly KubernetesObject[];
  readonly plans: BundlePlans;
}

const declarations = new WeakMap<Construct, BundleDeclaration>();

export function declareBundle(bundle: Construct, declaration: BundleDeclaration): void {
  declarations.set(bundle, declaration);
}

/** Undefined for a construct that is no bundle. */
export function declarationOf(construct: Construct): BundleDeclaration | undefined {
  return declarations.get(construct);
}
