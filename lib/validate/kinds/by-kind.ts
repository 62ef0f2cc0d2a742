import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import type { PodTemplate } from '../../kubernetes/types';
import type { Reporter } from '../report';
import {
  checkAdmissionPolicy,
  checkAdmissionPolicyBinding,
  checkMutatingPolicy,
  checkPolicyBinding,
} from './admission/policies';
import { checkWebhookConfiguration } from './admission/webhooks';
import { checkSigningRequest, checkPodCertificateRequest } from './certificates/requests';
import { checkTrustBundle } from './certificates/trust-bundle';
import { checkApiService } from './cluster/api-service';
import { checkPriorityClass, checkRuntimeClass } from './cluster/classes';
import { checkCoreEvent, checkEvent } from './cluster/event';
import { checkFlowSchema, checkPriorityLevel } from './cluster/flow-control';
import { checkLease } from './cluster/lease';
import { checkLimitRange } from './cluster/limit-range';
import { checkNamespace } from './cluster/namespace';
import { checkNode } from './cluster/node';
import { checkResourceQuota } from './cluster/resource-quota';
import { checkStorageMigration } from './cluster/storage-migration';
import { checkConfigMap, checkSecret } from './configuration';
import { checkDeviceClass, checkResourceClaim, checkResourceClaimTemplate } from './devices/claims';
import { checkResourceSlice, checkDeviceTaintRule } from './devices/slices';
import { Field } from './field';
import { checkIpAddress, checkServiceCidr } from './network/address-ranges';
import { checkEndpoints, checkEndpointSlice } from './network/endpoints';
import { checkIngress, checkIngressClass } from './network/ingress';
import { checkNetworkPolicy } from './network/network-policy';
import { checkService } from './network/service';
import { checkPod, checkPodTemplate } from './pod/pod';
import { checkBinding, checkClusterRole, checkRole } from './rbac';
import { checkClaim } from './storage/claim';
import { checkStorageClass, checkVolumeAttributesClass } from './storage/classes';
import { checkCsiDriver, checkCsiNode, checkStorageCapacity, checkVolumeAttachment } from './storage/csi';
import { checkPersistentVolume } from './storage/persistent-volume';
import { checkAutoscaler } from './workload/autoscaler';
import { checkControllerRevision } from './workload/controller-revision';
import { checkCronJob } from './workload/cron-job';
import { checkDisruptionBudget } from './workload/disruption-budget';
import { checkJob } from './workload/job';
import { checkDaemonSet, checkDeployment, checkReplicaSet, checkReplicationController } from './workload/replicated';
import { checkStatefulSet } from './workload/stateful-set';

// Each is behind a function, so that a program loads the rules of only the kinds that it has.
const checks = new Map<string, () => (object: Field<never>) => void>([
  ['/ConfigMap', () => checkConfigMap],
  ['/Endpoints', () => checkEndpoints],
  ['/Event', () => checkCoreEvent],
  ['/LimitRange', () => checkLimitRange],
  ['/Namespace', () => checkNamespace],
  ['/Node', () => checkNode],
  ['/PersistentVolume', () => checkPersistentVolume],
  ['/PersistentVolumeClaim', () => checkClaim],
  ['/Pod', () => checkPod],
  ['/PodTemplate', () => (object: Field<PodTemplate>) => checkPodTemplate(object.get('template'))],
  ['/ReplicationController', () => checkReplicationController],
  ['/ResourceQuota', () => checkResourceQuota],
  ['/Secret', () => checkSecret],
  ['/Service', () => checkService],
  ['admissionregistration.k8s.io/MutatingAdmissionPolicy', () => checkMutatingPolicy],
  ['admissionregistration.k8s.io/MutatingAdmissionPolicyBinding', () => checkPolicyBinding],
  ['admissionregistration.k8s.io/MutatingWebhookConfiguration', () => checkWebhookConfiguration],
  ['admissionregistration.k8s.io/ValidatingAdmissionPolicy', () => checkAdmissionPolicy],
  ['admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding', () => checkAdmissionPolicyBinding],
  ['admissionregistration.k8s.io/ValidatingWebhookConfiguration', () => checkWebhookConfiguration],
  ['apiregistration.k8s.io/APIService', () => checkApiService],
  ['apps/ControllerRevision', () => checkControllerRevision],
  ['apps/DaemonSet', () => checkDaemonSet],
  ['apps/Deployment', () => checkDeployment],
  ['apps/ReplicaSet', () => checkReplicaSet],
  ['apps/StatefulSet', () => checkStatefulSet],
  ['autoscaling/HorizontalPodAutoscaler', () => checkAutoscaler],
  ['batch/CronJob', () => checkCronJob],
  ['batch/Job', () => checkJob],
  ['certificates.k8s.io/CertificateSigningRequest', () => checkSigningRequest],
  ['certificates.k8s.io/ClusterTrustBundle', () => checkTrustBundle],
  ['certificates.k8s.io/PodCertificateRequest', () => checkPodCertificateRequest],
  ['coordination.k8s.io/Lease', () => checkLease],
  ['discovery.k8s.io/EndpointSlice', () => checkEndpointSlice],
  ['events.k8s.io/Event', () => checkEvent],
  ['flowcontrol.apiserver.k8s.io/FlowSchema', () => checkFlowSchema],
  ['flowcontrol.apiserver.k8s.io/PriorityLevelConfiguration', () => checkPriorityLevel],
  ['networking.k8s.io/IPAddress', () => checkIpAddress],
  ['networking.k8s.io/Ingress', () => checkIngress],
  ['networking.k8s.io/IngressClass', () => checkIngressClass],
  ['networking.k8s.io/NetworkPolicy', () => checkNetworkPolicy],
  ['networking.k8s.io/ServiceCIDR', () => checkServiceCidr],
  ['node.k8s.io/RuntimeClass', () => checkRuntimeClass],
  ['policy/PodDisruptionBudget', () => checkDisruptionBudget],
  ['rbac.authorization.k8s.io/ClusterRole', () => checkClusterRole],
  ['rbac.authorization.k8s.io/ClusterRoleBinding', () => checkBinding],
  ['rbac.authorization.k8s.io/Role', () => checkRole],
  ['rbac.authorization.k8s.io/RoleBinding', () => checkBinding],
  ['resource.k8s.io/DeviceClass', () => checkDeviceClass],
  ['resource.k8s.io/DeviceTaintRule', () => checkDeviceTaintRule],
  ['resource.k8s.io/ResourceClaim', () => checkResourceClaim],
  ['resource.k8s.io/ResourceClaimTemplate', () => checkResourceClaimTemplate],
  ['resource.k8s.io/ResourceSlice', () => checkResourceSlice],
  ['scheduling.k8s.io/PriorityClass', () => checkPriorityClass],
  ['storage.k8s.io/CSIDriver', () => checkCsiDriver],
  ['storage.k8s.io/CSINode', () => checkCsiNode],
  ['storage.k8s.io/CSIStorageCapacity', () => checkStorageCapacity],
  ['storage.k8s.io/StorageClass', () => checkStorageClass],
  ['storage.k8s.io/VolumeAttachment', () => checkVolumeAttachment],
  ['storage.k8s.io/VolumeAttributesClass', () => checkVolumeAttributesClass],
  ['storagemigration.k8s.io/StorageVersionMigration', () => checkStorageMigration],
]);

/** Questions to the server, and its answers. */
function isNeverStored({ apiVersion, kind }: KubernetesObject): boolean {
  return apiVersion === 'v1' ? kind === 'Binding' || kind === 'ComponentStatus' : kind.endsWith('Review');
}

/** The rules that the API server has in code for a built-in kind. The object's fields must have their schema's types. */
export function checkKind(object: KubernetesObject, reporter: Reporter): void {
  const root = Field.root(object as never, reporter);
  checks.get(groupKindOf(object))?.()(root);
  if (isNeverStored(object)) {
    const fix = 'take it out of the manifests; kubectl create sends a review or a binding';
    root.below(['kind']).warn('never-stored', 'the server stores no object of this kind, so it cannot be applied', fix);
  }
}
