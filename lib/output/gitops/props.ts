import { isRecord } from '../../kubernetes/json';
import { dnsLabel, dnsSubdomain, type NameFormat } from '../../kubernetes/names';
import {
  allOf,
  type Check,
  concealed,
  type Fields,
  filledText,
  flag,
  listOf,
  mapOf,
  matching,
  named,
  objectOf,
  oneOf,
  orFlag,
  satisfying,
  text,
} from '../../props/checks';

export interface KustomizeOptions {
  /**
   * Where to write. A relative path starts at the folder that holds `outdir`. A synth stops rather than replace a file
   * of yours there. Turning the option off leaves the folder for you to delete.
   * @default - `outdir` with the tool's name, such as `dist-kustomize`, `dist-argocd` or `dist-flux`
   */
  readonly directory?: string;
}

interface RepositoryOptions extends KustomizeOptions {
  /**
   * The path of `directory` in the Git repository.
   * @default - its path from where the program runs, which is right for a project at the repository's root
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
   * Whether Argo CD syncs each commit by itself, and undoes drift.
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
  /**
   * Values for each `${name}` in your objects, as in a Kustomization. Flux leaves alone every object that holds a
   * script of opsynth's, such as a store probe, and the schemas of CRDs.
   * @default - nothing is substituted
   */
  readonly postBuild?: {
    readonly substitute?: Readonly<Record<string, string>>;
    /** Objects in the Kustomizations' namespace, whose keys are the variables. */
    readonly substituteFrom?: readonly {
      readonly kind: 'ConfigMap' | 'Secret';
      readonly name: string;
      readonly optional?: boolean;
    }[];
  };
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

const duration = matching(/^(\d+(\.\d+)?(ms|s|m|h))+$/, "use a duration such as '10m'");
const repositoryPath: NameFormat = {
  test: (value) => !/^\/|\\|(^|\/)\.\.(\/|$)/.test(value),
  description: "a path from the repository's root, with forward slashes",
};

function repositoryOptions(fields: Fields, ...required: string[]): Check {
  const common = { directory: filledText, path: named(repositoryPath), prune: flag, namespace: named(dnsLabel) };
  return allOf(objectOf({ ...common, ...fields }, ...required), (path, options) => {
    const { directory, path: given } = isRecord(options) ? options : {};
    const needsPath = given === undefined && typeof directory === 'string' && !repositoryPath.test(directory);
    const message = "it cannot be told from directory; give the folder's path in the repository";
    return needsPath ? [{ path: [...path, 'path'], message }] : [];
  });
}

// A token can stand in the user's place as well as the password's.
const withoutLogin = satisfying(
  (url) => !/^(https?:\/\/[^/]*@|\w+:\/\/[^/]*:[^/]*@)/i.test(String(url)),
  "it holds credentials, which would be written to Git; keep them in Argo CD's repository Secret",
);
const repoUrl = concealed(allOf(matching(/./s, "give the Git repository's address"), withoutLogin));
const sourceRef = objectOf(
  { kind: oneOf(...sourceKinds), name: named(dnsSubdomain), namespace: named(dnsLabel) },
  'kind',
  'name',
);

const postBuild = objectOf({
  substitute: mapOf(matching(/^[_a-zA-Z]\w*$/, 'use letters, digits and _, and no digit first'), text),
  substituteFrom: listOf(
    objectOf({ kind: oneOf('ConfigMap', 'Secret'), name: named(dnsSubdomain), optional: flag }, 'kind', 'name'),
  ),
});

export const gitOpsFields: Fields = {
  argoCd: repositoryOptions(
    { repoUrl, targetRevision: filledText, project: named(dnsSubdomain), cluster: filledText, automated: flag },
    'repoUrl',
  ),
  flux: orFlag(
    repositoryOptions({ sourceRef, interval: duration, serviceAccountName: named(dnsSubdomain), postBuild }),
  ),
  kustomize: orFlag(objectOf({ directory: filledText })),
};
