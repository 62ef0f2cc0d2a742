import { isRecord } from '../../kubernetes/json';
import type { Problem } from '../../kubernetes/problem';
import { checkKnownKeys, checkText } from '../../props/value-checks';
import type { ParameterValue } from '../../plan/parameters';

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

const keys = ['path', 'parameters', 'name', 'namespace', 'createNamespace', 'packages', 'helm'];

export function checkKudoProps(props: FromKudoPackageProps): Problem[] {
  const { path, helm, createNamespace, packages } = props;
  const isFlag = createNamespace === undefined || typeof createNamespace === 'boolean';
  return [
    ...checkKnownKeys([], props, keys),
    ...checkText(['path'], path),
    ...(helm === undefined ? [] : checkText(['helm'], helm)),
    ...(isFlag ? [] : [{ path: ['createNamespace'], value: createNamespace, message: 'use true or false' }]),
    ...(['parameters', 'packages'] as const)
      .filter((key) => props[key] !== undefined && !isRecord(props[key]))
      .map((key) => ({ path: [key], message: 'use an object with one key for each name' })),
    ...Object.entries(isRecord(packages) ? packages : {}).flatMap(([name, each]) =>
      checkText(['packages', name], each),
    ),
  ];
}
