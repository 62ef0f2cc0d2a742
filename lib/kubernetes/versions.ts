import { inspect } from 'node:util';

/** The targets that have a schema in `imports/`, oldest first. */
export const kubernetesVersions = ['1.29', '1.30', '1.31', '1.32', '1.33', '1.34'] as const;

export type KubernetesVersion = (typeof kubernetesVersions)[number];

export const defaultKubernetesVersion: KubernetesVersion = '1.34';

/** The target that a version such as `1.31` or `v1.31.4-eks-a737599` belongs to; throws if there is none. */
export function targetOf(version: string = defaultKubernetesVersion): KubernetesVersion {
  const majorMinor = typeof version === 'string' ? /^v?(\d+\.\d+)(?:$|[.+-])/.exec(version.trim())?.[1] : undefined;
  const target = kubernetesVersions.find((known) => known === majorMinor);
  if (target) return target;
  throw new Error(`kubernetesVersion is ${inspect(version)}; use one of '${kubernetesVersions.join("', '")}'`);
}

/** 31 for `1.31`. */
export function minorOf(version: KubernetesVersion): number {
  return Number(version.slice(2));
}
