import { equalJson } from '../../kubernetes/json';
import { anchorsOf, readNamespaceIds } from './anchors';
import { settingsOf } from './changes';
import type { PreparedRun } from './prepare';
import type { BundleRecord, RunRecord, StateStore } from './state';
import { type RunNode, toStatus } from './tree';

const lazySaveMs = 1000;

/** Writes a run's progress to the state. Saves that are asked for during a write share the next one. */
export class Journal {
  #current: Promise<void> = Promise.resolve();
  #next?: Promise<void>;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly store: StateStore,
    private readonly run: PreparedRun,
  ) {}

  get record(): RunRecord {
    return { ...this.run.record, tree: toStatus(this.run.tree) };
  }

  /** Unfinished runs on the same bundles can no longer trust their finished steps. */
  async begin(): Promise<void> {
    const { record, snapshot, resumes } = this.run;
    const touches = new Set(record.touches);
    for (const other of snapshot.records) {
      if (other.type !== 'run') continue;
      if (other.subject === record.subject && other.plan === record.plan) {
        // Its approvals go with it.
        if (!resumes) await this.store.remove(other);
      } else if (!other.superseded && !other.tree.endedAt && other.touches.some((each) => touches.has(each))) {
        await this.store.write({ ...other, superseded: true });
      }
    }
    await this.save();
  }

  /** Resolves once the state has everything up to now. */
  save(): Promise<void> {
    const write = (): Promise<void> => {
      this.#next = undefined;
      return (this.#current = this.store.write(this.record));
    };
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return (this.#next ??= this.#current.then(write, write));
  }

  /** For what only `status` needs. */
  saveSoon(): void {
    this.#timer ??= setTimeout(() => this.save().catch(() => {}), lazySaveMs).unref();
  }

  /** Resolves once no write is under way or due. */
  async settle(): Promise<void> {
    clearTimeout(this.#timer);
    await Promise.allSettled([this.#current, this.#next]);
  }

  /** Records what a complete plan has deployed, or forgets what it has removed. */
  async noteOutcome({ deploys = [], removes = [] }: RunNode): Promise<void> {
    const { catalog, snapshot, record } = this.run;
    const gone = new Set(removes.map((id) => catalog.subjectOf(id)));
    const isOwn = (subject: string, plan: string): boolean => subject === record.subject && plan === record.plan;
    const stale = snapshot.records.filter(
      (each) => gone.has(each.subject) && !(each.type === 'run' && isOwn(each.subject, each.plan)),
    );
    await Promise.all(stale.map((each) => this.store.remove(each)));

    const stored = new Map(
      snapshot.records.filter((each) => each.type === 'bundle').map((each) => [each.subject, each]),
    );
    const bundles = deploys
      .map((id) => ({
        ...catalog.bundle(id),
        subject: catalog.subjectOf(id),
        settings: settingsOf(catalog.bundle(id)),
      }))
      // Only its record tells that a bundle which is installed once has been.
      .filter(
        ({ subject, settings, plans }) =>
          stored.has(subject) || plans.deploy?.once || !equalJson(settings, { parameters: {} }),
      );
    const ids = await readNamespaceIds(
      this.store.api,
      bundles.map(({ namespace }) => namespace),
    );
    const fresh = bundles.map(({ subject, settings, namespace }): BundleRecord => ({
      type: 'bundle',
      subject,
      ...settings,
      namespaces: anchorsOf(ids, [namespace]),
    }));
    await Promise.all(
      fresh.filter((each) => !equalJson(each, stored.get(each.subject))).map((each) => this.store.write(each)),
    );
  }
}
