import { isLeaseOf, liveLeases } from '../plans/lease';
import type { StateStore } from '../plans/state';
import { WrongCall } from '../wrong-call';
import type { ReleaseRecord, Revision } from './record';

export const defaultKeptRevisions = 10;

export function lastDeployed(revisions: readonly Revision[]): Revision | undefined {
  return revisions.findLast(({ outcome }) => outcome === 'deployed');
}

/** The revisions that are no longer kept. The last good one always is, so that there is a way back. */
export function surplusOf({ revisions, keptRevisions = defaultKeptRevisions }: ReleaseRecord): Revision[] {
  const good = lastDeployed(revisions);
  return revisions.slice(0, -keptRevisions).filter((revision) => revision !== good);
}

/** Where `rollback` goes: to the revision given, or else to the last good one before the present. */
export function chooseRevision({ id, revisions }: ReleaseRecord, number?: number): Revision {
  const latest = revisions.at(-1);
  if (!latest) throw new Error(`the app ${id} has no revision in this cluster; each deploy records one`);
  const numbered = (wanted: number | undefined): Revision | undefined =>
    revisions.find((each) => each.number === wanted);
  if (number !== undefined) {
    const chosen = numbered(number);
    if (chosen) return chosen;
    throw new WrongCall(
      `--to ${number}: the history has only the revisions ${revisions.map((each) => each.number).join(', ')}`,
    );
  }
  // A rollback that was cut short is taken up again, and not itself undone.
  const unfinished =
    latest.outcome === 'running' || latest.outcome === 'interrupted' ? numbered(latest.rollbackTo) : undefined;
  const chosen = unfinished ?? lastDeployed(revisions.slice(0, -1));
  if (!chosen) throw new Error(`the history has no good revision before ${latest.number} to go back to`);
  return chosen;
}

/** The revisions, with those of killed runners as `interrupted`. */
export async function readHistory(store: StateStore, { revisions }: ReleaseRecord): Promise<Revision[]> {
  const leases = await liveLeases(store);
  const isAtWork = (revision: Revision): boolean =>
    revisions.findLast(({ subject }) => subject === revision.subject) === revision &&
    leases.some((lease) => isLeaseOf(lease, revision));
  return revisions.map((each) =>
    each.outcome === 'running' && !isAtWork(each) ? { ...each, outcome: 'interrupted' } : each,
  );
}
