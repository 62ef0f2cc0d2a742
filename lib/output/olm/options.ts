import { dnsSubdomain, type NameFormat } from '../../kubernetes/names';
import type { Problem } from '../../kubernetes/problem';
import { checkList, checkName, checkOneOf, checkText } from '../../props/value-checks';
import { exportKeys, type ExportOptions } from '../bundle-export';
import { type InstallMode, installModes } from './install';

export interface OlmExportOptions extends ExportOptions {
  /**
   * The channels of the package that hold this version. The first is the default one.
   * @default ['stable']
   */
  readonly channels?: readonly string[];
  /**
   * The name of the ClusterServiceVersion that this one upgrades, such as `cache-operator.v1.0.0`.
   * @default - none
   */
  readonly replaces?: string;
  /** @default - the bundle's name */
  readonly displayName?: string;
  /**
   * Who publishes it.
   * @default - the first maintainer, or else the bundle's name
   */
  readonly provider?: string;
  /** @default - all four if the operator reads `WATCH_NAMESPACE`, or else those that match its `watchNamespaces` */
  readonly installModes?: readonly InstallMode[];
}

export const olmKeys = [...exportKeys, 'channels', 'replaces', 'displayName', 'provider', 'installModes'];

const channel: NameFormat = {
  test: (name) => /^[A-Za-z0-9][-\w.]*$/.test(name),
  description: "letters, digits, dashes, underscores and dots, such as 'stable-1.2'",
};

export function checkOlmOptions(options: OlmExportOptions): Problem[] {
  return [
    ...checkList(['channels'], options.channels, (path, each) => checkName(path, each, channel)),
    ...checkList(['installModes'], options.installModes, (path, each) => checkOneOf(path, each, installModes)),
    ...(['channels', 'installModes'] as const)
      .filter((key) => options[key]?.length === 0)
      .map((key) => ({ path: [key], message: 'give at least one' })),
    ...checkName(['replaces'], options.replaces, dnsSubdomain),
    ...(['displayName', 'provider'] as const).flatMap((key) =>
      options[key] === undefined ? [] : checkText([key], options[key]),
    ),
  ];
}
