import type { KubernetesObject } from '../../kubernetes/object';
import { tryShardOf } from '../../valkey/cluster/settle';
import type { LiveObjects } from '../api/read-live';
import { type Deletable, isAskedFor } from '../plans/cleanup';
import { isUnpruned, whyKept } from './holds-data';
import { needFinder } from './needed';
import { describeOwner, isApp, ownerOf, wasAppliedByRunner } from './owner';
import { type Entry, referenceOf, shortUid } from './record';
import { holdsScripts, runsServers, tryStoreOf } from './stores';

/** An object of the inventory that has left the program. */
export interface Leftover {
  readonly entry: Entry;
  /** The live object, or a reference if there is none to be had. */
  readonly object: KubernetesObject;
  /** One that is `gone` or `disowned` leaves the inventory, and nothing is done to it. */
  readonly fate: 'prune' | 'keep' | 'disowned' | 'gone';
  readonly reason?: string;
  /** It is a shard, and is pruned only if it has handed over its slots by then. */
  readonly needsDraining?: boolean;
}

/** `--delete KIND/NAME` or `--delete KIND/NAMESPACE/NAME`. */
export interface ObjectName {
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
}

export interface PruneRules {
  /** The app's mark. */
  readonly id: string;
  readonly alsoDelete: readonly Deletable[];
  readonly named: readonly ObjectName[];
  /** In a cleanup, `prune: false` protects nothing. */
  readonly isCleanup: boolean;
  /** The UIDs of the program's objects, since one object can go by two names. */
  readonly programUids: ReadonlySet<string | undefined>;
  /** The Valkey stores that are still in the program. */
  readonly stores: ReadonlySet<string | undefined>;
  /** Why each object that owns a StatefulSet or a claim, or may own one, stays, by UID. */
  readonly dataOwners: ReadonlyMap<string | undefined, string>;
  /** The entries that may be those of another program with the same name. */
  readonly strangers: ReadonlySet<Entry>;
  /** What the program, other apps and the state have. A Namespace or a CRD would take those with it. */
  readonly residents: readonly KubernetesObject[];
  /** Why each shard that has been asked is still needed, by UID. */
  readonly undrained?: ReadonlyMap<string | undefined, string | undefined>;
}

export function hasName({ kind, metadata }: KubernetesObject, name: ObjectName): boolean {
  return (
    kind.toLowerCase() === name.kind.toLowerCase() &&
    metadata?.name === name.name &&
    (name.namespace === undefined || metadata.namespace === name.namespace)
  );
}

function whyNotOurs(entry: Entry, live: KubernetesObject, id: string): string | undefined {
  const owner = ownerOf(live);
  if (owner && !isApp(owner, id)) return `it now belongs to ${describeOwner(owner)}`;
  if (entry.uid !== undefined && entry.uid !== shortUid(live)) return 'someone else has made it anew';
  const isOursByUid = entry.unmarked && entry.uid !== undefined && wasAppliedByRunner(live);
  return owner || isOursByUid ? undefined : "it does not have this app's mark";
}

/** Why an object of the app's own is not deleted, unless it is named. */
function whySpared(entry: Entry, object: KubernetesObject, rules: PruneRules): string | undefined {
  const { stores, dataOwners, alsoDelete, isCleanup } = rules;
  if (rules.strangers.has(entry)) return 'it may belong to another program';
  const hasLiveStore = stores.has(tryStoreOf(object));
  const kept = whyKept(entry, object, { isWholeStore: runsServers(object) && !hasLiveStore && !isCleanup, dataOwners });
  if (kept) return isAskedFor(object.kind, alsoDelete) ? undefined : kept;
  // A store's servers are marked only for the tools that cannot wait until a shard is drained.
  if (isCleanup || runsServers(object) || !isUnpruned(entry, object)) return undefined;
  if (!holdsScripts(object)) return 'it is marked prune: false';
  return hasLiveStore ? 'an earlier revision of the pods may come back and need it' : undefined;
}

function judge(entry: Entry, live: LiveObjects, rules: PruneRules): Leftover {
  const reference = referenceOf(entry);
  const object = live.of(reference);
  if (live.isUnreadable(reference)) return { entry, object: reference, fate: 'keep', reason: 'you may not read it' };
  if (!object || rules.programUids.has(object.metadata?.uid)) return { entry, object: reference, fate: 'gone' };
  const verdict = (fate: Leftover['fate'], reason?: string): Leftover => ({ entry, object, fate, reason });
  const foreign = whyNotOurs(entry, object, rules.id);
  if (foreign) return verdict('disowned', foreign);
  const spared = rules.named.some((name) => hasName(object, name)) ? undefined : whySpared(entry, object, rules);
  if (spared) return verdict('keep', spared);
  // The shards of a store that leaves have nobody to hand their slots to.
  if (rules.isCleanup || !tryShardOf(object) || !rules.stores.has(tryStoreOf(object))) return verdict('prune');
  const needed = rules.undrained?.get(object.metadata?.uid);
  return needed ? verdict('keep', needed) : { ...verdict('prune', 'once it is drained'), needsDraining: true };
}

/** What becomes of each entry if the run prunes. */
export function judgeLeftovers(entries: readonly Entry[], live: LiveObjects, rules: PruneRules): Leftover[] {
  const leftovers = entries.map((entry) => judge(entry, live, rules));
  const objectsOf = (wanted: Leftover['fate']): KubernetesObject[] =>
    leftovers.flatMap(({ fate, object }) => (fate === wanted ? [object] : []));
  const kept = objectsOf('keep');
  const whyNeeded = needFinder(kept, [...rules.residents, ...kept, ...objectsOf('disowned')], rules.stores);
  return leftovers.map((leftover) => {
    const reason = leftover.fate === 'prune' && whyNeeded(leftover.object);
    return reason ? { ...leftover, fate: 'keep', reason } : leftover;
  });
}
