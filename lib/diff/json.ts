import { formatPath } from '../kubernetes/field-path';
import { tallyOf, whatHappens } from './format';
import type { DangerKind, FieldChange, ObjectChange } from './model';

const format = 'opsynth-diff 1';

export function fieldEntry(field: FieldChange): object {
  const { path, before, after, isHidden } = field;
  return {
    field: formatPath(path),
    path,
    change: whatHappens(field),
    ...(isHidden ? { hidden: true } : { before, after }),
  };
}

/** For programs. `allowed` has the dangers that do not fail the command. */
export function formatJson(changes: readonly ObjectChange[], allowed: readonly DangerKind[]): string {
  const objects = changes.map(({ reference: { apiVersion, kind, metadata }, change, fields, dangers }) => ({
    apiVersion,
    kind,
    ...metadata,
    change,
    dangers: dangers.map(({ kind, message }) => ({ kind, message, allowed: allowed.includes(kind) })),
    fields: fields.map(fieldEntry),
  }));
  return JSON.stringify({ format, summary: tallyOf(changes), objects }, null, 2);
}
