import { fieldChanges } from '../../diff/field-changes';
import type { FieldChange } from '../../diff/model';
import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Api } from '../api/api';
import { hasCode } from '../api/api-error';
import { childOf, type FieldSet, isLeaf } from '../api/managed-fields';
import { comparable } from '../plans/object-diff';
import { hasKeysOfMany, isBookkeeping } from './expected';

// An apply leaves the fields that others have added, so its dry run does not show them.

/** The parts of a value that are in `theirs` and not in `ours`. */
export function addedPaths(
  value: unknown,
  ours: FieldSet | undefined,
  theirs: FieldSet,
  path: FieldPath = [],
): FieldPath[] {
  const parts = Array.isArray(value) ? [...value.keys()] : isRecord(value) ? Object.keys(value) : [];
  return parts.flatMap((part) => {
    const [our, their, inner] = [childOf(ours, value, part), childOf(theirs, value, part), [...path, part]];
    if (!their || isBookkeeping(inner)) return [];
    // Half of a probe or of a container would not be valid, so those count as a whole.
    if (!our && (isLeaf(their) || !(part === 'metadata' || hasKeysOfMany(inner)))) return [inner];
    return addedPaths(valueAt(value, [part]), our, their, inner);
  });
}

function pointerTo(path: FieldPath): string {
  return path.map((part) => `/${String(part).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** A tool that sends whole objects also owns their defaults. Those come back when a dry run removes the fields. */
export async function withoutDefaults(
  api: Api,
  live: KubernetesObject,
  paths: readonly FieldPath[],
): Promise<FieldChange[]> {
  if (paths.length === 0) return [];
  const removals = paths.toReversed().map((path) => ({ op: 'remove', path: pointerTo(path) }));
  try {
    const stripped = await api.jsonPatch(live, removals, { dryRun: true });
    return fieldChanges(comparable(stripped), comparable(live));
  } catch (error) {
    if (!hasCode(error, 400, 403, 404, 422)) throw error;
    return paths.map((path) => ({ path, before: undefined, after: valueAt(live, path) }));
  }
}
