import { dnsLabel } from '../../../kubernetes/names';
import type {
  CrossVersionObjectReference,
  HorizontalPodAutoscaler,
  HorizontalPodAutoscalerSpec,
  HPAScalingRules,
  MetricIdentifier,
  MetricSpec,
  MetricTarget,
} from '../../../kubernetes/types';
import {
  exactlyOne,
  inRange,
  matches,
  oneOf,
  onlyFieldFor,
  quantityNotNegative,
  quantityPositive,
  required,
  requireOneOf,
} from '../expect';
import type { Field } from '../field';
import { pathSegment } from '../formats';
import { gated, isOn } from '../gates';
import { checkResourceName, containerResources } from '../resources';
import { annotatedMetrics, annotatedScalingRules } from './autoscaler-annotations';

/** Both versions of the API in one. */
type Spec = HorizontalPodAutoscalerSpec & { readonly targetCPUUtilizationPercentage?: number };

const sourceKeys = {
  Resource: 'resource',
  ContainerResource: 'containerResource',
  Pods: 'pods',
  Object: 'object',
  External: 'external',
} as const;

function checkObjectReference(reference: Field<CrossVersionObjectReference>, needsGroup: boolean): void {
  const { apiVersion = '', kind } = reference.value ?? {};
  matches(required(reference.get('kind')), pathSegment);
  matches(required(reference.get('name')), pathSegment);
  if (!reference.since(34)) return;
  const parts = apiVersion.split('/');
  if (parts.length > 2 || (needsGroup && kind !== 'ReplicationController' && (parts.length < 2 || parts[0] === ''))) {
    reference.get('apiVersion').refuse('invalid-value', 'not a group and a version', 'use one such as apps/v1');
  }
}

function checkTarget(target: Field<MetricTarget>): Field<MetricTarget> {
  requireOneOf(target.get('type'), ['Utilization', 'Value', 'AverageValue']);
  quantityPositive(target.get('value'));
  quantityPositive(target.get('averageValue'));
  inRange(target.get('averageUtilization'), 1);
  return target;
}

function checkNamedMetric(
  source: Field<{ readonly metric: MetricIdentifier; readonly target: MetricTarget }>,
): Field<MetricTarget> {
  matches(required(source.get('metric').get('name')), pathSegment);
  return checkTarget(source.get('target'));
}

function checkMetric(metric: Field<MetricSpec>): void {
  if (!onlyFieldFor(metric, metric.get('type'), sourceKeys)) return;
  for (const key of ['resource', 'containerResource'] as const) {
    metric.with(key, (source) => {
      required(source.get('name'));
      exactlyOne(checkTarget(source.get('target')), ['averageUtilization', 'averageValue']);
    });
  }
  metric.with('containerResource', (source) => {
    if (source.value?.name) checkResourceName(source.get('name'), source.value.name, containerResources);
    matches(required(source.get('container')), dnsLabel);
  });
  metric.with('pods', (source) => required(checkNamedMetric(source).get('averageValue')));
  metric.with('external', (source) => exactlyOne(checkNamedMetric(source), ['value', 'averageValue']));
  metric.with('object', (source) => {
    checkObjectReference(source.get('describedObject'), false);
    const target = checkNamedMetric(source);
    if (target.value?.averageValue === undefined) required(target.get('value'), 'set value or averageValue');
  });
}

function checkScalingRules(rules: Field<HPAScalingRules>): void {
  inRange(rules.get('stabilizationWindowSeconds'), 0, 3600);
  oneOf(rules.get('selectPolicy'), ['Max', 'Min', 'Disabled']);
  quantityNotNegative(gated(rules.get('tolerance'), 'HPAConfigurableTolerance'));
  rules.with('policies', (policies) => required(policies, 'add a policy, or leave the list out for the default ones'));
  for (const policy of rules.items('policies')) {
    requireOneOf(policy.get('type'), ['Pods', 'Percent']);
    inRange(required(policy.get('value')), 1);
    inRange(required(policy.get('periodSeconds')), 1, 1800);
  }
}

function checkMinReplicas(minimum: Field<number>, metrics: readonly Field<MetricSpec>[]): void {
  if (minimum.value !== 0 || !isOn('HPAScaleToZero', minimum)) return inRange(minimum, 1);
  if (metrics.some(({ value }) => value?.type === 'Object' || value?.type === 'External')) return;
  const fix = 'add a metric of type Object or External, or use 1 or more';
  minimum.refuse('conflicting-fields', 'with no pods, none of these metrics could scale it up again', fix);
}

export function checkAutoscaler(autoscaler: Field<HorizontalPodAutoscaler>): void {
  const spec: Field<Spec> = autoscaler.get('spec');
  checkObjectReference(spec.get('scaleTargetRef'), true);
  const annotations = autoscaler.get('metadata').get('annotations');
  const isFirstVersion = autoscaler.value?.apiVersion === 'autoscaling/v1';
  const metrics = isFirstVersion ? annotatedMetrics(annotations) : spec.items('metrics');
  checkMinReplicas(spec.get('minReplicas'), metrics);
  inRange(required(spec.get('maxReplicas')), Math.max(1, spec.value?.minReplicas ?? 1));
  inRange(spec.get('targetCPUUtilizationPercentage'), 1);
  metrics.forEach(checkMetric);
  if (isFirstVersion) annotatedScalingRules(annotations).forEach(checkScalingRules);
  spec.get('behavior').with('scaleUp', checkScalingRules);
  spec.get('behavior').with('scaleDown', checkScalingRules);
}
