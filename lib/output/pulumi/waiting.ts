import { isCrd } from '../../kubernetes/crd';
import { valueAt } from '../../kubernetes/field-path';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import type { HealthCheck, HealthTest } from '../../plan/health-check';
import { defaultStepSeconds } from '../../plan/model';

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
): Record<string, string> {
  if (object.metadata?.annotations?.['pulumi.com/waitFor'] !== undefined) return {};
  if (waitsForLaterPods(object)) return { 'pulumi.com/skipAwait': 'true' };
  const tests = isCrd(object)
    ? [{ condition: 'Established' }]
    : health.find((check) => groupKindOf(check) === groupKindOf(object))?.ready;
  const expressions = tests?.map(expressionOf);
  return {
    ...(expressions && {
      'pulumi.com/waitFor': expressions.length === 1 ? expressions.join() : JSON.stringify(expressions),
    }),
    ...(timeoutSeconds !== defaultStepSeconds && { 'pulumi.com/timeoutSeconds': String(timeoutSeconds) }),
  };
}
