import { declarationsOf } from '../../compile/declarations';
import type { Synthesis } from '../../compile/synthesis';
import { definedGroupKind, isCrd } from '../../kubernetes/crd';
import { isRecord, own, recordOf } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import type { Schema } from '../../kubernetes/schema';
import { claimTemplatesOf } from './argo-claims';

// Argo CD compares a list without keys as a whole, so whatever the server adds to its items counts as drift for ever.
// Its option ServerSideDiff is no cure: a commit that the server refuses in a dry run is then reported as synced.

function withDefaults(value: unknown, schema: Schema | undefined, isInWhole: boolean): unknown {
  if (!schema) return value;
  if (Array.isArray(value)) {
    const isWhole = isInWhole || schema['x-kubernetes-list-type'] !== 'map';
    return value.map((item) => withDefaults(item, schema.items, isWhole));
  }
  if (!isRecord(value)) return value;
  const { properties = {}, additionalProperties } = schema;
  const isWhole = isInWhole || schema['x-kubernetes-map-type'] === 'atomic';
  const missing = Object.entries(isWhole ? properties : {})
    .filter(([key, field]) => field.default !== undefined && own(value, key) === undefined)
    .map(([key, field]) => [key, field.default] as const);
  const others = typeof additionalProperties === 'object' ? additionalProperties : undefined;
  return Object.fromEntries(
    [...Object.entries(value), ...missing].map(([key, field]) => [
      key,
      withDefaults(field, own(properties, key) ?? others, isWhole),
    ]),
  );
}

function withTypedClaimTemplates(object: KubernetesObject): KubernetesObject {
  const templates = claimTemplatesOf(object);
  if (templates.length === 0) return object;
  const volumeClaimTemplates = templates.map((each) => ({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', ...each }));
  return { ...object, spec: { ...recordOf(object.spec), volumeClaimTemplates } };
}

/** Gives a function that writes out what the server would add inside such lists. What is stored stays the same. */
export function listDefaulter({ constructs, steps }: Synthesis): (object: KubernetesObject) => KubernetesObject {
  const known = [...constructs.values()].flatMap((construct) => {
    const { object, bundle } = declarationsOf(construct);
    return [...(object?.crd ? [object.crd()] : []), ...(bundle?.crds ?? [])];
  });
  const installed = steps.flatMap(({ resources }) => resources.map(({ object }) => object).filter(isCrd));
  const crds = new Map([...known, ...installed].map((crd) => [definedGroupKind(crd), crd]));
  return (object) => {
    const version = crds
      .get(groupKindOf(object))
      ?.spec.versions.find(({ name }) => object.apiVersion.endsWith(`/${name}`));
    if (!version) return withTypedClaimTemplates(object);
    return withDefaults(object, version.schema?.openAPIV3Schema, false) as KubernetesObject;
  };
}
