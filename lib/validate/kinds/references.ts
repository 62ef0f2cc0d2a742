import { suggestName } from '../../kubernetes/suggest';
import type { Field } from './field';

// Past this, a search for the nearest name would make many wrong references cost their square.
const maxCandidates = 100;

/** A name that must be declared elsewhere in the same object. */
export function checkReference(field: Field<string>, declared: ReadonlySet<string>, what: string): void {
  if (field.value === undefined || declared.has(field.value)) return;
  const canSuggest = declared.size > 0 && declared.size <= maxCandidates;
  field.refuse(
    'unknown-reference',
    `no ${what} has this name`,
    canSuggest ? suggestName(field.value, declared) : 'declare one',
  );
}
