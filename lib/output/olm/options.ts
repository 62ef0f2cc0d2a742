import { dnsSubdomain } from '../../kubernetes/names';
import { type Fields, filledText, matching, named, oneOf, someOf } from '../../props/checks';
import type { ExportOptions } from '../bundle-export';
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
  /**
   * The modes that the operator supports. One whose `WATCH_NAMESPACE` is its pod's namespace supports only
   * `OwnNamespace`.
   * @default - all four if the operator reads `WATCH_NAMESPACE`, or else those that match its `watchNamespaces`
   */
  readonly installModes?: readonly InstallMode[];
}

const channel = matching(
  /^[A-Za-z0-9][-\w.]*$/,
  "use letters, digits, dashes, underscores and dots, such as 'stable-1.2'",
);

export const olmFields: Fields = {
  channels: someOf(channel),
  installModes: someOf(oneOf(...installModes)),
  replaces: named(dnsSubdomain),
  displayName: filledText,
  provider: filledText,
};
