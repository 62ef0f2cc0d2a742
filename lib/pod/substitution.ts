import { valueAt } from '../kubernetes/field-path';
import { isPlainRecord, itemsOf } from '../kubernetes/json';

export const substitutionKey = 'kustomize.toolkit.fluxcd.io/substitute';

/** For each object that holds a script of ours, since Flux would take the shell's variables for its own. */
export const noSubstitution = { [substitutionKey]: 'disabled' } as const;

/** Whether a probe at any depth has a script of ours in its command. Such a script is given our name as its `$0`. */
export function holdsProbeScript(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(holdsProbeScript);
  if (!isPlainRecord(value)) return false;
  const [, , , name] = itemsOf(valueAt(value, ['exec', 'command']));
  return (typeof name === 'string' && name.startsWith('opsynth-')) || Object.values(value).some(holdsProbeScript);
}
