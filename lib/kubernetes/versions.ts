import { inspect } from 'node:util';

/** The targets that have a schema in `imports/`, oldest first. */
export const kubernetesVersions = ['1.29', '1.30', '1.31', '1.32', '1.33', '1.34', '1.35', '1.36', '1.37'] as const;

/** One of `kubernetesVersions`, or a later one, which is checked as the newest of them. */
export type KubernetesVersion = `1.${number}`;

export const defaultKubernetesVersion: KubernetesVersion = '1.34';

export const newestKubernetesVersion: KubernetesVersion = kubernetesVersions.at(-1) as KubernetesVersion;

/** 31 for `1.31`. */
export function minorOf(version: KubernetesVersion): number {
  return Number(version.slice(2));
}

export function isNewerThanKnown(version: KubernetesVersion): boolean {
  return minorOf(version) > minorOf(newestKubernetesVersion);
}

/** The target that a version such as `1.31` or `v1.31.4-eks-a737599` belongs to; throws if there is none. */
export function targetOf(version: string = defaultKubernetesVersion): KubernetesVersion {
  const [oldest] = kubernetesVersions;
  const minor = typeof version === 'string' ? Number(/^v?1\.(\d\d)(?:$|[.+-])/.exec(version.trim())?.[1]) : NaN;
  if (minor >= minorOf(oldest)) return `1.${minor}`;
  throw new Error(`kubernetesVersion is ${inspect(version)}; use one of '${kubernetesVersions.join("', '")}'`);
}
