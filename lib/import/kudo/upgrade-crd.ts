import { isRecord, type JsonRecord, recordsIn } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';

const keepsUnknown = 'x-kubernetes-preserve-unknown-fields';

/** v1 wants a type on every node, and prunes unknown fields unless each object says otherwise. */
function upgradeSchema(schema: unknown, preserve: boolean, isRoot = false): unknown {
  if (!isRecord(schema)) return schema;
  const { properties, items, additionalProperties } = schema;
  const implied = isRoot || properties || additionalProperties ? 'object' : items ? 'array' : undefined;
  const type = schema.type ?? implied;
  const upgraded: JsonRecord = { ...schema, type };
  if (
    type === undefined ? !schema['x-kubernetes-int-or-string'] : preserve && type === 'object' && !additionalProperties
  ) {
    upgraded[keepsUnknown] = true;
  }
  if (isRecord(properties)) {
    upgraded.properties = Object.fromEntries(
      Object.entries(properties).map(([key, each]) => [
        key,
        isRoot && key === 'metadata' ? each : upgradeSchema(each, preserve),
      ]),
    );
  }
  if (items) upgraded.items = upgradeSchema(items, preserve);
  if (additionalProperties) upgraded.additionalProperties = upgradeSchema(additionalProperties, preserve);
  // A list cannot be keyed on a field that an item may lack, which v1beta1 let pass.
  const keys = schema['x-kubernetes-list-map-keys'];
  if (Array.isArray(keys) && isRecord(items) && !keys.every((key) => isAlwaysSet(items, String(key)))) {
    delete upgraded['x-kubernetes-list-map-keys'];
    delete upgraded['x-kubernetes-list-type'];
  }
  return upgraded;
}

function isAlwaysSet({ required, properties }: JsonRecord, key: string): boolean {
  const field = isRecord(properties) ? properties[key] : undefined;
  return (Array.isArray(required) && required.includes(key)) || (isRecord(field) && field.default !== undefined);
}

function upgradeConversion(conversion: unknown): unknown {
  if (!isRecord(conversion) || conversion.strategy !== 'Webhook') return undefined;
  const { webhookClientConfig: clientConfig, conversionReviewVersions = ['v1beta1'] } = conversion;
  return { strategy: 'Webhook', webhook: { clientConfig, conversionReviewVersions } };
}

/** Each version now holds what they used to share. */
function upgradeCrdSpec(old: JsonRecord): JsonRecord {
  const { version, versions, validation, subresources, additionalPrinterColumns, preserveUnknownFields, ...spec } = old;
  const listed =
    recordsIn(versions).length > 0 ? recordsIn(versions) : [{ name: version, served: true, storage: true }];
  return {
    ...spec,
    scope: spec.scope ?? 'Namespaced',
    conversion: upgradeConversion(spec.conversion),
    versions: listed.map((each: JsonRecord) => {
      const holder = each.schema ?? validation;
      const schema = (isRecord(holder) && holder.openAPIV3Schema) || { [keepsUnknown]: true };
      const columns = recordsIn(each.additionalPrinterColumns ?? additionalPrinterColumns);
      return {
        ...each,
        schema: { openAPIV3Schema: upgradeSchema(schema, preserveUnknownFields !== false, true) },
        subresources: each.subresources ?? subresources,
        additionalPrinterColumns:
          columns.length > 0
            ? columns.map(({ JSONPath, ...column }) => ({ ...column, jsonPath: JSONPath }))
            : undefined,
      };
    }),
  };
}

/** The fields of a v1beta1 CRD that v1 has in another form. */
export function upgradeCrd({ metadata }: KubernetesObject, spec: JsonRecord): JsonRecord {
  // v1 takes a group of Kubernetes' own only with a word on its approval.
  const needsApproval = /(^|\.)(k8s|kubernetes)\.io$/.test(String(spec.group));
  const annotations = { 'api-approved.kubernetes.io': 'unapproved, upgraded from v1beta1', ...metadata?.annotations };
  return {
    metadata: { ...metadata, ...(needsApproval && { annotations }) },
    spec: upgradeCrdSpec(spec),
    status: undefined,
  };
}
