// autoscaling/v1 keeps what only v2 has in annotations. The server converts and checks them, and passes over any that
// it cannot decode.
import { parseQuantity } from '../../../kubernetes/quantity';
import type { HPAScalingRules, MetricSpec } from '../../../kubernetes/types';
import type { Field } from '../field';
import { isLike, jsonAnnotation } from '../json-annotation';
import type { Labels } from '../labels';

const source = {
  name: '',
  container: '',
  metricName: '',
  target: { apiVersion: '', kind: '', name: '' },
  targetAverageUtilization: 0,
  targetValue: '',
  targetAverageValue: '',
  averageValue: '',
};
const metric = {
  type: '',
  resource: source,
  containerResource: source,
  pods: source,
  object: source,
  external: source,
};
const sourceKeys = ['resource', 'containerResource', 'pods', 'object', 'external'] as const;

const rules = { StabilizationWindowSeconds: 0, SelectPolicy: '', Policies: [{ Type: '', Value: 0, PeriodSeconds: 0 }] };

function convertSource(old: Partial<typeof source>, key: string): object {
  const { name, container, metricName, targetAverageUtilization, targetValue, targetAverageValue, averageValue } = old;
  const target = {
    type: 'Value',
    averageUtilization: key === 'resource' || key === 'containerResource' ? targetAverageUtilization : undefined,
    value: key === 'object' ? (targetValue ?? '0') : targetValue,
    averageValue: key === 'object' ? averageValue : (targetAverageValue ?? (key === 'pods' ? '0' : undefined)),
  };
  // An object's value is optional beside an average.
  if (key === 'object' && averageValue !== undefined && parseQuantity(target.value) === 0n) target.value = undefined;
  return { name, container, metric: { name: metricName }, describedObject: old.target ?? {}, target };
}

export function annotatedMetrics(annotations: Field<Labels>): Field<MetricSpec>[] {
  const annotation = jsonAnnotation(annotations, 'autoscaling.alpha.kubernetes.io/metrics');
  if (!isLike(annotation.value, [metric])) return [];
  const sources = annotation.value.flatMap((old) => sourceKeys.flatMap((key) => old[key] ?? []));
  const amounts = sources.flatMap((each) => [each.targetValue, each.targetAverageValue, each.averageValue]);
  if (amounts.some((amount) => amount !== undefined && parseQuantity(amount) === undefined)) return [];
  return annotation.value.map((old, index) => {
    const converted = sourceKeys.filter((key) => old[key]).map((key) => [key, convertSource(old[key], key)]);
    return annotation.below([index]).holding({ type: old.type, ...Object.fromEntries(converted) } as MetricSpec);
  });
}

export function annotatedScalingRules(annotations: Field<Labels>): Field<HPAScalingRules>[] {
  const annotation = jsonAnnotation(annotations, 'autoscaling.alpha.kubernetes.io/behavior');
  const behavior = annotation.value;
  if (!isLike(behavior, { ScaleUp: rules, ScaleDown: rules })) return [];
  return (['ScaleUp', 'ScaleDown'] as const)
    .filter((direction) => behavior[direction])
    .map((direction) => {
      const { StabilizationWindowSeconds, SelectPolicy, Policies } = behavior[direction];
      return annotation.below([direction]).holding({
        stabilizationWindowSeconds: StabilizationWindowSeconds,
        selectPolicy: SelectPolicy,
        policies: Policies?.map(({ Type, Value, PeriodSeconds }) => ({
          type: Type,
          value: Value,
          periodSeconds: PeriodSeconds,
        })),
      });
    });
}
