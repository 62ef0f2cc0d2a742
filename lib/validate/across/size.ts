import { own } from '../../kubernetes/json';
import { maxAnnotationBytes, sizeOfMap } from '../kinds/labels';
import type { Inventory } from './inventory';

const lastApplied = 'kubectl.kubernetes.io/last-applied-configuration';

/** At least the bytes of a value as JSON, at a fraction of the cost of writing it. An escape takes up to six. */
function upperBound(value: unknown): number {
  if (typeof value === 'string') return value.length * 6 + 3;
  if (typeof value !== 'object' || value === null) return 25;
  let size = 3;
  if (Array.isArray(value)) for (const item of value) size += upperBound(item);
  else for (const key in value) size += key.length * 6 + 3 + upperBound((value as Record<string, unknown>)[key]);
  return size;
}

/** Go's encoder escapes these three, which JavaScript's does not. */
function bytesAsJson(value: unknown): number {
  const json = JSON.stringify(value);
  return Buffer.byteLength(json) + 5 * (json.match(/[<>&]/g)?.length ?? 0);
}

/** Client-side apply keeps a copy of the whole object in one annotation. */
export function checkSizes(inventory: Inventory): void {
  for (const entry of inventory.entries) {
    const { object } = entry;
    const annotations = object.metadata?.annotations;
    if (upperBound(object) + upperBound(annotations) + lastApplied.length < maxAnnotationBytes) continue;
    if (/(^|,)\s*(ServerSideApply|Replace)=true/.test(own(annotations, 'argocd.argoproj.io/sync-options') ?? ''))
      continue;
    const size = bytesAsJson(object) + sizeOfMap(annotations) + lastApplied.length;
    if (size <= maxAnnotationBytes) continue;
    const message = `client-side apply needs ${size} bytes of annotations for this object, and may have ${maxAnnotationBytes}`;
    inventory
      .fieldOf(entry)
      .warn('too-large-for-client-side-apply', message, 'apply it with --server-side, as opsynth plan run does');
  }
}
