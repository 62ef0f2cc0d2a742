import { isDeepStrictEqual } from 'node:util';
import { kubernetesApi, type StoredApi } from '../../lib/kubernetes/schema';
import { defaultKubernetesVersion, type KubernetesVersion, kubernetesVersions } from '../../lib/kubernetes/versions';

function differing<T>(wanted: Readonly<Record<string, T>>, base: Readonly<Record<string, T>>): Record<string, T> {
  return Object.fromEntries(Object.entries(wanted).filter(([name, value]) => !isDeepStrictEqual(value, base[name])));
}

function condense(version: KubernetesVersion, base: KubernetesVersion): StoredApi {
  const [api, other] = [kubernetesApi(version), kubernetesApi(base)];
  const names = new Set(Object.keys({ ...api.kinds, ...api.definitions }));
  return {
    base,
    without: Object.keys({ ...other.kinds, ...other.definitions }).filter((name) => !names.has(name)),
    kinds: differing(api.kinds, other.kinds),
    definitions: differing(api.definitions, other.definitions),
  };
}

/** For the package: each version before the default, as its differences from the next. Most types never change. */
export function condensedOlderApis(): [KubernetesVersion, StoredApi][] {
  return kubernetesVersions
    .slice(
      0,
      kubernetesVersions.findIndex((each) => each === defaultKubernetesVersion),
    )
    .map((version, index) => [version, condense(version, kubernetesVersions[index + 1] as KubernetesVersion)]);
}
