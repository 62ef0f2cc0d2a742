import { isRecord } from '../../kubernetes/json';
import { dnsLabel, dnsSubdomain, type NameFormat } from '../../kubernetes/names';
import type { Problem } from '../../kubernetes/problem';
import { anything, type Check, flag, matching, named, objectOf } from '../../props/checks';
import { checkName, checkOneOf } from '../../props/value-checks';

export interface KustomizeOptions {
  /**
   * Where to write. A relative path starts at the folder that holds `outdir`.
   * @default - `outdir` with the tool's name, such as `dist-kustomize`, `dist-argocd` or `dist-flux`
   */
  readonly directory?: string;
}

interface RepositoryOptions extends KustomizeOptions {
  /**
   * The path of `directory` in the Git repository.
   * @default - `directory`, which is right for a project at the repository's root
   */
  readonly path?: string;
  /**
   * Whether objects that leave Git are deleted. CRDs, Namespaces, claims and others that hold data never are.
   * @default true
   */
  readonly prune?: boolean;
}

export interface ArgoCdOptions extends RepositoryOptions {
  /** The Git repository, without credentials. */
  readonly repoUrl: string;
  /** @default 'HEAD' */
  readonly targetRevision?: string;
  /** @default 'default' */
  readonly project?: string;
  /**
   * Where Argo CD runs.
   * @default 'argocd'
   */
  readonly namespace?: string;
  /**
   * The name under which Argo CD knows the cluster.
   * @default 'in-cluster'
   */
  readonly cluster?: string;
  /**
   * Whether Argo CD syncs each commit by itself.
   * @default false
   */
  readonly automated?: boolean;
}

const sourceKinds = ['GitRepository', 'OCIRepository', 'Bucket', 'ExternalArtifact'] as const;

export interface FluxOptions extends RepositoryOptions {
  /** @default - the GitRepository `flux-system`, which `flux bootstrap` makes */
  readonly sourceRef?: {
    readonly kind: (typeof sourceKinds)[number];
    readonly name: string;
    readonly namespace?: string;
  };
  /**
   * Where the Kustomizations live.
   * @default 'flux-system'
   */
  readonly namespace?: string;
  /**
   * How often Flux undoes drift.
   * @default '10m'
   */
  readonly interval?: string;
  /**
   * The account that Flux applies as.
   * @default - Flux's own
   */
  readonly serviceAccountName?: string;
}

/** Further folders for the App to write. `outdir` itself stays plain. */
export interface GitOpsProps {
  /**
   * Manifests with sync waves, the Application, and health checks.
   * @default - not written
   */
  readonly argoCd?: ArgoCdOptions;
  /**
   * A Kustomization for each step of the deploy plan.
   * @default - not written
   */
  readonly flux?: boolean | FluxOptions;
  /**
   * The manifests with a `kustomization.yaml`.
   * @default - not written
   */
  readonly kustomize?: boolean | KustomizeOptions;
}

export const gitOpsKeys = ['argoCd', 'flux', 'kustomize'];

const text = named({ test: (value) => value !== '', description: 'text that is not empty' });
const duration = matching(/^(\d+(\.\d+)?(ms|s|m|h))+$/, "use a duration such as '10m'");
const repositoryPath: NameFormat = {
  test: (value) => !/^\/|\\|(^|\/)\.\.(\/|$)/.test(value),
  description: "a path from the repository's root, with forward slashes",
};

function repositoryOptions(fields: Readonly<Record<string, Check>>): Check {
  const shape = objectOf({
    directory: text,
    path: named(repositoryPath),
    prune: flag,
    namespace: named(dnsLabel),
    ...fields,
  });
  return (path, options) => {
    const { directory, path: given } = isRecord(options) ? options : {};
    const needsPath = given === undefined && typeof directory === 'string' && !repositoryPath.test(directory);
    const message = "it cannot be told from directory; give the folder's path in the repository";
    return [...shape(path, options), ...(needsPath ? [{ path: [...path, 'path'], message }] : [])];
  };
}

// The fields that take anything have checks of their own below.
const checkArgoCd = repositoryOptions({
  repoUrl: anything,
  targetRevision: text,
  project: named(dnsSubdomain),
  cluster: text,
  automated: flag,
});
const checkFlux = repositoryOptions({
  sourceRef: anything,
  interval: duration,
  serviceAccountName: named(dnsSubdomain),
});

function checkRepoUrl(url: unknown): Problem[] {
  const path = ['argoCd', 'repoUrl'];
  if (typeof url !== 'string' || url === '') return [{ path, message: "give the Git repository's address" }];
  // A token can stand in the user's place as well as the password's.
  if (!/^(https?:\/\/[^/]*@|\w+:\/\/[^/]*:[^/]*@)/i.test(url)) return [];
  return [
    { path, message: "it holds credentials, which would be written to Git; keep them in Argo CD's repository Secret" },
  ];
}

function checkSourceRef(sourceRef: unknown): Problem[] {
  const path = ['flux', 'sourceRef'];
  const problems = objectOf({ kind: anything, name: anything, namespace: named(dnsLabel) })(path, sourceRef);
  if (!isRecord(sourceRef)) return problems;
  const { kind = null, name = null } = sourceRef;
  return [
    ...problems,
    ...checkOneOf([...path, 'kind'], kind, sourceKinds),
    ...checkName([...path, 'name'], name, dnsSubdomain),
  ];
}

export function checkGitOpsProps({ argoCd, flux, kustomize }: GitOpsProps): Problem[] {
  return [
    ...checkArgoCd(['argoCd'], argoCd),
    ...(isRecord(argoCd) ? checkRepoUrl(argoCd.repoUrl) : []),
    ...(typeof flux === 'boolean' ? [] : [...checkFlux(['flux'], flux), ...checkSourceRef(flux?.sourceRef)]),
    ...(typeof kustomize === 'boolean' ? [] : objectOf({ directory: text })(['kustomize'], kustomize)),
  ];
}
