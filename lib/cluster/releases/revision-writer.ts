import { canonicalForm } from '../../diff/canonical';
import { valueAt } from '../../kubernetes/field-path';
import { equalJson } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { fieldManager } from '../api/api';
import type { LiveObjects } from '../api/read-live';
import { diffObjects } from '../plans/object-diff';
import type { PreparedRun } from '../plans/prepare';
import { isSecret } from '../plans/secrets';
import { withBundle } from './bundle-contents';
import { type Contents, contentsOf, digestOf } from './contents';
import { lastDeployed, surplusOf } from './history';
import { identityOfEntry } from './inventory';
import type { Outcome, ReleaseRecord, Revision } from './record';
import { appliedKeys } from './run-objects';
import { packContents, type ReleaseStore } from './store';
import { Tally } from './summary';

interface Draft {
  readonly contents: Contents;
  readonly digest: string;
  /** The revision that a deploy of one bundle builds on. */
  readonly base?: number;
}

function ownEntryOf({ metadata }: KubernetesObject): unknown {
  return metadata?.managedFields?.find(({ manager }) => manager === fieldManager);
}

function hasNewValues(secret: KubernetesObject, live: KubernetesObject): boolean {
  return Object.entries(canonicalForm(secret).data ?? {}).some(
    ([key, value]) => valueAt(live, ['data', key]) !== value,
  );
}

/** Keeps the revision of one deploy. It is made as soon as the deploy is known to change something. */
export class RevisionWriter {
  readonly #tally = new Tally();
  #revision?: Revision;
  #draft?: Draft;

  constructor(
    private readonly run: PreparedRun,
    /** As they were before the run. */
    private readonly live: LiveObjects,
    private readonly rollbackTo?: number,
  ) {
    // The changes that a comparison of two revisions cannot show.
    for (const key of appliedKeys(run).filter((each) => run.folder.objects.get(each)?.deployed)) {
      const object = run.objectOf(key);
      const found = live.of(object);
      if (!found && !live.isUnreadable(object)) this.#tally.note('added', object);
      else if (found && isSecret(object) && hasNewValues(object, found)) this.#tally.note('changed', object);
    }
  }

  noteApplied(object: KubernetesObject, now: KubernetesObject): void {
    const before = this.live.of(object);
    // Others may have changed it since the survey, but then our own entry is as it was.
    if (before && !equalJson(ownEntryOf(before), ownEntryOf(now)) && diffObjects(before, now).length > 0)
      this.#tally.note('changed', object);
  }

  notePruned(object: KubernetesObject): void {
    this.#tally.note('pruned', object);
  }

  get number(): number | undefined {
    return this.#revision?.number;
  }

  /** Gives the record as it is afterwards. */
  async write(store: ReleaseStore, record: ReleaseRecord, outcome: Outcome, now: Date): Promise<ReleaseRecord> {
    const { contents, digest } = await this.#draftOn(store, record);
    const { rollbackTo } = this;
    const latest = record.revisions.at(-1);
    const isSame = latest?.digest === digest && latest.outcome === 'deployed';
    if (!this.#revision && isSame && this.#tally.isEmpty && rollbackTo === undefined) return record;

    const { subject, plan } = this.run.record;
    const isUnfinished = (each: Revision): boolean =>
      (each.outcome === 'running' || each.outcome === 'interrupted') &&
      each.digest === digest &&
      each.subject === subject &&
      each.rollbackTo === rollbackTo;
    if (!this.#revision) {
      const previous = record.revisions.at(latest && isUnfinished(latest) ? -2 : -1);
      const before = previous && previous.digest !== digest ? await store.readContents(record.id, previous) : undefined;
      const lasting = record.inventory.filter(({ since }) => previous && since <= previous.number).map(identityOfEntry);
      if (before) this.#tally.noteDifferences(before, contents, new Set(lasting));
    }
    const parts = this.#revision?.digest === digest ? undefined : packContents(contents);
    let revision = this.#revision;
    // The entry comes before its contents, so that a killed runner leaves none that nothing names.
    const written = await store.update(record, ({ revisions, ...rest }) => {
      const last = revisions.at(-1);
      const known = this.#revision ?? (last && isUnfinished(last) ? last : undefined);
      const { number = (last?.number ?? 0) + 1, startedAt = now.toISOString().replace(/\.\d+Z$/, 'Z') } = known ?? {};
      const summary = String(this.#tally);
      revision = {
        number,
        startedAt,
        outcome,
        summary,
        subject,
        plan,
        rollbackTo,
        digest,
        parts: parts?.length ?? known?.parts ?? 0,
      };
      const all = [...revisions.filter((each) => each.number !== number), revision];
      return { ...rest, revisions: all.sort((left, right) => left.number - right.number) };
    });
    if (parts && revision) await store.writeContents(record.id, revision, parts);
    this.#revision = revision;
    return written;
  }

  /** The runner of another bundle may have ended since the last draft. */
  async #draftOn(store: ReleaseStore, record: ReleaseRecord): Promise<Draft> {
    const { folder, catalog, target } = this.run;
    const others = record.revisions.filter(({ number }) => number !== this.number);
    const base = target.bundle === catalog.app ? undefined : lastDeployed(others);
    if (this.#draft && this.#draft.base === base?.number) return this.#draft;
    const contents = withBundle(
      base && (await store.readContents(record.id, base)),
      contentsOf(folder),
      target.bundle.id,
    );
    return (this.#draft = { contents, digest: digestOf(contents), base: base?.number });
  }
}

/** Deletes the revisions that are no longer kept, their contents first. */
export async function dropRevisions(
  store: ReleaseStore,
  record: ReleaseRecord,
  doomed: readonly Revision[] = surplusOf(record),
): Promise<void> {
  if (doomed.length === 0) return;
  await Promise.all(doomed.map((revision) => store.removeContents(record.id, revision)));
  const isKept = ({ number }: Revision): boolean => !doomed.some((each) => each.number === number);
  await store.update(record, (now) => ({ ...now, revisions: now.revisions.filter(isKept) }));
}
