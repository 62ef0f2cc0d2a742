import { isPlainRecord } from '../kubernetes/json';
import { storeCheckOf } from './store-check';

export const substitutionKey = 'kustomize.toolkit.fluxcd.io/substitute';

/** For each object that holds a script of ours, since Flux would take the shell's variables for its own. */
export const noSubstitution = { [substitutionKey]: 'disabled' } as const;

/** Whether a probe at any depth is one of the store checks, whose script is in its command. */
export function holdsStoreCheck(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(holdsStoreCheck);
  return isPlainRecord(value) && (storeCheckOf(value) !== undefined || Object.values(value).some(holdsStoreCheck));
}
