import { describeObject, groupKindOf, identityOf, type KubernetesObject } from '../kubernetes/object';
import { isBuiltInNamespaced } from '../kubernetes/scope';
import type { KubernetesVersion } from '../kubernetes/versions';
import { validateTransition } from '../validate/validate';
import { canonicalForm } from './canonical';
import { lossesOfChange, lossesOfRemoval, restartsOf } from './disruptions';
import { fieldChanges } from './field-changes';
import { refusalsOf } from './immutable';
import type { Danger, DangerKind, ObjectChange } from './model';
import { widerRights } from './rights';

export interface CompareOptions {
  readonly kubernetesVersion: KubernetesVersion;
  /** For kinds whose CRDs are in neither set. Of two CRDs for one kind, the later counts. */
  readonly crds: readonly KubernetesObject[];
}

function dangers(kind: DangerKind, messages: readonly string[]): Danger[] {
  return messages.map((message) => ({ kind, message }));
}

function dangersOfChange(before: KubernetesObject, after: KubernetesObject, options: CompareOptions): Danger[] {
  const [old, now] = [canonicalForm(before), canonicalForm(after)];
  const refusals =
    isBuiltInNamespaced(after) === undefined
      ? validateTransition(before, after, options)
          .filter(({ severity }) => severity === 'error')
          .map(({ field, message }) => `${field}: ${message}`)
      : refusalsOf(old, now, options.kubernetesVersion);
  return [
    ...dangers('impossible', refusals),
    ...dangers('removal', lossesOfChange(old, now)),
    ...dangers('restart', restartsOf(old, now)),
    ...dangers('rbac', widerRights(before, after)),
  ];
}

/** What differs between two sets of objects, whichever files they are in, and what of that is dangerous. */
export function compareObjects(
  before: readonly KubernetesObject[],
  after: readonly KubernetesObject[],
  options: CompareOptions,
): ObjectChange[] {
  const byIdentity = (objects: readonly KubernetesObject[]): Map<string, KubernetesObject> =>
    new Map(objects.map((object) => [identityOf(object), object]));
  const [old, now] = [byIdentity(before), byIdentity(after)];
  const crds = [
    ...byIdentity(
      [...options.crds, ...before, ...after].filter(({ kind }) => kind === 'CustomResourceDefinition'),
    ).values(),
  ];
  const entry = (object: KubernetesObject): Pick<ObjectChange, 'object' | 'isSecret'> => ({
    object: describeObject(object),
    isSecret: groupKindOf(object) === '/Secret',
  });

  const changes: ObjectChange[] = [];
  for (const [identity, object] of now) {
    const earlier = old.get(identity);
    const fields = earlier ? fieldChanges(earlier, object) : [];
    if (!earlier)
      changes.push({
        ...entry(object),
        change: 'added',
        fields,
        dangers: dangers('rbac', widerRights(undefined, object)),
      });
    else if (fields.length > 0)
      changes.push({
        ...entry(object),
        change: 'changed',
        fields,
        dangers: dangersOfChange(earlier, object, { ...options, crds }),
      });
  }
  for (const [identity, object] of old) {
    if (!now.has(identity))
      changes.push({
        ...entry(object),
        change: 'removed',
        fields: [],
        dangers: dangers('removal', lossesOfRemoval(object)),
      });
  }
  return changes;
}
