import { tryClaimChange } from '../../diff/valkey';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import { isJob } from '../plans/apply';
import type { PreparedRun } from '../plans/prepare';
import { identitiesOf, identityOfEntry, placed, widened } from './inventory';
import { strangersIn, withOwnLineage } from './lineage';
import { isApp, ownerOf, wasAppliedByRunner } from './owner';
import { type Entry, type ReleaseRecord, shortUid } from './record';
import { appliedKeys, passedOver } from './run-objects';
import type { Survey } from './survey';

/** Keeps the inventory true through one run. It grows before the first apply, and shrinks only at the end. */
export class InventoryWriter {
  readonly #applied = new Map<string, Pick<Entry, 'uid' | 'unmarked'>>();
  readonly #gone = new Set<string>();

  constructor(
    private readonly run: PreparedRun,
    private readonly survey: Survey,
    private readonly defaultNamespace: string,
    private readonly takesOwnership: boolean,
  ) {}

  /** The inventory with all that the run may make, so that a killed run loses track of nothing. */
  atStart({ inventory, revisions }: ReleaseRecord): Entry[] {
    const { folder } = this.run;
    const known = new Map(inventory.map((entry) => [identityOfEntry(entry), entry]));
    const keys = [...appliedKeys(this.run), ...passedOver(this.run).flatMap((each) => this.#keyIfOurs(each.key))];
    const fresh = keys.map((key) => this.#entryOf(key, known, revisions.at(-1)?.number ?? 0));
    const inOrder = [...folder.deployed.map(({ key }) => key), ...folder.objects.keys()];
    const program = identitiesOf(inOrder, this.defaultNamespace);
    const strangers = strangersIn(this.takesOwnership ? [] : inventory, program);
    return withOwnLineage(widened(inventory, fresh, program), strangers);
  }

  noteApplied(object: KubernetesObject, live: KubernetesObject): void {
    this.#applied.set(this.#identityOf(object), { uid: shortUid(live), unmarked: ownerOf(live) ? undefined : true });
  }

  noteGone(object: KubernetesObject): void {
    this.#gone.add(this.#identityOf(object));
  }

  atEnd({ inventory }: ReleaseRecord): Entry[] {
    return inventory.flatMap((entry) => {
      const identity = identityOfEntry(entry);
      return this.#gone.has(identity) ? [] : [{ ...entry, ...this.#applied.get(identity) }];
    });
  }

  #identityOf(object: KubernetesObject): string {
    return identityOf(placed(object, this.defaultNamespace));
  }

  /** A version that kept no inventory may have deployed it. */
  #keyIfOurs(key: string): string[] {
    const live = this.survey.live.of(this.run.objectOf(key));
    const owner = live && ownerOf(live);
    return (owner ? isApp(owner, this.survey.record.id) : live && wasAppliedByRunner(live)) ? [key] : [];
  }

  #entryOf(key: string, known: ReadonlyMap<string, Entry>, revision: number): Entry {
    const { catalog, folder, objectOf } = this.run;
    const object = objectOf(key);
    const live = this.survey.live.of(object);
    const { keep, prune, bundle = '' } = folder.objects.get(key) ?? {};
    const { apiVersion, kind, metadata } = placed(object, this.defaultNamespace);
    const mayExist = live !== undefined || this.survey.live.isUnreadable(object);
    // The run may make these anew, and be killed before it has recorded that.
    const isLasting = live && !isJob(object) && !live.metadata?.deletionTimestamp && !tryClaimChange(live, object);
    return {
      apiVersion,
      kind,
      namespace: metadata?.namespace,
      name: metadata?.name ?? '',
      uid: isLasting ? shortUid(live) : undefined,
      bundle: catalog.labelOf(bundle),
      policy: keep ? 'keep' : prune ? undefined : 'no-prune',
      unmarked: live && !ownerOf(live) ? true : undefined,
      since: mayExist ? (known.get(this.#identityOf(object))?.since ?? 0) : revision,
    };
  }
}
