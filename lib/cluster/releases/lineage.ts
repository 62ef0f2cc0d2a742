import { groupKindOf } from '../../kubernetes/object';
import { identityOfEntry } from './inventory';
import { type Entry, referenceOf } from './record';

// Two programs can end up with one app's name, and so with one inventory. A folder that has no object in common with
// the inventory starts a lineage of its own, so that neither program prunes the other's objects, now or later.

const sharedKinds = new Set(['/Namespace', 'apiextensions.k8s.io/CustomResourceDefinition']);

const lineageOf = ({ lineage = 0 }: Entry): number => lineage;

/** The entries that may be another program's. `program` holds the identities of the folder's objects. */
export function strangersIn(inventory: readonly Entry[], program: ReadonlySet<string>): Set<Entry> {
  const telling = inventory.filter((entry) => !sharedKinds.has(groupKindOf(referenceOf(entry))));
  if (telling.length === 0) return new Set();
  const isInProgram = (entry: Entry): boolean => program.has(identityOfEntry(entry));
  const own = new Set(telling.filter(isInProgram).map(lineageOf));
  return new Set(inventory.filter((entry) => !own.has(lineageOf(entry)) && !isInProgram(entry)));
}

/** Gives all entries but the strangers one lineage, which no stranger has. */
export function withOwnLineage(inventory: readonly Entry[], strangers: ReadonlySet<Entry>): Entry[] {
  const taken = new Set([...strangers].map(lineageOf));
  let lineage = 0;
  while (taken.has(lineage)) lineage++;
  return inventory.map((entry) => (strangers.has(entry) ? entry : { ...entry, lineage: lineage || undefined }));
}
