import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import type { PodTemplate } from '../../kubernetes/types';
import type { Reporter } from '../report';
import { checkAdmissionPolicy, checkAdmissionPolicyBinding } from './admission/policies';
import { checkWebhookConfiguration } from './admission/webhooks';
import { checkApiService } from './cluster/api-service';
import { checkPriorityClass, checkRuntimeClass } from './cluster/classes';
import { checkLease } from './cluster/lease';
import { checkLimitRange } from './cluster/limit-range';
import { checkNamespace } from './cluster/namespace';
import { checkResourceQuota } from './cluster/resource-quota';
import { checkConfigMap, checkSecret } from './configuration';
import { Field } from './field';
import { checkEndpoints, checkEndpointSlice } from './network/endpoints';
import { checkIngress, checkIngressClass } from './network/ingress';
import { checkNetworkPolicy } from './network/network-policy';
import { checkService } from './network/service';
import { checkPod, checkPodTemplate } from './pod/pod';
import { checkBinding, checkClusterRole, checkRole } from './rbac';
import { checkClaim } from './storage/claim';
import { checkCsiDriver, checkStorageClass, checkVolumeAttributesClass } from './storage/classes';
import { checkPersistentVolume } from './storage/persistent-volume';
import { checkAutoscaler } from './workload/autoscaler';
import { checkCronJob } from './workload/cron-job';
import { checkDisruptionBudget } from './workload/disruption-budget';
import { checkJob } from './workload/job';
import { checkDaemonSet, checkDeployment, checkReplicaSet, checkReplicationController } from './workload/replicated';
import { checkStatefulSet } from './workload/stateful-set';

const checks = new Map<string, (object: Field<never>) => void>([
  ['/ConfigMap', checkConfigMap],
  ['/Endpoints', checkEndpoints],
  ['/LimitRange', checkLimitRange],
  ['/Namespace', checkNamespace],
  ['/PersistentVolume', checkPersistentVolume],
  ['/PersistentVolumeClaim', checkClaim],
  ['/Pod', checkPod],
  ['/PodTemplate', (object: Field<PodTemplate>) => checkPodTemplate(object.get('template'))],
  ['/ReplicationController', checkReplicationController],
  ['/ResourceQuota', checkResourceQuota],
  ['/Secret', checkSecret],
  ['/Service', checkService],
  ['admissionregistration.k8s.io/MutatingWebhookConfiguration', checkWebhookConfiguration],
  ['admissionregistration.k8s.io/ValidatingAdmissionPolicy', checkAdmissionPolicy],
  ['admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding', checkAdmissionPolicyBinding],
  ['admissionregistration.k8s.io/ValidatingWebhookConfiguration', checkWebhookConfiguration],
  ['apiregistration.k8s.io/APIService', checkApiService],
  ['apps/DaemonSet', checkDaemonSet],
  ['apps/Deployment', checkDeployment],
  ['apps/ReplicaSet', checkReplicaSet],
  ['apps/StatefulSet', checkStatefulSet],
  ['autoscaling/HorizontalPodAutoscaler', checkAutoscaler],
  ['batch/CronJob', checkCronJob],
  ['batch/Job', checkJob],
  ['coordination.k8s.io/Lease', checkLease],
  ['discovery.k8s.io/EndpointSlice', checkEndpointSlice],
  ['networking.k8s.io/Ingress', checkIngress],
  ['networking.k8s.io/IngressClass', checkIngressClass],
  ['networking.k8s.io/NetworkPolicy', checkNetworkPolicy],
  ['node.k8s.io/RuntimeClass', checkRuntimeClass],
  ['policy/PodDisruptionBudget', checkDisruptionBudget],
  ['rbac.authorization.k8s.io/ClusterRole', checkClusterRole],
  ['rbac.authorization.k8s.io/ClusterRoleBinding', checkBinding],
  ['rbac.authorization.k8s.io/Role', checkRole],
  ['rbac.authorization.k8s.io/RoleBinding', checkBinding],
  ['scheduling.k8s.io/PriorityClass', checkPriorityClass],
  ['storage.k8s.io/CSIDriver', checkCsiDriver],
  ['storage.k8s.io/StorageClass', checkStorageClass],
  ['storage.k8s.io/VolumeAttributesClass', checkVolumeAttributesClass],
]);

/** The rules that the API server has in code for a built-in kind. The object's fields must have their schema's types. */
export function checkKind(object: KubernetesObject, reporter: Reporter): void {
  checks.get(groupKindOf(object))?.(Field.root(object as never, reporter));
}
