import { refuseCall } from '../compile/report';
import type { Schema } from '../kubernetes/schema';
import { findDefinition, kubernetesApi } from '../kubernetes/schema';
import { suggestName } from '../kubernetes/suggest';
import { targetOf } from '../kubernetes/versions';

/** A type of `core/v1` or `meta/v1` by its plain name, or any other as `apps.v1.DeploymentStrategy`. */
export type CoreTypeName =
  | 'Affinity'
  | 'Condition'
  | 'Container'
  | 'EnvVar'
  | 'LabelSelector'
  | 'LocalObjectReference'
  | 'PersistentVolumeClaim'
  | 'PodSecurityContext'
  | 'PodTemplateSpec'
  | 'Probe'
  | 'ResourceRequirements'
  | 'SecretKeySelector'
  | 'SecurityContext'
  | 'Toleration'
  | 'TopologySpreadConstraint'
  | 'Volume'
  | 'VolumeMount'
  | (string & {});

export interface CoreTypeOptions {
  /**
   * The Kubernetes whose type this is. It does not follow the app's target, since an operator's API is fixed.
   * @default - the newest that opsynth knows
   */
  readonly kubernetesVersion?: string;
  /**
   * Changes each embedded type, named as `core.v1.Volume`, for an operator that was built with other libraries.
   * @default - no change
   */
  readonly adjust?: (schema: Schema, type: string) => Schema;
}

export const intOrStringSchema: Schema = {
  anyOf: [{ type: 'integer' }, { type: 'string' }],
  'x-kubernetes-int-or-string': true,
};

const decimal = String.raw`(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))`;

export const quantitySchema: Schema = {
  ...intOrStringSchema,
  pattern: String.raw`^(\+|-)?${decimal}(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?${decimal}))?$`,
};

const textMap: Schema = { type: 'object', additionalProperties: { type: 'string' } };

const replacedTypes: Readonly<Record<string, Schema>> = {
  'api.resource.Quantity': quantitySchema,
  'util.intstr.IntOrString': intOrStringSchema,
  'pkg.runtime.RawExtension': { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  'meta.v1.ObjectMeta': {
    type: 'object',
    properties: {
      annotations: textMap,
      finalizers: { type: 'array', items: { type: 'string' } },
      labels: textMap,
      name: { type: 'string' },
      namespace: { type: 'string' },
    },
  },
};

// Go marks these for CRDs alone, or by embedding another type, so the server's own schema does not show them.
const localReferences =
  /^core\.v1\.(LocalObjectReference|(ConfigMap|Secret)(KeySelector|EnvSource|Projection)|ConfigMapVolumeSource)$/;
const fieldMarkers: Readonly<Record<string, Readonly<Record<string, Schema>>>> = {
  'core.v1.GRPCAction': { service: { default: '' } },
  'meta.v1.Condition': {
    message: { maxLength: 32768 },
    observedGeneration: { minimum: 0 },
    reason: { minLength: 1, maxLength: 1024, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$' },
    status: { enum: ['True', 'False', 'Unknown'] },
    type: {
      maxLength: 316,
      pattern: String.raw`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`,
    },
  },
};

/** The server gives Go's zero value as the default of a field that cannot be left out. */
function isZeroValue(value: unknown): boolean {
  return value === '' || value === 0 || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

/** A built-in type with every reference expanded and only the keywords that a CRD may hold. */
export function coreTypeSchema(type: CoreTypeName, { kubernetesVersion, adjust }: CoreTypeOptions = {}): Schema {
  const api = kubernetesApi(targetOf(kubernetesVersion));

  function expandType(name: string): Schema {
    const schema = replacedTypes[name] ?? expand(findDefinition(api, name), name);
    return adjust ? adjust(schema, name) : schema;
  }

  function expand(schema: Schema, typeName = ''): Schema {
    const {
      $ref,
      properties,
      items,
      additionalProperties,
      default: fallback,
      enum: _enum,
      'x-kubernetes-patch-merge-key': _key,
      'x-kubernetes-patch-strategy': _strategy,
      ...keywords
    } = schema;
    const isLocalReference = localReferences.test(typeName);
    // Since 1.31 the empty name is a declared default rather than a zero value.
    const hasNameDefault = isLocalReference && properties?.name?.default === '';
    const markers = hasNameDefault ? { name: { default: '' } } : fieldMarkers[typeName];
    const fields = Object.entries(properties ?? {}).map(([name, field]) => [
      name,
      { ...expand(field), ...markers?.[name] },
    ]);
    return {
      ...($ref !== undefined && expandType($ref)),
      ...keywords,
      ...(fallback !== undefined && !isZeroValue(fallback) && { default: fallback }),
      ...(properties && { properties: Object.fromEntries(fields) as Record<string, Schema> }),
      ...(items && { items: expand(items) }),
      ...(typeof additionalProperties === 'object' && { additionalProperties: expand(additionalProperties) }),
      ...(isLocalReference && { 'x-kubernetes-map-type': 'atomic' }),
    };
  }

  const name = [`core.v1.${type}`, `meta.v1.${type}`, type].find((each) => Object.hasOwn(api.definitions, each));
  if (name !== undefined) return expandType(name);
  const known = Object.keys(api.definitions).map((each) => each.replace(/^(core|meta)\.v1\./, ''));
  return refuseCall('Field.core', `Kubernetes has no type '${type}'; ${suggestName(type, known)}`);
}
