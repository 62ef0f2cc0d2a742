import { isRecord } from '../../../kubernetes/json';
import type { ControllerRevision } from '../../../kubernetes/types';
import { notNegative, required } from '../expect';
import type { Field } from '../field';

export function checkControllerRevision(revision: Field<ControllerRevision>): void {
  notNegative(revision, 'revision');
  const data = required(revision.get('data'));
  if (data.value !== undefined && data.since(34) && !isRecord(data.value))
    data.refuse('invalid-value', 'not an object', 'give a mapping');
}
