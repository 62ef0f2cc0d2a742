import type { PodDisruptionBudget } from '../../../kubernetes/types';
import { atMostOne, countOrPercent, oneOf } from '../expect';
import type { Field } from '../field';
import { checkSelector } from '../labels';

export function checkDisruptionBudget(budget: Field<PodDisruptionBudget>): void {
  const spec = budget.get('spec');
  atMostOne(spec, ['minAvailable', 'maxUnavailable']);
  countOrPercent(spec.get('minAvailable'), 100);
  countOrPercent(spec.get('maxUnavailable'), 100);
  checkSelector(spec.get('selector'));
  oneOf(spec.get('unhealthyPodEvictionPolicy'), ['IfHealthyBudget', 'AlwaysAllow']);
}
