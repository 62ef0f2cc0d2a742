import { groupOf, type KubernetesObject } from '../../kubernetes/object';
import { kubernetesApi, tryFindKind } from '../../kubernetes/schema';
import { nearest } from '../../kubernetes/suggest';
import {
  isNewerThanKnown,
  type KubernetesVersion,
  kubernetesVersions,
  newestKubernetesVersion,
} from '../../kubernetes/versions';
import type { Reporter } from '../report';
import { tryFindRemovedApi } from './removed-apis';

// Kinds with alpha or beta versions, which a cluster serves only if its owner has turned them on.
const optionalKinds = new Set([
  ...['MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding', 'ClusterTrustBundle', 'PodCertificateRequest'],
  ...['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding', 'LeaseCandidate', 'IPAddress', 'ServiceCIDR'],
  ...['VolumeAttributesClass', 'StorageVersionMigration', 'Workload', 'PodGroup', 'CompositePodGroup'],
]);

interface ServedKind {
  readonly apiVersion: string;
  readonly kind: string;
}

const servedByVersion = new Map<KubernetesVersion, ServedKind[]>();

function servedKinds(version: KubernetesVersion): ServedKind[] {
  const served =
    servedByVersion.get(version) ??
    Object.keys(kubernetesApi(version).kinds).map((key) => {
      const slash = key.lastIndexOf('/');
      return { apiVersion: key.slice(0, slash), kind: key.slice(slash + 1) };
    });
  servedByVersion.set(version, served);
  return served;
}

/** A CRD's group has a dot, and none may share a group with Kubernetes' own kinds. */
function isBuiltInGroup(group: string): boolean {
  if (!group.includes('.')) return true;
  return (
    group.endsWith('.k8s.io') && servedKinds(newestKubernetesVersion).some((each) => groupOf(each.apiVersion) === group)
  );
}

function reportUnserved({ apiVersion, kind }: KubernetesObject, reporter: Reporter): void {
  const target = reporter.kubernetesVersion;
  const removed = tryFindRemovedApi(apiVersion, kind);
  if (removed) {
    const message = `this version of ${kind} was removed in Kubernetes ${removed.removedIn}`;
    return reporter.error({ rule: 'removed-api', path: ['apiVersion'], message, fix: removed.fix });
  }
  const served = servedKinds(target);
  const versionsOf = (name: string): string[] =>
    served.filter((each) => each.kind === name).map((each) => each.apiVersion);
  const others = versionsOf(kind);
  if (
    /\/v\d(alpha|beta)\d$/.test(apiVersion) &&
    (optionalKinds.has(kind) || groupOf(apiVersion) === 'resource.k8s.io')
  ) {
    const message = `this API is off unless the cluster turns it on, and the ${kind} was not checked`;
    const fix = others.length > 0 ? `use ${others.join(' or ')}` : 'make sure that the cluster serves it';
    return reporter.warning({ rule: 'no-schema', path: ['apiVersion'], message, fix });
  }
  const [known, severity] = isNewerThanKnown(target)
    ? ([newestKubernetesVersion, 'warning'] as const)
    : ([target, 'error'] as const);
  const message = `Kubernetes ${known} has no ${kind} in ${apiVersion}`;
  const refuse = (field: string, fix: string): void =>
    reporter[severity]({ rule: 'unknown-kind', path: [field], message, fix });
  const since = kubernetesVersions.find((version) => tryFindKind(kubernetesApi(version), apiVersion, kind));
  if (since) return refuse('kind', `it came with ${since}; target that or a later version`);
  if (others.length > 0) return refuse('apiVersion', `use ${others.join(' or ')}`);
  const close = nearest(
    kind,
    served.map((each) => each.kind),
  );
  if (close === undefined) return refuse('kind', "for a custom resource, give its CRD's group, as in example.com/v1");
  const elsewhere = versionsOf(close).includes(apiVersion) ? '' : ` in ${versionsOf(close).join(' or ')}`;
  refuse('kind', `did you mean '${close}'${elsewhere}?`);
}

/** Reports an object that has no schema. `customKinds` are those that CRDs define in its group. */
export function reportUnknownKind(object: KubernetesObject, customKinds: readonly string[], reporter: Reporter): void {
  const { apiVersion, kind } = object;
  if (!/^([a-z\d]([-a-z\d.]*[a-z\d])?\/)?[^/\s]+$/.test(apiVersion)) {
    const fix = "write a lower-case group and a version, such as 'apps/v1'";
    return reporter.error({ rule: 'unknown-kind', path: ['apiVersion'], message: 'is no API version', fix });
  }
  if (isBuiltInGroup(groupOf(apiVersion))) return reportUnserved(object, reporter);
  const close = nearest(kind, customKinds);
  const builtIn = servedKinds(reporter.kubernetesVersion).filter((each) => each.kind === kind);
  const closeVersion = nearest(
    apiVersion,
    builtIn.map((each) => each.apiVersion),
  );
  const guess = close ?? closeVersion;
  reporter.warning({
    rule: 'no-schema',
    path: ['kind'],
    message: `no CRD defines it in ${apiVersion}, so only its metadata was checked`,
    fix: guess === undefined ? 'add the CRD, or give it with --crd or the crds option' : `did you mean '${guess}'?`,
  });
}
