import { distinctBy } from '../kubernetes/distinct';
import { valueAt } from '../kubernetes/field-path';
import { equalJson } from '../kubernetes/json';
import { describeObject, groupKindOf, identityOf, type KubernetesObject } from '../kubernetes/object';
import { isWorkload } from '../kubernetes/pod-template';
import { isCustom } from '../kubernetes/scope';
import type { KubernetesVersion } from '../kubernetes/versions';
import { validateTransition } from '../validate/validate';
import { canonicalForm } from './canonical';
import { lossesOfChange, lossesOfRemoval, restartsOf } from './disruptions';
import { droppedInUse } from './dropped-fields';
import { fieldChanges } from './field-changes';
import { refusalsOf } from './immutable';
import { lingeringEffects, lingeringRefusals } from './lingering';
import type { Danger, DangerKind, FieldChange, ObjectChange } from './model';
import { ignoredByRedisOperator, redisLosses, redisRefusals } from './redis';
import { widerRights } from './rights';
import { staleReaders } from './stale-config';
import {
  dangerOfClaimChange,
  isOwnScript,
  tryClaimChange,
  valkeyRefusals,
  valkeyRestartLosses,
  valkeyRestarts,
} from './valkey';

export interface CompareOptions {
  readonly kubernetesVersion: KubernetesVersion;
  /** For kinds whose CRDs are in neither set. Of two CRDs for one kind, the later counts. */
  readonly crds: readonly KubernetesObject[];
  /**
   * The new objects as they are written, where the set itself has what a server has filled in.
   * @default - the new set
   */
  readonly written?: readonly KubernetesObject[];
}

/** One object that differs, as it is written and in canonical form. */
interface Update {
  readonly before: KubernetesObject;
  readonly after: KubernetesObject;
  readonly old: KubernetesObject;
  readonly now: KubernetesObject;
}

function dangers(kind: DangerKind, messages: readonly string[], stoppedBy?: Danger['stoppedBy']): Danger[] {
  return messages.map((message) => ({ kind, message, ...(stoppedBy && { stoppedBy }) }));
}

/** Why the pods of a store could not get from one form to the other, although the server may take it. */
export function rolloutRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  return [...valkeyRefusals(before, after).pods, ...redisRefusals(before, after)];
}

function serverRefusals({ before, after, old, now }: Update, options: CompareOptions): string[] {
  if (isCustom(after)) {
    return validateTransition(before, after, { kubernetesVersion: options.kubernetesVersion, crds: options.crds })
      .filter(({ severity }) => severity === 'error')
      .map(({ field, message }) => `${field}: ${message}`);
  }
  // A store's claims get its own advice, in the terms of its props.
  const { claims } = valkeyRefusals(old, now);
  const volumeClaimTemplates = valueAt(old, ['spec', 'volumeClaimTemplates']);
  const rest =
    claims.length > 0 || tryClaimChange(old, now)
      ? { ...now, spec: { ...(now.spec as object), volumeClaimTemplates } }
      : now;
  return [...claims, ...refusalsOf(old, rest, options.kubernetesVersion), ...lingeringRefusals(before, after)];
}

function dangersOfChange(update: Update, options: CompareOptions, resting: () => KubernetesObject[]): Danger[] {
  const { before, after, old, now } = update;
  const restarts = restartsOf(old, now);
  const reasons = restarts.length > 0 ? valkeyRestarts(old, now) : [];
  const isConfig = ['/ConfigMap', '/Secret'].includes(groupKindOf(after));
  const claimChange = tryClaimChange(old, now);
  return [
    ...dangers('impossible', serverRefusals(update, options), 'server'),
    ...(claimChange ? [dangerOfClaimChange(claimChange)] : []),
    ...dangers('impossible', rolloutRefusals(old, now), 'rollout'),
    ...dangers('impossible', droppedInUse(before, after, options.written ?? [], options.kubernetesVersion)),
    ...dangers('removal', [
      ...lossesOfChange(old, now),
      ...(restarts.length > 0 ? [...valkeyRestartLosses(old, now), ...redisLosses(old, now)] : []),
    ]),
    ...dangers('ignored', [
      ...lingeringEffects(before, after),
      ...ignoredByRedisOperator(before, after),
      ...(isConfig ? staleReaders(old, now, resting()) : []),
    ]),
    ...dangers('restart', reasons.length > 0 ? reasons : restarts),
    ...dangers('rbac', widerRights(before, after)),
  ];
}

function changedFields(before: KubernetesObject, after: KubernetesObject): FieldChange[] {
  const isSecret = groupKindOf(after) === '/Secret';
  return fieldChanges(before, after).map((field) =>
    isSecret || isOwnScript(after, field.path) ? { ...field, isHidden: true } : field,
  );
}

function entry(
  object: KubernetesObject,
  change: ObjectChange['change'],
  found: readonly Danger[],
  fields: readonly FieldChange[] = [],
): ObjectChange {
  const { apiVersion, kind, metadata } = object;
  const reference = { apiVersion, kind, metadata: { namespace: metadata?.namespace, name: metadata?.name } };
  return { object: describeObject(object), reference, change, fields, dangers: found };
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
  const definitions = [...options.crds, ...before, ...after].filter(({ kind }) => kind === 'CustomResourceDefinition');
  const crds = distinctBy(definitions, identityOf);
  const rests = (workload: KubernetesObject): boolean => {
    const earlier = old.get(identityOf(workload));
    if (!earlier) return false;
    return equalJson(earlier, workload) || restartsOf(canonicalForm(earlier), canonicalForm(workload)).length === 0;
  };
  let restingWorkloads: KubernetesObject[] | undefined;
  const resting = (): KubernetesObject[] => (restingWorkloads ??= after.filter(isWorkload).filter(rests));

  const changes: ObjectChange[] = [];
  for (const [identity, object] of now) {
    const earlier = old.get(identity);
    const fields = earlier ? changedFields(earlier, object) : [];
    if (!earlier) changes.push(entry(object, 'added', dangers('rbac', widerRights(undefined, object))));
    else if (fields.length > 0) {
      const update = { before: earlier, after: object, old: canonicalForm(earlier), now: canonicalForm(object) };
      changes.push(
        entry(object, 'changed', dangersOfChange(update, { written: after, ...options, crds }, resting), fields),
      );
    }
  }
  for (const [identity, object] of old)
    if (!now.has(identity)) changes.push(entry(object, 'removed', dangers('removal', lossesOfRemoval(object))));
  return changes;
}
