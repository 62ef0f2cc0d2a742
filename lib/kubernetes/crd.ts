import { groupKindOf, type KubernetesObject } from './object';
import type { Schema } from './schema';
import type { ObjectMeta } from './types';

export interface PrinterColumn {
  readonly name: string;
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  readonly jsonPath: string;
  readonly description?: string;
  readonly format?: string;
  readonly priority?: number;
}

export interface ScaleSubresource {
  readonly specReplicasPath: string;
  readonly statusReplicasPath: string;
  readonly labelSelectorPath?: string;
}

export interface CrdVersion {
  readonly name: string;
  readonly served: boolean;
  readonly storage: boolean;
  readonly deprecated?: boolean;
  readonly schema?: { readonly openAPIV3Schema?: Schema };
  readonly subresources?: { readonly status?: object; readonly scale?: ScaleSubresource };
  readonly additionalPrinterColumns?: readonly PrinterColumn[];
}

export interface CustomResourceDefinition extends KubernetesObject {
  readonly metadata: ObjectMeta;
  readonly spec: {
    readonly group: string;
    readonly scope: 'Namespaced' | 'Cluster';
    readonly names: {
      readonly kind: string;
      readonly plural: string;
      readonly singular?: string;
      readonly listKind?: string;
      readonly shortNames?: readonly string[];
      readonly categories?: readonly string[];
    };
    readonly versions: readonly CrdVersion[];
  };
}

/** True for a CRD that says which kind it defines; the rest of it may still be invalid. */
export function isCrd(object: KubernetesObject): object is CustomResourceDefinition {
  if (object.kind !== 'CustomResourceDefinition') return false;
  const spec = object.spec as Partial<CustomResourceDefinition['spec']> | undefined;
  return (
    groupKindOf(object) === 'apiextensions.k8s.io/CustomResourceDefinition' &&
    typeof spec?.group === 'string' &&
    typeof spec.names?.kind === 'string'
  );
}

/** What `groupKindOf` gives for the resources of this CRD. */
export function definedGroupKind(crd: CustomResourceDefinition): string {
  return `${crd.spec.group}/${crd.spec.names.kind}`;
}
