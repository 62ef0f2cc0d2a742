import type { ParameterValue } from '../../plan/parameters';
import { anything, filledText, flag, mapOf, objectOf, passedOn } from '../../props/checks';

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
