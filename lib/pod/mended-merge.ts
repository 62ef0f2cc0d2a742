import type { FieldPath } from '../kubernetes/field-path';
import { isPlainRecord, isRecord, type JsonRecord, own, setOwn } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import { dereference, kubernetesApi, type Schema } from '../kubernetes/schema';
import { suggestName } from '../kubernetes/suggest';
import { orderMerged } from './list-order';
import { identifierFor, isReplaceMarker, mergeKeyedList } from './mended-lists';
import { fromPlusProbe, isPlusProbe } from './plus-probe';

// A strategic merge for the patches in props. Unlike Kubernetes' own, it swaps alternatives rather than piling them up,
// leaves no null or directive in the result, and reports every mistake instead of stopping at the first.

/** By type, the fields of which only one may be set. */
const alternatives = new Map<string | undefined, (field: string) => boolean>([
  ['core.v1.Probe', (field) => ['exec', 'httpGet', 'tcpSocket', 'grpc'].includes(field)],
  ['core.v1.LifecycleHandler', () => true],
  ['core.v1.EnvVar', (field) => field !== 'name'],
  ['core.v1.EnvVarSource', () => true],
  ['core.v1.Volume', (field) => field !== 'name'],
  ['core.v1.VolumeMount', (field) => field === 'subPath' || field === 'subPathExpr'],
  ['core.v1.PodResourceClaim', (field) => field !== 'name'],
]);

const listDirective = /^\$(setElementOrder|deleteFromPrimitiveList)\/(.*)$/s;

/** The part of the base that the patch's `$patch` and `$retainKeys` keep. */
function keptFields(base: unknown, patch: JsonRecord, path: FieldPath, problems: Problem[]): JsonRecord {
  const { $patch, $retainKeys } = patch;
  if ($patch !== undefined && $patch !== 'replace') {
    problems.push({ path: [...path, '$patch'], value: $patch, message: "use 'delete' or 'replace'" });
  }
  if (!isRecord(base) || $patch === 'replace') return {};
  if ($retainKeys === undefined) return { ...base };
  if (Array.isArray($retainKeys)) {
    return Object.fromEntries(Object.entries(base).filter(([key]) => $retainKeys.includes(key)));
  }
  problems.push({ path: [...path, '$retainKeys'], value: $retainKeys, message: 'use a list of field names' });
  return { ...base };
}

function dropAlternatives(merged: JsonRecord, patch: JsonRecord, type: Schema, path: FieldPath): Problem[] {
  const isAlternative = alternatives.get(type.$ref);
  if (!isAlternative) return [];
  const present = Object.keys(merged).filter(isAlternative);
  const given = present.filter((field) => own(patch, field) != null);
  // Kubernetes takes an empty string as unset.
  const rivals = given.length > 1 ? given.filter((field) => patch[field] !== '') : given;
  if (rivals.length > 0) for (const field of present) if (field !== rivals[0]) Reflect.deleteProperty(merged, field);
  return rivals.length > 1 ? [{ path, message: `${rivals.join(' and ')} exclude each other; keep one of them` }] : [];
}

function applyListDirective(merged: JsonRecord, key: string, given: unknown, type: Schema): string | undefined {
  const [, directive, name = ''] = listDirective.exec(key) ?? [];
  const field = own(type.properties, name);
  if (field?.type !== 'array') return `there is no list named '${name}' here`;
  if (!Array.isArray(given)) return 'use a list';
  const list = own(merged, name);
  if (!Array.isArray(list)) return undefined;
  const identify = identifierFor(field);
  if (directive === 'setElementOrder') merged[name] = orderMerged(list, given, list, identify);
  else merged[name] = list.filter((item) => !given.map(identify).includes(identify(item)));
  return undefined;
}

function mergeRecord(base: unknown, patch: JsonRecord, schema: Schema, path: FieldPath, problems: Problem[]): unknown {
  if (patch.$patch === 'delete') return undefined;
  const type = dereference(kubernetesApi(), schema);
  const merged = keptFields(base, patch, path, problems);
  const keys = Object.keys(patch).filter(
    (key) => patch[key] !== undefined && key !== '$patch' && key !== '$retainKeys',
  );
  // Last come the keys that need the others: directives on lists, and probes that may take a port.
  const isLate = (key: string): boolean => listDirective.test(key) || isPlusProbe(patch[key]);
  for (const key of [...keys.filter((key) => !isLate(key)), ...keys.filter(isLate)]) {
    const given = patch[key];
    const field = type.properties ? own(type.properties, key) : (type.additionalProperties as Schema | undefined);
    if (listDirective.test(key)) {
      const message = applyListDirective(merged, key, given, type);
      if (message) problems.push({ path: [...path, key], message });
    } else if (type.properties && !field) {
      const message = `there is no such field; ${suggestName(key, Object.keys(type.properties))}`;
      problems.push({ path: [...path, key], message });
    } else {
      const change = isPlusProbe(given) ? fromPlusProbe(given, merged.ports) : given;
      const value = field
        ? mergeValue(own(merged, key), change, field, [...path, key], problems)
        : (given ?? undefined);
      if (value === undefined) Reflect.deleteProperty(merged, key);
      else setOwn(merged, key, value);
    }
  }
  problems.push(...dropAlternatives(merged, patch, schema, path));
  return merged;
}

function mergeList(base: unknown, patch: unknown[], schema: Schema, path: FieldPath, problems: Problem[]): unknown[] {
  const mergeItem = (old: unknown, change: unknown, index: number): unknown =>
    mergeValue(old, change, schema.items ?? {}, [...path, index], problems);
  const old = Array.isArray(base) ? (base as unknown[]) : [];
  if (schema['x-kubernetes-patch-merge-key'])
    return mergeKeyedList({ base: old, patch, schema, path, problems, mergeItem });
  const items = patch.flatMap((item, index) => {
    if (isReplaceMarker(item)) return [];
    if (item != null && !(isRecord(item) && item.$patch === 'delete')) return mergeItem(undefined, item, index) ?? [];
    problems.push({ path: [...path, index], message: 'this list is replaced whole; give just the items to keep' });
    return [];
  });
  const isUnion = schema['x-kubernetes-patch-strategy'] === 'merge' && !patch.some(isReplaceMarker);
  return isUnion ? [...new Set([...old, ...items])] : items;
}

/** The merged value, or undefined if the patch removes it. A part of the patch that is wrong changes nothing. */
function mergeValue(base: unknown, patch: unknown, schema: Schema, path: FieldPath, problems: Problem[]): unknown {
  if (patch === null) return undefined;
  const { type } = dereference(kubernetesApi(), schema);
  let fix: string;
  if (type === 'array') {
    if (Array.isArray(patch)) return mergeList(base, patch, schema, path, problems);
    fix = 'use a list';
  } else if (type === 'object') {
    if (isPlainRecord(patch)) return mergeRecord(base, patch, schema, path, problems);
    fix = 'use a plain object, written as in YAML';
  } else {
    if (!Array.isArray(patch) && !isPlainRecord(patch)) return patch;
    fix = `use a single ${type ?? 'value'}`;
  }
  // The value is left out, since it may be a password in the wrong place.
  problems.push({ path, message: fix });
  return base;
}

/**
 * Merges a patch into a value of a Kubernetes type, such as `core.v1.Container`. Problems are added to `problems`, under
 * `path`. Neither input is changed, but the result shares what the patch leaves alone with the base.
 */
export function mendedMerge<T>(
  definition: string,
  base: T,
  patch: unknown,
  path: FieldPath,
  problems: Problem[],
): T | undefined {
  return mergeValue(base, patch, { $ref: definition }, path, problems) as T | undefined;
}

/** `mendedMerge` for one of the lists in a pod's spec. */
export function mergePodList<T>(
  field: 'containers' | 'initContainers' | 'volumes',
  base: readonly T[] | undefined,
  patch: unknown,
  path: FieldPath,
  problems: Problem[],
): T[] | undefined {
  const schema = dereference(kubernetesApi(), { $ref: 'core.v1.PodSpec' }).properties?.[field] ?? {};
  return mergeValue(base, patch, schema, path, problems) as T[] | undefined;
}
