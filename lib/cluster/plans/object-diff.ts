import { type FieldPath, formatPath } from '../../kubernetes/field-path';
import { equalJson, isRecord, own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { formatYaml } from '../../yaml/write';
import { isSecret } from './secrets';

// kubectl's annotation repeats the whole object, a Secret's values included.
const hiddenAnnotations = ['kubectl.kubernetes.io/last-applied-configuration', 'opsynth.dev/run', 'opsynth.dev/app'];
const hidden = '***';

/** Without what the server changes by itself. */
export function comparable({ status, metadata, ...rest }: KubernetesObject): KubernetesObject {
  const {
    managedFields,
    resourceVersion,
    generation,
    uid,
    creationTimestamp,
    annotations = {},
    ...kept
  } = metadata ?? {};
  const shown = Object.entries(annotations).filter(([key]) => !hiddenAnnotations.includes(key));
  const { apiVersion, kind, ...content } = rest;
  return {
    apiVersion,
    kind,
    metadata: { ...kept, ...(shown.length > 0 && { annotations: Object.fromEntries(shown) }) },
    ...content,
  };
}

function masked(value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.keys(value).map((key) => [key, hidden])) : hidden;
}

function linesOf(value: unknown): string[] {
  return formatYaml(value).trimEnd().split('\n');
}

/** Leaves out the lines that two texts share at their start and end. */
function changedLines(before: string, after: string): string[] {
  const [old, now] = [before.split('\n'), after.split('\n')];
  let start = 0;
  while (start < Math.min(old.length, now.length) && old[start] === now[start]) start++;
  while (Math.min(old.length, now.length) > start && old.at(-1) === now.at(-1))
    [old, now].forEach((lines) => lines.pop());
  return [...old.slice(start).map((line) => `-   ${line}`), ...now.slice(start).map((line) => `+   ${line}`)];
}

function namesOf(list: readonly unknown[]): string[] | undefined {
  const names = list.flatMap((item) => (isRecord(item) && typeof item.name === 'string' ? [item.name] : []));
  return new Set(names).size === list.length ? names : undefined;
}

function compare(before: unknown, after: unknown, path: FieldPath, hides: boolean): string[] {
  if (equalJson(before, after)) return [];
  if (isRecord(before) && isRecord(after)) {
    return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
      compare(own(before, key), own(after, key), [...path, key], hides),
    );
  }
  if (Array.isArray(before) && Array.isArray(after)) {
    const [oldNames, newNames] = [namesOf(before), namesOf(after)];
    const lines = (
      oldNames && newNames && !equalJson(oldNames, newNames) ? [...new Set([...oldNames, ...newNames])] : []
    ).flatMap((name) =>
      compare(
        before[oldNames?.indexOf(name) ?? -1],
        after[newNames?.indexOf(name) ?? -1],
        [...path, `name=${name}`],
        hides,
      ),
    );
    if (lines.length > 0) return lines;
    return Array.from({ length: Math.max(before.length, after.length) }, (_, index) =>
      compare(before[index], after[index], [...path, index], hides),
    ).flat();
  }
  const isHidden = hides && (path[0] === 'data' || path[0] === 'stringData');
  if (!isHidden && typeof before === 'string' && typeof after === 'string' && `${before}${after}`.includes('\n')) {
    return [`  ${formatPath(path)}:`, ...changedLines(before, after)];
  }
  const side = (sign: string, value: unknown): string[] =>
    value === undefined ? [] : [`${sign} ${formatPath(path)}: ${JSON.stringify(isHidden ? masked(value) : value)}`];
  return [...side('-', before), ...side('+', after)];
}

/** The fields that differ, or the whole object if it is new. A Secret's values are never in it. */
export function diffObjects(before: KubernetesObject | undefined, after: KubernetesObject): string[] {
  if (before) return compare(comparable(before), comparable(after), [], isSecret(after));
  const values = isSecret(after) ? ['data', 'stringData'].filter((field) => after[field] !== undefined) : [];
  const shown = { ...comparable(after), ...Object.fromEntries(values.map((field) => [field, masked(after[field])])) };
  return linesOf(shown).map((line) => `+ ${line}`);
}
