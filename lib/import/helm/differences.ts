import { type FieldPath, formatPath, valueAt } from '../../kubernetes/field-path';
import { equalJson, isRecord } from '../../kubernetes/json';
import { describeObject, identityOf, type KubernetesObject } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import { isHook } from './hooks';

function differingFields(left: unknown, right: unknown, path: FieldPath): string[] {
  if (equalJson(left, right)) return [];
  let keys: FieldPath;
  if (isRecord(left) && isRecord(right)) keys = [...new Set([left, right].flatMap(Object.keys))];
  else if (Array.isArray(left) && Array.isArray(right) && left.length === right.length) keys = [...left.keys()];
  else return [formatPath(path)];
  return keys.flatMap((key) => differingFields(valueAt(left, [key]), valueAt(right, [key]), [...path, key]));
}

/** Where two renderings differ, as `Secret shop/db (data.password)`. No value is shown, since most are secret. */
export function differences(first: readonly KubernetesObject[], second: readonly KubernetesObject[]): string[] {
  const keyOf = (object: KubernetesObject): string => `${identityOf(object)} ${isHook(object)}`;
  const [ours, theirs] = [first, second].map((objects) => new Map(objects.map((each) => [keyOf(each), each])));
  return [...new Set([...first, ...second].map(keyOf))].flatMap((key) => {
    const [left, right] = [ours?.get(key), theirs?.get(key)];
    const fields = left && right ? listSome(differingFields(left, right, [])) : 'in only one of them';
    return fields ? `${describeObject((left ?? right) as KubernetesObject)} (${fields})` : [];
  });
}
