import { isRecord, type JsonRecord, setOwn } from '../../../kubernetes/json';
import type { Container } from '../../../kubernetes/types';
import { mergeAs } from '../../../pod/strategic-merge';

/** Fields of a container whose zero Go keeps, since they are pointers or are always written. */
const keepsZero = new Set([
  ...['allowPrivilegeEscalation', 'privileged', 'readOnlyRootFilesystem', 'runAsGroup', 'runAsNonRoot', 'runAsUser'],
  ...['hostProcess', 'optional', 'terminationGracePeriodSeconds', 'service', 'seconds', 'port', 'containerPort'],
]);

export function isZero(value: unknown): boolean {
  return value === '' || value === 0 || value === false || (Array.isArray(value) && value.length === 0);
}

function withoutZeros(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutZeros);
  if (!isRecord(value)) return value;
  const kept: JsonRecord = {};
  for (const [key, field] of Object.entries(value)) {
    if (field == null || (isZero(field) && !keepsZero.has(key))) continue;
    const isAmounts = key === 'limits' || key === 'requests';
    if (isAmounts && Object.keys(field).length === 0) continue;
    setOwn(kept, key, isAmounts || key === 'httpHeaders' ? field : withoutZeros(field));
  }
  return kept;
}

/** What is left of a container once Go has read it into its type and written it again. */
function asGoWritesIt(container: Container): Container {
  return withoutZeros(container) as Container;
}

/** What the operator makes of one of its containers and the entry of `spec.containers` with that name. */
export function patchAsOperator(base: Container, patch: Container): Container {
  const original = asGoWritesIt(base);
  // The fields that the patch leaves alone need no merge.
  const touched = Object.fromEntries(Object.entries(original).filter(([field]) => field in patch));
  return { ...original, ...mergeAs('core.v1.Container', touched, asGoWritesIt(patch)) };
}

/** The operator's merge of `spec.containers`, with all of its losses. */
export function mergeAsOperator(base: readonly Container[], patches: readonly Container[] = []): Container[] {
  const patched = base.map((container) => {
    const patch = patches.findLast(({ name }) => name === container.name);
    return patch ? patchAsOperator(container, patch) : asGoWritesIt(container);
  });
  const added = patches.filter(({ name }) => !base.some((container) => container.name === name));
  return [...patched, ...added.map(asGoWritesIt)];
}
