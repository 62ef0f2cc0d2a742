import { type ApiObject, ApiObjectMetadataDefinition } from 'cdk8s';
import { isRecord, type JsonRecord, setOwn } from '../kubernetes/json';
import { hasOwnResolvers } from './plain-data';

const knownFields = 'name,namespace,labels,annotations,finalizers,ownerReferences,apiObject,_additionalAttributes';

const isEmpty = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;

/** Undefined unless it has only a name, a namespace and labels, all as text, in the fields of the cdk8s that we know. */
function tryReadPlain(metadata: ApiObjectMetadataDefinition): JsonRecord | undefined {
  if (metadata.toJson !== ApiObjectMetadataDefinition.prototype.toJson) return undefined;
  if (Object.keys(metadata).join() !== knownFields) return undefined;
  const fields = metadata as unknown as JsonRecord;
  const { name, namespace, labels, _additionalAttributes: others } = fields;
  if (!isRecord(labels) || !isRecord(others) || Object.keys(others).join() !== 'name,namespace,labels')
    return undefined;
  if (![fields.annotations, fields.finalizers, fields.ownerReferences].every(isEmpty)) return undefined;
  if (typeof name !== 'string' || typeof (namespace ?? '') !== 'string') return undefined;
  const sorted: JsonRecord = {};
  for (const key of Object.keys(labels).sort()) {
    if (typeof labels[key] !== 'string') return undefined;
    setOwn(sorted, key, labels[key]);
  }
  return { ...(!isEmpty(sorted) && { labels: sorted }), name, ...(namespace != null && { namespace }) };
}

/**
 * What `metadata.toJson()` gives. In Node 20 each call of that leaves some 4 kB of hidden classes behind, which only a
 * full collection frees, and which were a third of a fleet's memory. So the common case is read directly.
 */
export function addedMetadataOf(owner: ApiObject): JsonRecord {
  return (!hasOwnResolvers(owner) && tryReadPlain(owner.metadata)) || (owner.metadata.toJson() as JsonRecord);
}
