import { valueAt } from '../kubernetes/field-path';
import type { KubernetesObject } from '../kubernetes/object';
import { formatValue } from '../kubernetes/problem';
import type { Health, HealthTest } from './health-check';
import { because, conditionOf, failed, healthy, type HealthResult, waiting } from './health-result';
import { notObserved } from './health-workloads';

function isStale(object: KubernetesObject, observed: unknown): boolean {
  // Some operators write the generation as text, and some put a digest there.
  return /^\d+$/.test(String(observed)) && Number(observed) < (object.metadata?.generation ?? 0);
}

function evaluate(object: KubernetesObject, test: HealthTest): { holds: boolean; fact: string } {
  if ('field' in test) {
    const value = valueAt(object, test.field.split('.'));
    const holds = value === test.equals;
    const fact = `${test.field} is ${value === undefined ? 'not set' : formatValue(value)}`;
    return { holds, fact: holds ? fact : `${fact}, not ${formatValue(test.equals)}` };
  }
  const condition = conditionOf(object, test.condition);
  if (!condition) return { holds: false, fact: `it has no condition ${test.condition} yet` };
  if (isStale(object, condition.observedGeneration)) {
    return { holds: false, fact: `condition ${test.condition} is from before the change` };
  }
  const fact = because(`condition ${test.condition} is ${condition.status}`, condition);
  return { holds: condition.status === (test.status ?? 'True'), fact };
}

export function declaredHealth(object: KubernetesObject, health: Health): HealthResult {
  if (isStale(object, valueAt(object, ['status', 'observedGeneration']))) return notObserved;
  const failure = health.failed?.map((test) => evaluate(object, test)).find(({ holds }) => holds);
  if (failure) return failed(failure.fact);
  const unmet = health.ready.map((test) => evaluate(object, test)).find(({ holds }) => !holds);
  return unmet ? waiting(unmet.fact) : healthy;
}
