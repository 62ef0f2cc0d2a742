import { fieldChanges } from '../../diff/field-changes';
import { changedLines } from '../../diff/lines';
import type { FieldChange } from '../../diff/model';
import { formatPath } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';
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

function changeLines({ path, before, after }: FieldChange, hides: boolean): string[] {
  const isHidden = hides && (path[0] === 'data' || path[0] === 'stringData');
  if (!isHidden && typeof before === 'string' && typeof after === 'string' && `${before}${after}`.includes('\n')) {
    return [`  ${formatPath(path)}:`, ...changedLines(before, after).map((line) => line.replace(' ', '   '))];
  }
  const side = (sign: string, value: unknown): string[] =>
    value === undefined ? [] : [`${sign} ${formatPath(path)}: ${JSON.stringify(isHidden ? masked(value) : value)}`];
  return [...side('-', before), ...side('+', after)];
}

/** The fields that differ, or the whole object if it is new. A Secret's values are never in it. */
export function diffObjects(before: KubernetesObject | undefined, after: KubernetesObject): string[] {
  if (before)
    return fieldChanges(comparable(before), comparable(after)).flatMap((each) => changeLines(each, isSecret(after)));
  const values = isSecret(after) ? ['data', 'stringData'].filter((field) => after[field] !== undefined) : [];
  const shown = { ...comparable(after), ...Object.fromEntries(values.map((field) => [field, masked(after[field])])) };
  return changedLines('', formatYaml(shown));
}
