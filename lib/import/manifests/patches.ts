import type { FieldPath } from '../../kubernetes/field-path';
import { copyJson, isPlainRecord, isRecord, type JsonRecord, own, setOwn } from '../../kubernetes/json';
import { describeObject, groupOf, type KubernetesObject } from '../../kubernetes/object';
import { type Problem, under } from '../../kubernetes/problem';
import { suggestName } from '../../kubernetes/suggest';
import { PatchError } from '../../pod/merge-place';
import { mergeAs, tryFindMergeType } from '../../pod/strategic-merge';
import type { ObjectPatch } from './props';

function refuseDirectives(value: unknown, path: FieldPath): void {
  if (Array.isArray(value)) value.forEach((item: unknown, index) => refuseDirectives(item, [...path, index]));
  for (const [key, field] of Object.entries(isPlainRecord(value) ? value : {})) {
    if (/^\$(patch$|retainKeys$|setElementOrder|deleteFromPrimitiveList)/.test(key)) {
      const message = 'a custom resource takes no directives; use null to remove a field, and give lists whole';
      throw new PatchError({ path: [...path, key], message });
    }
    refuseDirectives(field, [...path, key]);
  }
}

/** RFC 7386, which is what Kubernetes offers for custom resources. */
function jsonMerge(base: unknown, patch: unknown): unknown {
  if (!isPlainRecord(patch)) return patch;
  const merged: JsonRecord = isRecord(base) ? { ...base } : {};
  for (const [key, change] of Object.entries(patch)) {
    if (change === null) Reflect.deleteProperty(merged, key);
    else setOwn(merged, key, jsonMerge(own(merged, key), change));
  }
  return merged;
}

function patched(object: KubernetesObject, { apiVersion, kind, ...patch }: ObjectPatch): KubernetesObject {
  const { name, namespace } = object.metadata ?? {};
  const changes = copyJson({ ...patch, metadata: { ...patch.metadata, name, namespace } });
  const type = tryFindMergeType(object.apiVersion, kind);
  if (!type) refuseDirectives(changes, []);
  const merged = type ? mergeAs(type.definition, object, changes, type.api) : jsonMerge(object, changes);
  // `$patch: replace` keeps nothing of the base.
  return { apiVersion: object.apiVersion, kind, ...(merged as JsonRecord) };
}

/** The one object that a patch names, or else the problem. A patch may name the namespace before or after the move. */
function findTarget(
  objects: readonly KubernetesObject[],
  { apiVersion, kind, metadata }: ObjectPatch,
  moved: (namespace: string) => string,
): KubernetesObject | Problem[] {
  const wantedNamespace = metadata.namespace ? moved(metadata.namespace) : undefined;
  const criteria: [FieldPath, string | undefined, (object: KubernetesObject) => string | undefined][] = [
    [['kind'], kind, (object) => object.kind],
    [
      ['apiVersion'],
      apiVersion,
      (object) => (groupOf(object.apiVersion) === groupOf(String(apiVersion)) ? apiVersion : object.apiVersion),
    ],
    [['metadata', 'name'], metadata.name, (object) => object.metadata?.name],
    [['metadata', 'namespace'], wantedNamespace, (object) => object.metadata?.namespace ?? wantedNamespace],
  ];
  let matches = objects;
  for (const [path, wanted, valueOf] of criteria) {
    const choices = new Set(matches.flatMap((object) => valueOf(object) ?? []));
    if (wanted !== undefined) matches = matches.filter((object) => valueOf(object) === wanted);
    if (matches.length > 0) continue;
    return [{ path, value: wanted, message: `the patch matches no object; ${suggestName(String(wanted), choices)}` }];
  }
  if (matches.length === 1) return matches[0] as KubernetesObject;
  const message = `the patch matches ${matches.map(describeObject).join(' and ')}; add metadata.namespace or apiVersion`;
  return [{ path: [], message }];
}

/** The objects after each patch in turn. */
export function applyPatches(
  objects: readonly KubernetesObject[],
  patches: readonly ObjectPatch[],
  moved: (namespace: string) => string,
  problems: Problem[],
): KubernetesObject[] {
  const result = [...objects];
  patches.forEach((patch, index) => {
    const report = (found: Problem[]): void => void problems.push(...under(['patches', index], found));
    const target = findTarget(result, patch, moved);
    if (Array.isArray(target)) return report(target);
    try {
      result.splice(result.indexOf(target), 1, ...(patch.$patch === 'delete' ? [] : [patched(target, patch)]));
    } catch (error) {
      report([error instanceof PatchError ? error.problem : { path: [], message: (error as Error).message }]);
    }
  });
  return result;
}
