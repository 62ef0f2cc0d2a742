import { valueAt } from '../../kubernetes/field-path';
import { isCrd } from '../../kubernetes/crd';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { inApplyOrder } from '../../plan/stages';

// What Helm makes of the annotations on a hook.

function listIn(object: KubernetesObject, annotation: string): string[] {
  const text = valueAt(object, ['metadata', 'annotations', annotation]);
  return typeof text === 'string' ? text.split(',').map((each) => each.trim().toLowerCase()) : [];
}

/** Such as `pre-install` or `test`. An object that is no hook has none. */
function eventsOf(object: KubernetesObject): string[] {
  return listIn(object, 'helm.sh/hook').map((event) => (event === 'test-success' ? 'test' : event));
}

export const isHook = (object: KubernetesObject): boolean => eventsOf(object).length > 0;

export function withoutHook(object: KubernetesObject): KubernetesObject {
  const { 'helm.sh/hook': events, ...annotations } = object.metadata?.annotations ?? {};
  return events === undefined ? object : { ...object, metadata: { ...object.metadata, annotations } };
}

/** `install` for both `pre-install` and `post-install`, and so on. */
export const sortsOf = (object: KubernetesObject): string[] =>
  eventsOf(object).map((event) => event.replace(/^(pre|post)-/, ''));

/** Helm waits for these to end, and for no other hook. */
export const runsToEnd = (object: KubernetesObject): boolean => ['batch/Job', '/Pod'].includes(groupKindOf(object));

export const goesOnSuccess = (hook: KubernetesObject): boolean =>
  listIn(hook, 'helm.sh/hook-delete-policy').includes('hook-succeeded') && !isCrd(hook);

function weightOf(hook: KubernetesObject): number {
  const text = String(valueAt(hook, ['metadata', 'annotations', 'helm.sh/hook-weight']));
  return /^[-+]?\d+$/.test(text) ? Number(text) : 0;
}

/** Helm makes a name up for such a hook, and server-side apply needs one. */
export function withName(object: KubernetesObject): KubernetesObject {
  const { generateName, ...metadata } = object.metadata ?? {};
  if (!isHook(object) || metadata.name || typeof generateName !== 'string') return object;
  return { ...object, metadata: { ...metadata, name: generateName.replace(/[-.]+$/, '') } };
}

/** The hooks of one event by weight and then by name, in the groups that can be applied together. */
export function stepsFor(event: string, hooks: readonly KubernetesObject[]): KubernetesObject[][] {
  const nameOf = (hook: KubernetesObject): Buffer => Buffer.from(hook.metadata?.name ?? '');
  const ordered = inApplyOrder(hooks.filter((hook) => eventsOf(hook).includes(event)).map((object) => ({ object })))
    .map(({ object }) => object)
    .sort((left, right) => weightOf(left) - weightOf(right) || nameOf(left).compare(nameOf(right)));
  const groups: KubernetesObject[][] = [];
  for (const hook of ordered) {
    const [last] = groups.at(-1) ?? [];
    const joins = last && weightOf(last) === weightOf(hook) && isCrd(last) === isCrd(hook);
    if (joins && !runsToEnd(last) && !runsToEnd(hook)) groups.at(-1)?.push(hook);
    else groups.push([hook]);
  }
  return groups;
}
