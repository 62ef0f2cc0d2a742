import { isBuiltInNamespaced } from '../../kubernetes/scope';
import { type Catalog, outlineOf } from '../plans/catalog';
import type { StateStore } from '../plans/state';
import { identitiesOf, identityOfEntry } from './inventory';
import type { ReleaseRecord } from './record';
import { ReleaseStore } from './store';

export interface Releases {
  /** Empty if the app has no record yet. */
  readonly own: ReleaseRecord;
  /** The other apps with the same state namespace. */
  readonly others: readonly ReleaseRecord[];
}

/** An app that names no namespace follows the context's, and its copies in two of those are two apps. */
function homeOf({ app, plans }: Catalog, defaultNamespace: string): string {
  const isHomeless = (key: string): boolean => {
    const outline = outlineOf(key);
    return !outline.metadata?.namespace && isBuiltInNamespaced(outline) !== false;
  };
  return app.namespace === 'default' && [...plans.objects.keys()].some(isHomeless) ? defaultNamespace : app.namespace;
}

/**
 * An app's namespace is that of its first chart, so it changes when charts are added, removed or reordered. Two copies
 * of one program, for staging and production, may share objects too, but those are in a third namespace, or are few.
 */
function hasMoved(record: ReleaseRecord, catalog: Catalog, defaultNamespace: string): boolean {
  if (record.name !== catalog.app.name) return false;
  const home = homeOf(catalog, defaultNamespace);
  const identities = identitiesOf(catalog.plans.objects.keys(), defaultNamespace);
  const namespaced = record.inventory.filter(({ namespace }) => namespace);
  const shared = namespaced.filter((entry) => identities.has(identityOfEntry(entry)));
  const sharesIn = (wanted: string): boolean => shared.some(({ namespace }) => namespace === wanted);
  // Half is enough only if the app was in its new namespace before, which a new copy was not.
  if (shared.length * 2 === namespaced.length) return sharesIn(home);
  return shared.length * 2 > namespaced.length && (sharesIn(home) || sharesIn(record.namespace));
}

export function chooseRelease(all: readonly ReleaseRecord[], catalog: Catalog, defaultNamespace: string): Releases {
  const [name, namespace] = [catalog.app.name, homeOf(catalog, defaultNamespace)];
  const found =
    all.find((record) => record.name === name && record.namespace === namespace) ??
    all.find((record) => hasMoved(record, catalog, defaultNamespace));
  let id = `${namespace}/${name}`;
  // An app that has moved away still marks its objects with it.
  for (let count = 2; all.some((record) => record.id === id); count++) id = `${namespace}/${name}#${count}`;
  return {
    own: { id, inventory: [], revisions: [], ...found, name, namespace },
    others: all.filter((record) => record !== found),
  };
}

export async function findRelease(store: StateStore, catalog: Catalog): Promise<Releases> {
  const { defaultNamespace } = store.api;
  const all = await new ReleaseStore(store).readAll(`${homeOf(catalog, defaultNamespace)}/${catalog.app.name}`);
  return chooseRelease(all, catalog, defaultNamespace);
}
