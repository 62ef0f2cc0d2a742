import { append } from '../../kubernetes/json';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import { isBuiltInNamespaced } from '../../kubernetes/scope';
import type { SynthesizedPlans } from '../../output/synthesized-folder';
import { outlineOf } from '../plans/catalog';
import { type Entry, referenceOf } from './record';

/** The object with the namespace in which it lands. The server ignores that of a custom kind that has none. */
export function placed(object: KubernetesObject, defaultNamespace: string): KubernetesObject {
  if (object.metadata?.namespace || isBuiltInNamespaced(object) === false) return object;
  return { ...object, metadata: { ...object.metadata, namespace: defaultNamespace } };
}

/** Holds neither the version nor the bundle, so that a change of those makes no new object. */
export function identityOfEntry(entry: Entry): string {
  return identityOf(referenceOf(entry));
}

/** Every object that a plan of the program names, by identity. */
export function identitiesOf(keys: Iterable<string>, defaultNamespace: string): Set<string> {
  return new Set([...keys].map((key) => identityOf(placed(outlineOf(key), defaultNamespace))));
}

/** The entries of the objects that have left the program. */
export function leftEntries(inventory: readonly Entry[], plans: SynthesizedPlans, defaultNamespace: string): Entry[] {
  const named = identitiesOf(plans.objects.keys(), defaultNamespace);
  return inventory.filter((entry) => !named.has(identityOfEntry(entry)));
}

/** The union of both, in the order of `program`. An entry that has left it stays behind the one that it followed. */
export function widened(inventory: readonly Entry[], fresh: readonly Entry[], program: ReadonlySet<string>): Entry[] {
  const entries = new Map([...inventory, ...fresh].map((entry) => [identityOfEntry(entry), entry]));
  const followers = new Map<string, Entry[]>();
  let leader = '';
  for (const entry of inventory) {
    const identity = identityOfEntry(entry);
    if (program.has(identity)) leader = identity;
    else append(followers, leader, entry);
  }
  return ['', ...program].flatMap((identity) => [entries.get(identity) ?? [], followers.get(identity) ?? []].flat());
}
