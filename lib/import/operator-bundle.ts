import type { Construct } from 'constructs';
import { BaseBundle } from '../bundle/base-bundle';
import { adoptChart } from './helm/adopt-chart';
import type { FromHelmChartProps } from './helm/props';
import { importKudoPackage } from './kudo/import-package';
import type { FromKudoPackageProps } from './kudo/props';
import { adoptManifests } from './manifests/adopt-manifests';
import type { FromManifestsProps } from './manifests/props';

/**
 * An operator with its CRDs, rights and resources, and the plans that put them in order. Every object made under it
 * is a part of it. Without a `container` or an `image`, it only groups objects and plans.
 *
 * Its objects are named after the bundle's `name` and `namespace`:
 *
 * | Object | Name |
 * | --- | --- |
 * | ServiceAccount, Deployment, and the Role and binding in its own namespace | `NAME` |
 * | ClusterRole and binding, and Roles in other namespaces | `NAMESPACE:NAME` |
 * | Role and binding for leader election | `NAME-leader-election` |
 * | Metrics Service and ServiceMonitor | `NAME-metrics` |
 * | The webhooks' Service and Certificate, and its Secret | `NAME-webhook`, and `NAME-webhook-tls` |
 * | The authority's Certificate, Secret and Issuer, and the Issuer that signs it | `NAME-webhook-ca`, and `NAME-webhook-self-signed` |
 * | Webhook configurations | `NAME.NAMESPACE` |
 * | Roles for users | The first CRD's name, with `-admin`, `-edit` or `-view` |
 *
 * The Deployment selects `app.kubernetes.io/name=NAME` and `app.kubernetes.io/component=operator`.
 */
export class OperatorBundle extends BaseBundle {
  /** Adopts an operator from its own install manifests. */
  static fromManifests(scope: Construct, id: string, props: FromManifestsProps): OperatorBundle {
    return adoptManifests(scope, props, (bundleProps) => new OperatorBundle(scope, id, bundleProps));
  }

  /** Adopts a local Helm chart, with its CRDs, and with its hooks as steps. Helm renders it, so it must be installed. */
  static fromHelmChart(scope: Construct, id: string, props: FromHelmChartProps): OperatorBundle {
    return adoptChart(scope, id, props, (bundleProps) => new OperatorBundle(scope, id, bundleProps));
  }

  /** Reads a KUDO package. Helm renders its templates, so it must be installed. */
  static fromKudoPackage(scope: Construct, id: string, props: FromKudoPackageProps): OperatorBundle {
    return importKudoPackage(scope, id, props, (...parts) => new OperatorBundle(...parts));
  }
}
