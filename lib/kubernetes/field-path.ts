import { isRecord, own } from './json';

/** Keys and list positions, from the top of an object or of a construct's props. */
export type FieldPath = readonly (string | number)[];

/** `spec.containers[0].env`, or `metadata.labels[app.kubernetes.io/name]` for a key that is no plain word. */
export function formatPath(path: FieldPath): string {
  return path
    .map((part, index) => {
      if (typeof part === 'number' || !/^[\w$-]+$/.test(part)) return `[${part}]`;
      return index === 0 ? part : `.${part}`;
    })
    .join('');
}

/** The value at a path, or undefined where the path leads nowhere. */
export function valueAt(root: unknown, path: FieldPath): unknown {
  let value = root;
  for (const part of path) {
    if (Array.isArray(value) && typeof part === 'number') value = value[part];
    else value = isRecord(value) ? own(value, String(part)) : undefined;
  }
  return value;
}

/** A copy with this value at the path. What has the wrong shape on the way stays, to be reported. */
export function withValueAt(owner: unknown, [key, ...rest]: FieldPath, value: unknown): unknown {
  if (key === undefined) return value;
  if (owner !== undefined && !isRecord(owner)) return owner;
  return { ...owner, [key]: withValueAt(owner?.[key], rest, value) };
}

export function startsWith(path: FieldPath, prefix: FieldPath): boolean {
  return prefix.every((part, index) => path[index] === part);
}
