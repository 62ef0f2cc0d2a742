import { definedGroupKind, isCrd } from './crd';
import { groupKindOf, type KubernetesObject } from './object';
import { kubernetesApi } from './schema';
import { newestKubernetesVersion } from './versions';

let builtInScopes: Map<string, boolean> | undefined;

/** Whether a built-in kind has namespaces, in any of its versions; undefined for other kinds. */
export function isBuiltInNamespaced(object: Pick<KubernetesObject, 'apiVersion' | 'kind'>): boolean | undefined {
  builtInScopes ??= new Map(
    Object.entries(kubernetesApi(newestKubernetesVersion).kinds).map(([key, { namespaced }]) => {
      const slash = key.lastIndexOf('/');
      return [groupKindOf({ apiVersion: key.slice(0, slash), kind: key.slice(slash + 1) }), namespaced];
    }),
  );
  return builtInScopes.get(groupKindOf(object));
}

export function isCustom(object: Pick<KubernetesObject, 'apiVersion' | 'kind'>): boolean {
  return isBuiltInNamespaced(object) === undefined;
}

/** Tells whether an object lives in a namespace. For a kind that nothing here defines, its name is the only clue. */
export function namespacedTest(objects: readonly KubernetesObject[]): (object: KubernetesObject) => boolean {
  const scopes = new Map(objects.filter(isCrd).map((crd) => [definedGroupKind(crd), crd.spec.scope !== 'Cluster']));
  return (object) =>
    isBuiltInNamespaced(object) ??
    scopes.get(groupKindOf(object)) ??
    (Boolean(object.metadata?.namespace) || !/^Cluster[A-Z]/.test(object.kind));
}
