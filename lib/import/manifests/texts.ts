import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { isPlainRecord, type JsonRecord, setOwn } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';

/** One string in an object. */
export interface TextField {
  readonly text: string;
  readonly path: FieldPath;
  /** The key that it stands under; for an item of a list, the list's. */
  readonly key: string;
  /** The object that has that key. */
  readonly holder: JsonRecord;
}

/** A copy of an object with each string replaced by what `change` makes of it. Keys stay. */
export function mapTexts(object: KubernetesObject, change: (field: TextField) => string): KubernetesObject {
  function visit(value: unknown, path: FieldPath, key: string, holder: JsonRecord): unknown {
    if (typeof value === 'string') return change({ text: value, path, key, holder });
    if (Array.isArray(value)) return value.map((item: unknown, index) => visit(item, [...path, index], key, holder));
    // A CRD's schema is most of an install's size, and refers to nothing that is installed.
    if (!isPlainRecord(value) || key === 'openAPIV3Schema') return value;
    const copy: JsonRecord = {};
    for (const name of Object.keys(value)) setOwn(copy, name, visit(value[name], [...path, name], name, value));
    return copy;
  }
  return visit(object, [], '', object) as KubernetesObject;
}

/** The strings that `mapTexts` would change. */
export function textsOf(object: KubernetesObject): TextField[] {
  const fields: TextField[] = [];
  mapTexts(object, (field) => {
    fields.push(field);
    return field.text;
  });
  return fields;
}

/** The string as a named setting: `--flag=value`, `--flag value`, a variable, or else a field and its key. */
export function asSetting({ text, path, key, holder }: TextField): { name: string; prefix: string; value: string } {
  if (key === 'args' || key === 'command') {
    const [prefix, flag] = /^--?([\w.-]+)=/.exec(text) ?? [];
    if (prefix && flag) return { name: flag, prefix, value: text.slice(prefix.length) };
    const previous = valueAt(holder, [key, Number(path.at(-1)) - 1]);
    return { name: /^--?([\w.-]+)$/.exec(String(previous))?.[1] ?? '', prefix: '', value: text };
  }
  return { name: key === 'value' && typeof holder.name === 'string' ? holder.name : key, prefix: '', value: text };
}

/** Labels and selectors, which must go on matching each other. */
export function isLabel({ path }: TextField): boolean {
  return path.some((part) => /^(labels|matchLabels|matchExpressions|selector|nodeSelector)$/.test(String(part)));
}
