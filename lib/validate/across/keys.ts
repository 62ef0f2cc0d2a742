import { suggestName } from '../../kubernetes/suggest';
import type { Entry, Inventory } from './inventory';
import type { Reference } from './references';

interface Holder {
  readonly type?: string;
  readonly data?: object;
  readonly stringData?: object;
  readonly binaryData?: object;
}

// Past this, the search for the nearest key would make many wrong ones cost their square.
const maxCandidates = 100;

/** Undefined for one that something in the cluster is to fill: it has no keys, or is a token. */
function tryKeysOf({ type, data, stringData, binaryData }: Holder): Set<string> | undefined {
  const keys = new Set([data, stringData, binaryData].flatMap((map) => Object.keys(map ?? {})));
  return keys.size === 0 || type === 'kubernetes.io/service-account-token' ? undefined : keys;
}

const keysByEntry = new WeakMap<Entry<Holder>, Set<string> | undefined>();

function keysOf(entry: Entry<Holder>): Set<string> | undefined {
  if (!keysByEntry.has(entry)) keysByEntry.set(entry, tryKeysOf(entry.object));
  return keysByEntry.get(entry);
}

/** The keys that pods and Ingresses ask of Secrets and ConfigMaps that are among the objects. */
export function checkKeys(inventory: Inventory, references: readonly Reference[]): void {
  for (const { groupKind, namespace, name, keys, isOptional } of references) {
    if (!keys?.length || isOptional) continue;
    const variants = inventory.find<Holder>(groupKind, namespace, name).map(keysOf);
    const [held] = variants;
    for (const key of keys) {
      const wanted = key.value;
      if (!held || !wanted || variants.some((each) => each?.has(wanted) ?? true)) continue;
      // A malformed key of a Secret is mostly a value that has run into it.
      const shown = held.size > maxCandidates ? [] : [...held].filter((each) => /^[-.\w]{1,253}$/.test(each));
      const fix = shown.length > 0 ? suggestName(wanted, shown) : 'add it there';
      key.warn('key-matches-nothing', `${groupKind.slice(1)} ${name} has no key '${wanted}'`, fix);
    }
  }
}

/** The kubelet passes over a pull secret of another type in silence. */
export function checkSecretTypes(inventory: Inventory, references: readonly Reference[]): void {
  for (const { field, namespace, name, types } of references) {
    if (!types) continue;
    const given = inventory.find<Holder>('/Secret', namespace, name).map(({ object }) => object.type || 'Opaque');
    if (given.length === 0 || given.some((type) => types.includes(type))) continue;
    field.warn(
      'secret-of-wrong-type',
      `Secret ${name} has the type ${given[0]}, so it is not used`,
      `give it the type ${types[0]}`,
    );
  }
}
