import { definedGroupKind, isCrd } from '../../kubernetes/crd';
import { isRecord } from '../../kubernetes/json';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { runsServers, tryStoreOf } from './stores';

const referredKinds = new Set(['/ConfigMap', '/Secret', '/Service', '/ServiceAccount']);

/** Operators name their references as they like, so any text counts that is not a label. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => (/labels$|selector$/i.test(key) ? [] : textsIn(inner)));
}

/**
 * Tells why an object must stay for the sake of others: a kept one uses it, or it is a Namespace or a CRD that would
 * take one of `staying` with it. `liveStores` are the Valkeys that are still in the program.
 */
export function needFinder(
  kept: readonly KubernetesObject[],
  staying: readonly KubernetesObject[],
  liveStores: ReadonlySet<string | undefined>,
): (object: KubernetesObject) => string | undefined {
  const users = new Map(
    kept.flatMap((user) => textsIn(user.spec).map((text) => [`${user.metadata?.namespace}/${text}`, user] as const)),
  );
  // Servers that run on need all of their store, such as its Service and its NetworkPolicy.
  const keptStores = new Map(kept.filter(runsServers).map((set) => [tryStoreOf(set), set]));
  return (object) => {
    const { namespace, name } = object.metadata ?? {};
    const store = tryStoreOf(object);
    const user =
      (referredKinds.has(groupKindOf(object)) ? users.get(`${namespace}/${name}`) : undefined) ??
      (liveStores.has(store) || runsServers(object) ? undefined : keptStores.get(store));
    if (user) return `${describeObject(user)} stays and uses it`;
    const held = isCrd(object)
      ? staying.find((each) => groupKindOf(each) === definedGroupKind(object))
      : groupKindOf(object) === '/Namespace' && staying.find(({ metadata }) => metadata?.namespace === name);
    return held ? `${describeObject(held)} would go with it` : undefined;
  };
}
