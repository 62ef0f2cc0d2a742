import type { Namespace } from '../../kubernetes/types';
import { type Api, reference } from '../api/api';
import { ignoring } from '../api/api-error';
import type { Anchors, StateRecord } from './state';

/** For each name the Namespace's UID, or null if it is gone or going. Those that the user may not read are left out. */
export type NamespaceIds = ReadonlyMap<string, string | null>;

const maxSingleReads = 10;

function idOf(namespace: Namespace | undefined): string | null {
  return namespace?.metadata?.deletionTimestamp ? null : (namespace?.metadata?.uid ?? null);
}

export async function readNamespaceIds(api: Api, names: Iterable<string>): Promise<NamespaceIds> {
  const wanted = [...new Set(names)];
  const all =
    wanted.length > maxSingleReads
      ? await api.list<Namespace>(reference('v1', 'Namespace')).catch(ignoring(403))
      : undefined;
  if (all) {
    const byName = new Map(all.map((each) => [each.metadata?.name, each]));
    return new Map(wanted.map((name) => [name, idOf(byName.get(name))]));
  }
  const ids = new Map<string, string | null>();
  const read = async (name: string): Promise<void> =>
    void ids.set(name, idOf(await api.get<Namespace>(reference('v1', 'Namespace', undefined, name))));
  await Promise.all(wanted.map((name) => read(name).catch(ignoring(403))));
  return ids;
}

export function anchorsOf(ids: NamespaceIds, names: Iterable<string>): Anchors {
  return Object.fromEntries([...names].flatMap((name) => (ids.get(name) ? [[name, ids.get(name) as string]] : [])));
}

/** What a record says is no longer so once a namespace that it speaks of has been deleted, even if it is back. */
export function isVoid({ namespaces }: StateRecord, ids: NamespaceIds): boolean {
  return Object.entries(namespaces).some(([name, uid]) => ids.has(name) && ids.get(name) !== uid);
}
