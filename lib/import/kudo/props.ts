import type { ParameterValue } from '../../plan/parameters';
import { anything, filledText, flag, mapOf, objectOf, passedOn } from '../../props/checks';

/**
 * A KUDO package on the disk, and the values of its parameters. A file of the package may have at most 5 MiB.
 *
 * | In the package | In the bundle |
 * | --- | --- |
 * | `operatorVersion` | `version` |
 * | `kubernetesVersion` | A range that the App's target must meet; `1.15.0` means `>=1.15` |
 * | `Apply`, `Delete`, `Toggle`, `Dummy`, `Pipe` | The task of that name. A pipe reads its files with `busybox` |
 * | `KudoOperator` | A bundle inside this one, read from the disk, and a `plan` task that deploys it |
 * | A task that renders differently in another step | A second task, such as `init-backup` |
 *
 * As under KUDO, objects get its labels and the instance's namespace, a plan or phase is parallel by default, and
 * templates see every parameter but lists and maps as text. Unknown fields of built-in kinds are dropped, with a
 * warning. In the early layout, where `tasks` is a map, every name gets `<instance>-` in front.
 *
 * An object of a removed API is upgraded so that it keeps its meaning, with its old defaults written out. An upgraded
 * CRD keeps unknown fields, a list in it that is keyed on an optional field becomes atomic, and one in a `k8s.io` group
 * is marked `unapproved`. What cannot be upgraded is an error, such as a PodSecurityPolicy, a webhook without
 * `sideEffects`, or a custom metric of `autoscaling/v2beta1`.
 */
export interface FromKudoPackageProps {
  /** The folder that holds `operator.yaml`. A relative path starts at the working directory. */
  readonly path: string;
  /**
   * Values of the package's parameters. A number or a boolean may stand for its text, and text for any type.
   * @default - their defaults
   */
  readonly parameters?: Readonly<Record<string, ParameterValue | undefined>>;
  /**
   * The name of the instance, which templates read as `.Name`.
   * @default - the construct's id
   */
  readonly name?: string;
  /** @default - the chart's namespace, or else `default` */
  readonly namespace?: string;
  /**
   * Also make the Namespace, from the package's `namespaceManifest` if it has one.
   * @default false
   */
  readonly createNamespace?: boolean;
  /**
   * The folders of the child packages that `KudoOperator` tasks name, by that name.
   * @default - the closest folder `<name>` or `<name>/operator` beside the package or beside a folder above it
   */
  readonly packages?: Readonly<Record<string, string>>;
  /**
   * The Helm program that renders the templates.
   * @default 'helm'
   */
  readonly helm?: string;
}

export const checkKudoProps = objectOf(
  {
    path: filledText,
    parameters: mapOf(anything, anything),
    ...passedOn(['name', 'namespace']),
    createNamespace: flag,
    packages: mapOf(anything, filledText),
    helm: filledText,
  },
  'path',
);
