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
