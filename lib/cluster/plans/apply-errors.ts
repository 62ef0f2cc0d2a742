import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { type ApiError, hasCode } from '../api/api-error';
import { withoutSecrets } from './secrets';

/** The server refuses because a Job's or a Pod's fields cannot change. */
export function isImmutableError(error: unknown): boolean {
  return hasCode(error, 422) && /field is immutable|pod updates may not/.test(error.message);
}

/** The server could not reach a webhook that must approve the object. */
export function isWebhookDown({ message }: ApiError): boolean {
  return message.includes('failed calling webhook');
}

/** Why the server has refused an object, and what to do about it. */
export function explainRefusal(object: KubernetesObject, error: ApiError): string {
  const conflicts = error.causes.filter(({ reason }) => reason === 'FieldManagerConflict');
  if (conflicts.length === 0) return `${describeObject(object)}: ${withoutSecrets(error.message, object)}`;
  const fields = conflicts.map(
    ({ field = '', message = '' }) =>
      `${field.replace(/^\./, '')} (set by ${/"(.*?)"/.exec(message)?.[1] ?? 'another'})`,
  );
  return `${describeObject(object)}: others manage fields that would change: ${fields.join(', ')}; pass --force-conflicts to take them over, or leave them out of the object`;
}
