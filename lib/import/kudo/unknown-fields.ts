import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { dereference, findDefinition, kubernetesApi, type Schema, tryFindKind } from '../../kubernetes/schema';

/**
 * KUDO decodes built-in kinds into Go types, so their nulls and unknown fields never reached a server. This removes
 * them from the object, and returns the paths of the unknown ones.
 */
export function dropUnknownFields(object: KubernetesObject): FieldPath[] {
  const api = kubernetesApi();
  const dropped: FieldPath[] = [];

  function visit(value: unknown, given: Schema, path: FieldPath): void {
    const { properties, items, additionalProperties } = dereference(api, given);
    if (Array.isArray(value) && items) value.forEach((item, index) => visit(item, items, [...path, index]));
    if (!isRecord(value)) return;
    for (const [key, child] of Object.entries(value)) {
      const field = own(properties, key);
      if (field && child !== null) visit(child, field, [...path, key]);
      else if (properties) {
        if (!field) dropped.push([...path, key]);
        Reflect.deleteProperty(value, key);
      } else if (child === null && isRecord(additionalProperties) && additionalProperties.type === 'string')
        value[key] = '';
    }
  }

  const kind = tryFindKind(api, object.apiVersion, object.kind);
  if (kind && object.kind !== 'CustomResourceDefinition') visit(object, findDefinition(api, kind.definition), []);
  return dropped;
}
