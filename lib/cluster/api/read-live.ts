import { isCrd } from '../../kubernetes/crd';
import { distinctBy } from '../../kubernetes/distinct';
import { append } from '../../kubernetes/json';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import type { Api } from './api';
import { hasCode, ignoring } from './api-error';

/** What the cluster held of some objects at one moment. */
export class LiveObjects {
  constructor(
    private readonly found: ReadonlyMap<string, KubernetesObject>,
    private readonly forbidden: ReadonlySet<string> = new Set(),
  ) {}

  /** Undefined if it is not there, or is unreadable. */
  of(object: KubernetesObject): KubernetesObject | undefined {
    return this.found.get(identityOf(object));
  }

  isUnreadable(object: KubernetesObject): boolean {
    return this.forbidden.has(identityOf(object));
  }
}

// A list also brings other people's objects, so it pays only for many. CRDs are too large for that.
const minListed = 20;

/** Reads objects by name, in whichever version of their kind the server has. */
export async function readLive(api: Api, objects: readonly KubernetesObject[]): Promise<LiveObjects> {
  const found = new Map<string, KubernetesObject>();
  const forbidden = new Set<string>();

  async function readGroup(group: readonly KubernetesObject[]): Promise<void> {
    const served = group[0] && (await api.inServedVersion(group[0]));
    if (!served) return;
    const isMany = group.length >= minListed && !isCrd(served);
    const listed = isMany ? await api.list<KubernetesObject>(served).catch(ignoring(403, 404)) : undefined;
    const byName = listed && new Map(listed.map((each) => [each.metadata?.name, each]));
    const read = async (object: KubernetesObject): Promise<void> => {
      try {
        const { apiVersion } = served;
        const live = byName ? byName.get(object.metadata?.name) : await api.get({ ...object, apiVersion });
        if (live) found.set(identityOf(object), live);
      } catch (error) {
        if (!hasCode(error, 403)) throw error;
        forbidden.add(identityOf(object));
      }
    };
    await Promise.all(group.map(read));
  }

  const groups = new Map<string, KubernetesObject[]>();
  for (const object of distinctBy(objects, identityOf)) {
    const { apiVersion, kind, metadata } = object;
    if (metadata?.name) append(groups, `${apiVersion} ${kind} ${metadata.namespace}`, object);
  }
  await Promise.all([...groups.values()].map(readGroup));
  return new LiveObjects(found, forbidden);
}
