import type { KubernetesObject } from '../../kubernetes/object';
import { isLifecyclePlan } from '../plans/catalog';
import { isAskedFor } from '../plans/cleanup';
import type { PreparedRun } from '../plans/prepare';
import type { StateStore } from '../plans/state';
import type { StepContext } from '../plans/step-context';
import type { Releases } from './find-release';
import { InventoryWriter } from './inventory-writer';
import type { Leftover, ObjectName } from './leftovers';
import { withMark } from './owner';
import { forgetBundles, inPruneOrder, prune } from './prune';
import { type Outcome, referenceOf, type ReleaseRecord } from './record';
import { dropRevisions, RevisionWriter } from './revision-writer';
import { RolloutWatch } from './rollout-watch';
import { deletedKeys, deploys, isCleanup, keptByAnnotation, refuseIncomplete, touchedBy } from './run-objects';
import { withoutDeleting, withPruneStep } from './shape-tree';
import { ReleaseStore } from './store';
import { Survey } from './survey';
import { type Foreign, refuseForeign, takeFromHelm, wasInstalledByHelm } from './take-over';

export interface ReleaseOptions {
  readonly prune?: boolean;
  /** What is pruned although it would be kept. */
  readonly named?: readonly ObjectName[];
  readonly takeOwnership?: boolean;
  readonly keptRevisions?: number;
  /** The revision whose contents the run deploys. What later ones have made is pruned even without `prune`. */
  readonly rollbackTo?: number;
  /** A rollback follows if the run fails, so it gives up on a hopeless rollout before its time is up. */
  readonly hasFallback?: boolean;
}

/** What a run means for the app's inventory and history, from before the user is asked until it has ended. */
export class Release {
  /** Of those that the run applies: it takes them over. In a cleanup: it leaves them. */
  readonly foreign: readonly Foreign[];
  /** The live objects of the program that a cleanup leaves, because someone has annotated them in the cluster. */
  readonly kept: readonly KubernetesObject[];
  /** What the run deletes because it has left the program, in order. */
  readonly doomed: readonly Leftover[];
  readonly #inventory: InventoryWriter;
  readonly #revisions?: RevisionWriter;
  readonly #rollouts = new RolloutWatch();
  #record: ReleaseRecord;
  #isDeployed = false;

  private constructor(
    private readonly run: PreparedRun,
    readonly survey: Survey,
    readonly options: ReleaseOptions,
    defaultNamespace: string,
  ) {
    this.foreign = isCleanup(run) && options.takeOwnership ? [] : survey.foreignAmong(touchedBy(run));
    this.kept = keptByAnnotation(run, survey.live);
    this.doomed = options.prune || options.rollbackTo !== undefined ? inPruneOrder(survey.leftovers) : [];
    this.#record = survey.record;
    this.#inventory = new InventoryWriter(run, survey, defaultNamespace, options.takeOwnership ?? false);
    if (deploys(run)) this.#revisions = new RevisionWriter(run, survey.live, options.rollbackTo);
  }

  /** Reads the cluster and changes nothing. Throws if the run would take what is not its own, or prune too much. */
  static async prepare(
    store: StateStore,
    releases: Releases,
    run: PreparedRun,
    options: ReleaseOptions,
  ): Promise<Release> {
    const { folder, catalog, target, alsoDelete } = run;
    const { prune: prunes, named, rollbackTo, takeOwnership } = options;
    if (prunes && !isCleanup(run) && folder.deployed.length === 0) {
      throw new Error(
        'the app has no objects, so --prune would delete all of it; run the plan cleanup with --prune if that is meant',
      );
    }
    const survey = await Survey.take(store, releases, {
      folder,
      catalog,
      alsoDelete,
      named,
      takeOwnership,
      isCleanup: isCleanup(run),
      scope: isCleanup(run) || isLifecyclePlan(target.plan) ? target.bundle : undefined,
      objects: touchedBy(run),
      isListed: ({ since }) => prunes || rollbackTo === undefined || since > rollbackTo,
    });
    const release = new Release(run, survey, options, store.api.defaultNamespace);
    if (!isCleanup(run) && !takeOwnership) refuseForeign(release.foreign);
    if (prunes && release.doomed.length > 0) refuseIncomplete(run, survey.live);
    return release;
  }

  /** The revision that the run has made, if it has changed something. */
  get revision(): number | undefined {
    return this.#revisions?.number;
  }

  /** Whether all was healthy, even if pruning has failed since. */
  get isDeployed(): boolean {
    return this.#isDeployed;
  }

  /** The live objects whose fields the run takes from Helm. */
  get fromHelm(): KubernetesObject[] {
    if (!this.options.takeOwnership || isCleanup(this.run)) return [];
    return touchedBy(this.run)
      .flatMap((object) => this.survey.live.of(object) ?? [])
      .filter(wasInstalledByHelm);
  }

  /** The run with its objects marked, and with the step that prunes. */
  shape(run: PreparedRun): PreparedRun {
    const spared = new Set<KubernetesObject | undefined>([...this.foreign.map(({ live }) => live), ...this.kept]);
    const isSpared = (key: string): boolean => spared.has(this.survey.live.of(run.objectOf(key)));
    const tree = isCleanup(run) && spared.size > 0 ? withoutDeleting(run.tree, isSpared) : run.tree;
    const pruning = {
      bundle: run.target.bundle.id,
      prune: this.doomed.map(({ object }) => object),
      deletesClaims: isAskedFor('PersistentVolumeClaim', run.alsoDelete),
    };
    return {
      ...run,
      tree: this.doomed.length > 0 ? withPruneStep(tree, pruning) : tree,
      objectOf: (key) => withMark(run.objectOf(key), this.survey.markFor(run.objectOf(key))),
    };
  }

  /** To be called under the Lease, before the first step. */
  async begin(state: StateStore): Promise<void> {
    const { name, namespace } = this.survey.record;
    // Another run may have ended since the survey.
    await this.#update(state, (record) => record);
    await this.#writeRevision(state, 'running');
    await this.#update(state, (record) => {
      const { keptRevisions = record.keptRevisions } = this.options;
      return { ...record, name, namespace, keptRevisions, inventory: this.#inventory.atStart(record) };
    });
    await Promise.all(this.fromHelm.map((live) => takeFromHelm(state.api, live)));
  }

  onApplied(object: KubernetesObject, live: KubernetesObject): void {
    this.#inventory.noteApplied(object, live);
    this.#revisions?.noteApplied(object, live);
  }

  async onUnhealthy(context: StepContext, live: KubernetesObject): Promise<void> {
    if (this.options.rollbackTo !== undefined) await this.#rollouts.replaceStuckPods(context.api, live);
    if (this.options.hasFallback) await this.#rollouts.failOnMissingImage(context.api, live);
  }

  async prune(state: StateStore, context: StepContext): Promise<void> {
    this.#isDeployed = true;
    await this.#writeRevision(state, 'deployed');
    await forgetBundles(state, this.run.catalog, this.doomed);
    await prune(context, this.survey, ({ entry, object, fate }) => {
      this.#inventory.noteGone(referenceOf(entry));
      if (fate === 'prune') this.#revisions?.notePruned(object);
    });
  }

  async end(state: StateStore, outcome: Exclude<Outcome, 'running'>): Promise<void> {
    const { run } = this;
    if (outcome === 'deployed') {
      this.#isDeployed = true;
      for (const { entry, fate } of this.survey.leftovers)
        if (fate === 'gone' || fate === 'disowned') this.#inventory.noteGone(referenceOf(entry));
      const kept = new Set<KubernetesObject | undefined>(this.kept);
      for (const object of deletedKeys(run).map(run.objectOf))
        if (!kept.has(this.survey.live.of(object))) this.#inventory.noteGone(object);
    }
    await this.#update(state, (record) => ({ ...record, inventory: this.#inventory.atEnd(record) }));
    await this.#writeRevision(state, this.#isDeployed ? 'deployed' : outcome);
    const isRemoved = outcome === 'deployed' && isCleanup(run) && run.target.bundle === run.catalog.app;
    await dropRevisions(new ReleaseStore(state), this.#record, isRemoved ? this.#record.revisions : undefined);
  }

  async #update(state: StateStore, change: (record: ReleaseRecord) => ReleaseRecord): Promise<void> {
    this.#record = await new ReleaseStore(state).update(this.#record, change);
  }

  async #writeRevision(state: StateStore, outcome: Outcome): Promise<void> {
    const now = new Date(state.api.transport.serverNow());
    this.#record = (await this.#revisions?.write(new ReleaseStore(state), this.#record, outcome, now)) ?? this.#record;
  }
}
