import { relative } from 'node:path';
import { App as Cdk8sApp, type AppProps as Cdk8sAppProps } from 'cdk8s';
import { synthesize } from '../compile/compile';
import { printWarnings } from '../compile/report';
import { setKubernetesVersion, setPlatform } from '../compile/target';
import { reportProblems } from '../construct/declare';
import { findForeignFiles, type Text, writeOwnedFiles } from '../construct/owned-files';
import { copyJson } from '../kubernetes/json';
import { dnsLabel } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import { counted } from '../kubernetes/problem';
import { targetOf } from '../kubernetes/versions';
import { appId } from '../plan/program';
import type { Platform } from '../pod/platform';
import { flag, named, objectOf, passedOn } from '../props/checks';
import { formatYamlDocuments } from '../yaml/write';
import { gitOpsFolders, gitOpsRoads } from './gitops/folders';
import { gitOpsFields, type GitOpsProps } from './gitops/props';
import { lateManifestFiles } from './manifest-files';
import { planFile } from './plan-file';
import { warnOfGaps } from './runner-only';
import { sideFolders } from './side-folders';

/** cdk8s's props, less those that choose another layout: here the deploy plan decides which files there are. */
export interface AppProps
  extends GitOpsProps, Platform, Omit<Cdk8sAppProps, 'yamlOutputType' | 'recordConstructMetadata'> {
  /**
   * The cluster's version, from 1.29 to 1.37. A full version such as `v1.31.4-eks-a737599` does as well. A later
   * version is checked as 1.37, with a warning.
   * @default '1.34'
   */
  readonly kubernetesVersion?: string;
  /**
   * What the plan runner calls the app in the cluster.
   * @default - the id of the first chart
   */
  readonly name?: string;
}

const checkAppProps = objectOf({
  ...passedOn(['outdir', 'outputFileExtension', 'resolvers', 'kubernetesVersion']),
  name: named(dnsLabel),
  openShift: flag,
  istio: flag,
  ...gitOpsFields,
});

/**
 * A cdk8s App that checks every object as the API server would, and writes files whose name order is the apply order.
 *
 * A file's name holds its step's position, its chart and its phase:
 *
 * | From | Phase | Holds |
 * | --- | --- | --- |
 * | 1000 | `namespaces` | Namespaces |
 * | 2000 | `crds` | CRDs |
 * | 3000 | `rbac` | Accounts, roles and bindings |
 * | 4000 | `config` | ConfigMaps, Secrets, claims, classes, quotas and NetworkPolicies |
 * | 5000 | `operators` | The rest of each bundle that has an operator or CRDs |
 * | 6000 | `resources` | Custom resources, workloads and all else |
 *
 * An operator that uses another's kind follows that operator. A bundle with its own `deploy` plan has a file for each
 * step. It waits as a whole for what its objects depend on, and inside it only its plan decides the order.
 *
 * Cluster-scoped objects get no namespace; for a custom kind, the app must know its CRD. A List is written as its
 * items. A chart's own `toJson` is not called.
 */
export class App extends Cdk8sApp {
  readonly #props: AppProps;

  constructor(props: AppProps = {}) {
    super(props);
    this.#props = props;
    setKubernetesVersion(this, targetOf(props.kubernetesVersion));
    setPlatform(this, props);
    reportProblems(this, checkAppProps([], props));
  }

  /** Writes `outdir`. If anything is wrong, it throws a `SynthesisError` with every mistake and touches no file. */
  override synth(): void {
    const synthesis = synthesize(this, this.#props.name);
    const files = new Map<string, Text>([
      ...lateManifestFiles(synthesis.steps, this.outputFileExtension),
      planFile(synthesis),
    ]);
    warnOfGaps(synthesis, ['kubectl', ...gitOpsRoads(this.#props)]);
    const folders = sideFolders(synthesis, this.outdir, gitOpsFolders(synthesis, this.#props, this.outdir));
    // Unlike outdir, these may be folders that people also write in, with names as common as kustomization.yaml.
    for (const file of [...folders].flatMap(([directory, content]) => findForeignFiles(directory, content))) {
      synthesis.diagnostics.error(
        appId,
        `${file} would be replaced, and opsynth did not write it; move it away, or choose another directory`,
      );
    }
    synthesis.diagnostics.throwOnErrors();
    // First, since only this write can still meet a value that YAML cannot hold.
    writeOwnedFiles(this.outdir, files);
    for (const [directory, content] of folders) writeOwnedFiles(directory, content);
    printWarnings(synthesis.diagnostics.of('warning'));
    const count = synthesis.steps.reduce((sum, step) => sum + step.resources.length, 0);
    const places = [this.outdir, ...[...folders.keys()].map((directory) => relative('.', directory))];
    // Standard output stays the program's own.
    process.stderr.write(`opsynth wrote ${counted(count, 'object')} to ${places.join(', ')}\n`);
  }

  /** The checked objects in apply order, with nothing written. This is the thing to snapshot. */
  synthObjects(): KubernetesObject[] {
    const { steps, diagnostics } = synthesize(this, this.#props.name);
    printWarnings(diagnostics.of('warning'));
    return steps.flatMap((step) => step.resources.map(({ object }) => copyJson(object)));
  }

  /** The same objects as one YAML text. */
  override synthYaml(): string {
    return formatYamlDocuments(this.synthObjects());
  }
}
