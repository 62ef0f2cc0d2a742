import type { CustomResourceDefinition, PrinterColumn, ScaleSubresource } from '../kubernetes/crd';
import type { ValidationRule } from '../kubernetes/schema';
import type { Health } from '../plan/health-check';
import { Field } from './crd-field';

/** A CRD with one version, in short. */
export interface CrdDefinition {
  readonly group: string;
  /** Such as `v1alpha1`. */
  readonly version: string;
  readonly kind: string;
  /** @default - the kind in lower case, with an English plural ending */
  readonly plural?: string;
  /** @default - none */
  readonly shortNames?: readonly string[];
  /** @default - none */
  readonly categories?: readonly string[];
  /** @default 'Namespaced' */
  readonly scope?: 'Namespaced' | 'Cluster';
  /** @default - none */
  readonly description?: string;
  readonly spec: Field;
  /**
   * Also turns the status subresource on.
   * @default - no status
   */
  readonly status?: Field;
  /**
   * CEL rules on the whole resource.
   * @default - none
   */
  readonly rules?: readonly ValidationRule[];
  /**
   * Columns of `kubectl get`.
   * @default - name and age
   */
  readonly columns?: readonly PrinterColumn[];
  /** @default - `kubectl scale` does not work on the kind */
  readonly scale?: ScaleSubresource;
  /** @default - a resource is healthy once applied */
  readonly health?: Health;
}

function pluralOf(singular: string): string {
  if (/(s|x|z|ch|sh)$/.test(singular)) return `${singular}es`;
  return /[^aeiou]y$/.test(singular) ? `${singular.slice(0, -1)}ies` : `${singular}s`;
}

/** The CustomResourceDefinition that a short definition stands for. */
export function buildCrd(definition: CrdDefinition): CustomResourceDefinition {
  const { group, version, kind, shortNames, categories, description, spec, status, rules, columns, scale } = definition;
  const singular = kind.toLowerCase();
  const { plural = pluralOf(singular), scope = 'Namespaced' } = definition;
  const root = Field.object(
    { apiVersion: Field.string(), kind: Field.string(), metadata: Field.object({}), spec, ...(status && { status }) },
    { ...(description && { description }), ...(rules && { 'x-kubernetes-validations': rules }) },
  );
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: {
        kind,
        listKind: `${kind}List`,
        plural,
        singular,
        ...(shortNames && { shortNames }),
        ...(categories && { categories }),
      },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          ...((status ?? scale) && { subresources: { ...(status && { status: {} }), ...(scale && { scale }) } }),
          ...(columns && { additionalPrinterColumns: columns }),
          schema: { openAPIV3Schema: root.schema },
        },
      ],
    },
  };
}
