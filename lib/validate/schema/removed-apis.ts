export interface RemovedApi {
  /** The first version of Kubernetes that no longer serves it. */
  readonly removedIn: string;
  readonly fix: string;
}

type Row = readonly [apiVersions: string, kinds: string, removedIn: string, replacement: string, note?: string];

const ingressNote = 'there each path needs a pathType, and a backend is service.name and service.port';
const podSecurity = 'Pod Security Admission (the pod-security.kubernetes.io/enforce label of a Namespace)';
const flowKinds = 'FlowSchema PriorityLevelConfiguration';
const oldApps = 'extensions/v1beta1 apps/v1beta1 apps/v1beta2';
const rbac = 'rbac.authorization.k8s.io';
const flow = 'flowcontrol.apiserver.k8s.io';

// prettier-ignore
const rows: readonly Row[] = [
  [oldApps, 'Deployment DaemonSet ReplicaSet StatefulSet', '1.16', 'apps/v1', 'there spec.selector is required'],
  ['apps/v1beta1 apps/v1beta2', 'ControllerRevision', '1.16', 'apps/v1'],
  ['extensions/v1beta1', 'NetworkPolicy', '1.16', 'networking.k8s.io/v1'],
  ['extensions/v1beta1', 'PodSecurityPolicy', '1.16', podSecurity],
  ['extensions/v1beta1 networking.k8s.io/v1beta1', 'Ingress', '1.22', 'networking.k8s.io/v1', ingressNote],
  ['networking.k8s.io/v1beta1', 'IngressClass', '1.22', 'networking.k8s.io/v1'],
  ['admissionregistration.k8s.io/v1beta1', 'MutatingWebhookConfiguration ValidatingWebhookConfiguration', '1.22',
    'admissionregistration.k8s.io/v1', 'there sideEffects and admissionReviewVersions are required'],
  ['apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition', '1.22', 'apiextensions.k8s.io/v1',
    'there each of spec.versions has its own schema'],
  ['apiregistration.k8s.io/v1beta1', 'APIService', '1.22', 'apiregistration.k8s.io/v1'],
  ['authentication.k8s.io/v1beta1', 'TokenReview', '1.22', 'authentication.k8s.io/v1'],
  ['authorization.k8s.io/v1beta1', 'LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview',
    '1.22', 'authorization.k8s.io/v1'],
  ['certificates.k8s.io/v1beta1', 'CertificateSigningRequest', '1.22', 'certificates.k8s.io/v1'],
  ['coordination.k8s.io/v1beta1', 'Lease', '1.22', 'coordination.k8s.io/v1'],
  [`${rbac}/v1alpha1 ${rbac}/v1beta1`, 'Role RoleBinding ClusterRole ClusterRoleBinding', '1.22', `${rbac}/v1`],
  ['scheduling.k8s.io/v1alpha1 scheduling.k8s.io/v1beta1', 'PriorityClass', '1.22', 'scheduling.k8s.io/v1'],
  ['storage.k8s.io/v1beta1', 'CSIDriver CSINode StorageClass VolumeAttachment', '1.22', 'storage.k8s.io/v1'],
  ['batch/v2alpha1', 'CronJob', '1.21', 'batch/v1'],
  ['batch/v1beta1', 'CronJob', '1.25', 'batch/v1'],
  ['discovery.k8s.io/v1beta1', 'EndpointSlice', '1.25', 'discovery.k8s.io/v1'],
  ['events.k8s.io/v1beta1', 'Event', '1.25', 'events.k8s.io/v1'],
  ['autoscaling/v2beta1', 'HorizontalPodAutoscaler', '1.25', 'autoscaling/v2', 'there each metric has a target'],
  ['policy/v1beta1', 'PodDisruptionBudget', '1.25', 'policy/v1', 'there an empty selector picks every pod'],
  ['policy/v1beta1', 'PodSecurityPolicy', '1.25', podSecurity],
  ['node.k8s.io/v1beta1', 'RuntimeClass', '1.25', 'node.k8s.io/v1'],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', '1.26', 'autoscaling/v2'],
  [`${flow}/v1beta1`, flowKinds, '1.26', `${flow}/v1`],
  ['storage.k8s.io/v1beta1', 'CSIStorageCapacity', '1.27', 'storage.k8s.io/v1'],
  [`${flow}/v1beta2`, flowKinds, '1.29', `${flow}/v1`],
  [`${flow}/v1beta3`, flowKinds, '1.32', `${flow}/v1`],
];

export function tryFindRemovedApi(apiVersion: string, kind: string): RemovedApi | undefined {
  const row = rows.find(
    ([versions, kinds]) => versions.split(' ').includes(apiVersion) && kinds.split(' ').includes(kind),
  );
  return row && { removedIn: row[2], fix: `use ${row[3]}${row[4] ? `; ${row[4]}` : ''}` };
}
