import { distinctBy } from '../../kubernetes/distinct';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import type { SynthesizedFolder } from '../../output/synthesized-folder';
import { appId, type Bundle, isWithin } from '../../plan/program';
import { type LiveObjects, readLive } from '../api/read-live';
import type { Catalog } from '../plans/catalog';
import type { Deletable } from '../plans/cleanup';
import type { StateStore } from '../plans/state';
import { WrongCall } from '../wrong-call';
import type { Releases } from './find-release';
import { findDataOwners } from './holds-data';
import { identitiesOf, leftEntries, placed } from './inventory';
import { hasName, judgeLeftovers, type Leftover, type ObjectName, type PruneRules } from './leftovers';
import { strangersIn } from './lineage';
import { isApp, mustStayUnmarked, ownerOf, wasAppliedByRunner } from './owner';
import { type Entry, referenceOf, type ReleaseRecord, shortUid } from './record';
import { findShared } from './shared';
import { recordMapOf } from './store';
import { runsServers, tryStoreOf } from './stores';
import type { Foreign } from './take-over';

export interface SurveyRequest {
  readonly folder: SynthesizedFolder;
  readonly catalog: Catalog;
  /** Whose leftovers are looked for; nobody's in a plan that runs on demand. */
  readonly scope?: Bundle;
  /** What to read besides the desired state of the scope. */
  readonly objects?: readonly KubernetesObject[];
  /** Narrows the leftovers. */
  readonly isListed?: (entry: Entry) => boolean;
  readonly alsoDelete?: readonly Deletable[];
  readonly named?: readonly ObjectName[];
  readonly isCleanup?: boolean;
  /** It then shares nothing with other apps. */
  readonly takeOwnership?: boolean;
}

/** What the cluster holds of an app, read once before a run. */
export class Survey {
  private constructor(
    readonly record: ReleaseRecord,
    readonly live: LiveObjects,
    /** In the order in which they were applied. */
    readonly leftovers: readonly Leftover[],
    readonly rules: PruneRules,
    private readonly shared: ReadonlySet<KubernetesObject>,
    private readonly others: readonly ReleaseRecord[],
  ) {}

  static async take(store: StateStore, { own, others }: Releases, request: SurveyRequest): Promise<Survey> {
    const { folder, catalog, scope, objects = [], isListed = () => true, named = [] } = request;
    const { defaultNamespace } = store.api;
    const isInScope = (id: string): boolean => scope !== undefined && isWithin(id, scope.id);
    const labels = new Set(catalog.bundles.filter(({ id }) => isInScope(id)).map(({ id }) => catalog.labelOf(id)));
    const left = leftEntries(own.inventory, folder, defaultNamespace);
    const isMeant = (entry: Entry): boolean => (scope?.id === appId || labels.has(entry.bundle)) && isListed(entry);
    const [listed, unlisted] = [left.filter(isMeant), left.filter((entry) => !isMeant(entry))];
    const stray = named.find((name) => !listed.some((entry) => hasName(referenceOf(entry), name)));
    if (stray) {
      const text = [stray.kind, stray.namespace, stray.name].filter(Boolean).join('/');
      throw new WrongCall(`--delete ${text}: no such object has left the program; --dry-run lists those that have`);
    }

    const wanted = [
      ...folder.deployed.filter(({ bundle }) => isInScope(bundle)).map(({ object }) => object),
      ...objects,
    ];
    const live = await readLive(store.api, [...wanted, ...listed.map(referenceOf)]);
    const program = [...folder.objects.values()].map(({ object }) => placed(object, defaultNamespace));
    const leftObjects = listed.flatMap((entry) => live.of(referenceOf(entry)) ?? []);
    const rules: PruneRules = {
      id: own.id,
      alsoDelete: request.alsoDelete ?? [],
      named,
      isCleanup: request.isCleanup ?? false,
      programUids: new Set(wanted.flatMap((object) => live.of(object)?.metadata?.uid ?? [])),
      stores: new Set(program.filter(runsServers).map(tryStoreOf)),
      dataOwners: await findDataOwners(store.api, leftObjects),
      strangers: strangersIn(
        request.takeOwnership ? [] : own.inventory,
        identitiesOf(folder.objects.keys(), defaultNamespace),
      ),
      residents: [
        ...program,
        ...[...unlisted, ...others.flatMap(({ inventory }) => inventory)].map(referenceOf),
        recordMapOf(store, own.id),
      ],
    };
    const sharable = request.takeOwnership || request.isCleanup ? [] : wanted;
    const shared = await findShared(store.api, own.id, sharable, live);
    return new Survey(own, live, judgeLeftovers(listed, live, rules), rules, shared, others);
  }

  /** Those of the objects that belong to Helm or to another app, and are not shared. */
  foreignAmong(objects: readonly KubernetesObject[]): Foreign[] {
    const unmarked = new Map(
      this.others.flatMap(({ id, inventory }) =>
        inventory.flatMap((entry) => (entry.unmarked ? [[`${entry.kind} ${entry.uid}`, id] as const] : [])),
      ),
    );
    return distinctBy(objects, identityOf).flatMap((object) => {
      const live = this.live.of(object);
      if (!live || this.shared.has(live)) return [];
      const holder = wasAppliedByRunner(live) ? unmarked.get(`${live.kind} ${shortUid(live)}`) : undefined;
      const owner = ownerOf(live) ?? (holder === undefined ? undefined : { tool: 'opsynth' as const, id: holder });
      return owner && !isApp(owner, this.record.id) ? [{ live, owner }] : [];
    });
  }

  /** The mark with which an object of the program is applied. */
  markFor(object: KubernetesObject): string | undefined {
    const live = this.live.of(object);
    if (live && this.shared.has(live)) return ownerOf(live)?.id;
    return live && mustStayUnmarked(live) ? undefined : this.record.id;
  }
}
