import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { defaultKubernetesVersion, type KubernetesVersion } from '../kubernetes/versions';
import type { Platform } from '../pod/platform';

const versionKey = 'opsynth:kubernetesVersion';
const platformKey = 'opsynth:platform';

export function setKubernetesVersion(app: Construct, version: KubernetesVersion): void {
  app.node.setContext(versionKey, version);
}

/** The app's target. cdk8s's own App has none, so there it is the default. */
export function kubernetesVersionOf(construct: Construct): KubernetesVersion {
  return (construct.node.tryGetContext(versionKey) as KubernetesVersion | undefined) ?? defaultKubernetesVersion;
}

export function setPlatform(app: Construct, { openShift, istio }: Platform): void {
  app.node.setContext(platformKey, { openShift: openShift === true, istio: istio === true });
}

export function platformOf(construct: Construct): Platform {
  return (construct.node.tryGetContext(platformKey) as Platform | undefined) ?? {};
}

export function isUnderOurApp(construct: Construct): boolean {
  return construct.node.tryGetContext(versionKey) !== undefined;
}

/** The namespace to write into binding subjects and host names: the prop, else the chart's, else `default`. */
export function namespaceOf(construct: Construct, namespaceProp?: string): string {
  return namespaceProp ?? Chart.of(construct).namespace ?? 'default';
}
