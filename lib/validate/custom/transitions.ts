import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, own } from '../../kubernetes/json';
import type { Reporter } from '../report';
import { fingerprint } from '../schema/list-keys';
import { checkTransitionRules } from './rules';
import type { SchemaNode } from './schema-node';

/** Runs the rules that use `oldSelf` wherever an old value can be matched with a new one. Both have been decoded. */
export function walkTransitions(
  old: unknown,
  value: unknown,
  node: SchemaNode,
  path: FieldPath,
  reporter: Reporter,
): void {
  if (value == null) return;
  checkTransitionRules({ value, schema: node.schema, path, isResource: node.isResource }, old, reporter);
  const { element, keys } = node;
  if (isRecord(value)) {
    for (const key of Object.keys(value)) {
      const child = node.property(key) ?? element;
      if (child)
        walkTransitions(isRecord(old) ? own(old, key) : undefined, value[key], child, [...path, key], reporter);
    }
  } else if (Array.isArray(value) && element && keys?.length) {
    const identity = (item: unknown): string => fingerprint(keys.map(({ name }) => isRecord(item) && own(item, name)));
    const before = new Map((Array.isArray(old) ? old : []).map((item: unknown) => [identity(item), item]));
    value.forEach((item, index) =>
      walkTransitions(before.get(identity(item)), item, element, [...path, index], reporter),
    );
  }
}
