import {
  concealed,
  type Fields,
  filledText,
  flag,
  fragment,
  listOf,
  matching,
  oneOf,
  refused,
} from '../../props/checks';
import { fromManifestsFields, type FromManifestsProps } from '../manifests/props';

export const hookSorts = ['install', 'upgrade', 'delete', 'test'] as const;

/**
 * A local Helm chart, its values, and the changes to make to what it renders.
 *
 * The changes reach the hooks too, and the bundle's `version` is the chart's. Hooks run by weight and then by name, and
 * each Job or Pod ends before the next starts. One of `plans` that is named `deploy`, `upgrade`, `cleanup` or `test`
 * replaces the chart's, with its hooks. A CRD that is an install hook is treated like those of the `crds` folder.
 *
 * An object with `helm.sh/resource-policy: keep` survives a cleanup, unless it is a hook's Job or Pod. Upgrade hooks
 * are rendered with `.Release.IsUpgrade`, and other objects keep the form of an install. A template that prints the
 * time is reported only if the time has changed between two renderings.
 */
export interface FromHelmChartProps extends Omit<
  FromManifestsProps,
  'paths' | 'objects' | 'name' | 'namespace' | 'fromNamespace' | 'parameters' | 'values'
> {
  /** The chart's folder or its `.tgz` file, with its dependencies in it. */
  readonly chart: string;
  /**
   * The chart's values. They come after `valuesFiles`.
   * @default - the chart's own
   */
  readonly values?: object;
  /**
   * Files of values, of which a later one wins.
   * @default - none
   */
  readonly valuesFiles?: readonly string[];
  /**
   * The name of the release, and of the bundle.
   * @default - the construct's id
   */
  readonly name?: string;
  /**
   * The namespace of the release.
   * @default - that of the cdk8s chart, or else `default`
   */
  readonly namespace?: string;
  /**
   * What templates find in `.Capabilities.APIVersions`, such as `monitoring.coreos.com/v1`.
   * @default - only the built-in kinds of the app's Kubernetes, and those of the chart's `crds` folder
   */
  readonly apiVersions?: readonly string[];
  /**
   * Which hooks become steps. The others are left out.
   * @default - all
   */
  readonly hooks?: readonly ('install' | 'upgrade' | 'delete' | 'test')[];
  /**
   * Install hooks stay after they have run, whatever their delete policy. They are then among the manifests, where
   * tools other than the plan runner find them.
   * @default false
   */
  readonly keepInstallHooks?: boolean;
  /**
   * The Helm program.
   * @default 'helm'
   */
  readonly helm?: string;
}

export function fromHelmChartFields(): Fields {
  const { paths, objects, fromNamespace, parameters, ...shared } = fromManifestsFields;
  return {
    ...shared,
    releaseName: refused('call it name'),
    chart: filledText,
    values: concealed(fragment),
    valuesFiles: listOf(filledText),
    apiVersions: listOf(
      matching(/^[\w.-]+(\/\w+){0,2}$/, "use group/version or group/version/Kind, such as 'apps/v1'"),
    ),
    hooks: listOf(oneOf(...hookSorts)),
    keepInstallHooks: flag,
    helm: filledText,
  };
}
