import { valueAt } from '../kubernetes/field-path';
import { itemsOf } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import type { PersistentVolumeClaim, Service } from '../kubernetes/types';
import type { HealthCheck } from './health-check';
import { declaredHealth } from './health-declared';
import { podHealth } from './health-pod';
import { because, conditionOf, failed, healthy, type HealthResult, trueCondition, waiting } from './health-result';
import { daemonSetHealth, deploymentHealth, jobHealth, replicaSetHealth, statefulSetHealth } from './health-workloads';

/** What the object itself does not tell. */
export interface HealthContext {
  /**
   * Whether a claim's class binds it without a pod. If not, the pod may come in a later step, so the claim must not block.
   * @default false
   */
  readonly bindsAtOnce?: boolean;
}

function serviceHealth({ spec, status }: Service): HealthResult {
  if (spec?.type !== 'LoadBalancer' || status?.loadBalancer?.ingress?.length || spec.externalIPs?.length)
    return healthy;
  return waiting('its load balancer has no address yet');
}

function claimHealth({ status }: PersistentVolumeClaim, { bindsAtOnce }: HealthContext): HealthResult {
  if (status?.phase === 'Lost') return failed('its volume is lost');
  return status?.phase === 'Bound' || !bindsAtOnce ? healthy : waiting('it is not bound to a volume');
}

function crdHealth(crd: KubernetesObject): HealthResult {
  const names = conditionOf(crd, 'NamesAccepted');
  if (names?.status === 'False') return failed(because('its names are refused', names));
  return trueCondition(crd, 'Established') ? healthy : waiting('it is not established');
}

function namespaceHealth(namespace: KubernetesObject): HealthResult {
  return valueAt(namespace, ['status', 'phase']) === 'Active' ? healthy : waiting('it is not active');
}

const awaitsAnnotation = 'opsynth.dev/awaits';
/** The annotation of a webhook configuration that is of no use until something has filled in each `caBundle`. */
export const awaitsAuthority = { [awaitsAnnotation]: 'caBundle' };

function webhooksHealth({ metadata, webhooks }: KubernetesObject): HealthResult {
  const isTrusted = (webhook: unknown): boolean => Boolean(valueAt(webhook, ['clientConfig', 'caBundle']));
  if (metadata?.annotations?.[awaitsAnnotation] !== 'caBundle' || itemsOf(webhooks).every(isTrusted)) return healthy;
  return waiting('cert-manager has not filled in its caBundle');
}

const builtIn = new Map<string, (object: never, context: HealthContext) => HealthResult>([
  ['/Namespace', namespaceHealth],
  ['/PersistentVolumeClaim', claimHealth],
  ['/Pod', podHealth],
  ['/ReplicationController', replicaSetHealth],
  ['/Service', serviceHealth],
  ['admissionregistration.k8s.io/MutatingWebhookConfiguration', webhooksHealth],
  ['admissionregistration.k8s.io/ValidatingWebhookConfiguration', webhooksHealth],
  ['apiextensions.k8s.io/CustomResourceDefinition', crdHealth],
  ['apiregistration.k8s.io/APIService', (object) => declaredHealth(object, { ready: [{ condition: 'Available' }] })],
  ['apps/DaemonSet', daemonSetHealth],
  ['apps/Deployment', deploymentHealth],
  ['apps/ReplicaSet', replicaSetHealth],
  ['apps/StatefulSet', statefulSetHealth],
  ['batch/Job', jobHealth],
]);

/** The health of an object as the server gives it. A declared check comes first; a kind with none is healthy at once. */
export function healthOf(
  object: KubernetesObject,
  checks: readonly HealthCheck[] = [],
  context: HealthContext = {},
): HealthResult {
  if (object.metadata?.deletionTimestamp) return waiting('it is being deleted');
  const kind = groupKindOf(object);
  const declared = checks.find((check) => groupKindOf(check) === kind);
  return declared ? declaredHealth(object, declared) : (builtIn.get(kind)?.(object as never, context) ?? healthy);
}
