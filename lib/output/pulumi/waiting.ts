import { isCrd } from '../../kubernetes/crd';
import { valueAt } from '../../kubernetes/field-path';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { isWorkload } from '../../kubernetes/pod-template';
import type { HealthCheck, HealthTest } from '../../plan/health-check';
import { defaultStepSeconds } from '../../plan/model';

export const skipAwait = 'pulumi.com/skipAwait';
export const waitFor = 'pulumi.com/waitFor';
export const timeLimit = 'pulumi.com/timeoutSeconds';

type Annotations = Readonly<Record<string, string>>;

function expressionOf(test: HealthTest): string {
  return 'condition' in test
    ? `condition=${test.condition}=${test.status ?? 'True'}`
    : `jsonpath={.${test.field}}=${String(test.equals)}`;
}

/** The provider waits for a Service's pods and for a claim to bind, though the pods may come in a later step. */
function waitsForLaterPods(object: KubernetesObject): boolean {
  const kind = groupKindOf(object);
  return (
    kind === '/PersistentVolumeClaim' || (kind === '/Service' && valueAt(object, ['spec', 'type']) !== 'LoadBalancer')
  );
}

/** The annotations that make Pulumi wait as the plan does. It knows the core workloads by itself. */
export function waitAnnotations(
  object: KubernetesObject,
  health: readonly HealthCheck[],
  timeoutSeconds: number,
): Annotations {
  const limit = timeoutSeconds === defaultStepSeconds ? undefined : { [timeLimit]: String(timeoutSeconds) };
  if (object.metadata?.annotations?.[waitFor] !== undefined) return { ...limit };
  if (waitsForLaterPods(object)) return { [skipAwait]: 'true' };
  const tests = isCrd(object)
    ? [{ condition: 'Established' }]
    : health.find((check) => groupKindOf(check) === groupKindOf(object))?.ready;
  const expressions = tests?.map(expressionOf);
  return {
    ...(expressions && { [waitFor]: expressions.length === 1 ? expressions.join() : JSON.stringify(expressions) }),
    ...limit,
  };
}

const awaitedKinds = new Set(['/Service', 'networking.k8s.io/Ingress']);
const idleKinds = new Set(['/PodTemplate', 'batch/CronJob']);

/** Whether the provider waits for more than the server's answer, given all of the object's annotations. */
export function isAwaited(object: KubernetesObject, annotations: Annotations): boolean {
  if (annotations[skipAwait] === 'true') return false;
  const kind = groupKindOf(object);
  return annotations[waitFor] !== undefined || awaitedKinds.has(kind) || (isWorkload(object) && !idleKinds.has(kind));
}
