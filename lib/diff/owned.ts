import { valueAt } from '../kubernetes/field-path';
import { equalJson, isRecord, type JsonRecord, own, setOwn } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';

/** Whether a list's item is the one that a key of `fieldsV1` names, by its merge keys or by its value. */
export function isNamedBy(key: string, item: unknown): boolean {
  if (!/^[kv]:/.test(key)) return false;
  const named: unknown = JSON.parse(key.slice(2));
  if (key.startsWith('v:') || !isRecord(named)) return equalJson(named, item);
  return Object.entries(named).every(([field, value]) => equalJson(valueAt(item, [field]), value));
}

function project(value: unknown, fields: unknown): unknown {
  // No keys means the whole value.
  if (!isRecord(fields) || Object.keys(fields).length === 0) return value;
  if (Array.isArray(value)) {
    return value.flatMap((item) => {
      const key = Object.keys(fields).find((each) => isNamedBy(each, item));
      return key === undefined ? [] : [project(item, fields[key])];
    });
  }
  if (!isRecord(value)) return value;
  const part: JsonRecord = {};
  for (const [key, inner] of Object.entries(value))
    if (own(fields, `f:${key}`)) setOwn(part, key, project(inner, fields[`f:${key}`]));
  return part;
}

/** The fields of a live object that a manager has applied and still owns; undefined if it has applied none. */
export function tryOwnedPart(live: KubernetesObject, manager: string): KubernetesObject | undefined {
  const { name, namespace, managedFields = [] } = live.metadata ?? {};
  const entry = managedFields.find(
    (each) => each.manager === manager && each.operation === 'Apply' && !each.subresource,
  );
  if (entry?.apiVersion !== live.apiVersion || Object.keys(entry.fieldsV1 ?? {}).length === 0) return undefined;
  // The server records a Secret's stringData under that name, and stores it as data.
  const { 'f:stringData': stringData, ...fields } = entry.fieldsV1 as JsonRecord;
  if (live.kind === 'Secret' && stringData) fields['f:data'] = { ...(fields['f:data'] as object), ...stringData };
  const part = project(live, { 'f:apiVersion': {}, 'f:kind': {}, ...fields }) as KubernetesObject;
  return { ...part, metadata: { ...part.metadata, name, namespace } };
}
