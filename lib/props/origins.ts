import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { isRecord, itemsOf, own } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { tryFindPodTemplate } from '../kubernetes/pod-template';
import { probeKinds } from '../pod/probe-rules';

/**
 * For each prop, the fields of the objects that it fills, both as dotted paths: `{ size: 'spec.replicas' }`. What lies
 * below the two is matched by itself. In a field's path, `pod` stands for the pod template of any workload, and a list's
 * item is named by its `name`, its position or `*`. The empty path is all the props, or the whole object.
 */
export type Origins = Readonly<Record<string, string | readonly string[]>>;

/** Of the props of `PodCustomization`, which stand under `prefix`. A later change comes first, since it wins. */
export function podOrigins(mainContainer: string, prefix = ''): Origins {
  const main = `pod.spec.containers.${mainContainer}`;
  const origins = {
    podTemplate: 'pod',
    ...Object.fromEntries(['containers', 'initContainers', 'volumes'].map((list) => [list, `pod.spec.${list}`])),
    ...Object.fromEntries(probeKinds.map((kind) => [`probes.${kind}`, `${main}.${kind}Probe`])),
    image: `${main}.image`,
    resources: `${main}.resources`,
  };
  return Object.fromEntries(Object.entries(origins).map(([prop, field]) => [prefix + prop, field]));
}

/** Whether all that a prop says is in a field, which may have more. A patch's nulls and directives say nothing. */
function isPartOf(given: unknown, field: unknown): boolean {
  if (Array.isArray(given))
    return Array.isArray(field) && given.every((item) => field.some((each) => isPartOf(item, each)));
  if (!isRecord(given)) return typeof field !== 'object' && String(given) === String(field);
  return (
    isRecord(field) &&
    Object.entries(given).every(([key, part]) => part == null || key.startsWith('$') || isPartOf(part, own(field, key)))
  );
}

/** Merges move items, so a position in a field says nothing of the one in the prop. */
function positionOf(item: unknown, items: readonly unknown[]): number {
  const name = valueAt(item, ['name']);
  const same = items.findLastIndex((each) => isPartOf(each, item));
  return same >= 0 || name === undefined ? same : items.findLastIndex((each) => valueAt(each, ['name']) === name);
}

const partsOf = (path: string): FieldPath =>
  path === '' ? [] : path.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part));

/** How much of `path` the pattern covers; undefined if it leads elsewhere. */
function match(pattern: string, object: KubernetesObject, path: FieldPath): number | undefined {
  const [first, ...rest] = partsOf(pattern);
  const pod = first === 'pod' ? tryFindPodTemplate(object)?.path : undefined;
  const parts = pod ? [...pod, ...rest] : partsOf(pattern);
  const fits = (part: string | number, depth: number): boolean =>
    part === path[depth] ||
    (typeof path[depth] === 'number' &&
      (part === '*' || part === valueAt(object, [...path.slice(0, depth + 1), 'name'])));
  return parts.every(fits) ? parts.length : undefined;
}

/**
 * The props that could have filled a field. `isGiven` says that one did: it holds what the field does, or it lacks the
 * field as well. That is not so of a default, or after a JSON patch.
 */
export function traceField(
  object: KubernetesObject,
  path: FieldPath,
  props: object,
  origins: Origins,
): { prop: FieldPath; isGiven: boolean }[] {
  return Object.entries(origins).flatMap(([root, patterns]) =>
    [patterns].flat().flatMap((pattern) => {
      const start = match(pattern, object, path);
      if (start === undefined) return [];
      const prop = [...partsOf(root)];
      for (let depth = start; depth < path.length; depth++) {
        const part = path[depth] as string | number;
        prop.push(
          typeof part === 'string'
            ? part
            : positionOf(valueAt(object, path.slice(0, depth + 1)), itemsOf(valueAt(props, prop))),
        );
      }
      const end = valueAt(object, path) === undefined && start < path.length ? -1 : undefined;
      const given = end === -1 && prop.length < 2 ? undefined : valueAt(props, prop.slice(0, end));
      return {
        prop,
        isGiven: prop.length > 0 && given !== undefined && isPartOf(given, valueAt(object, path.slice(0, end))),
      };
    }),
  );
}
