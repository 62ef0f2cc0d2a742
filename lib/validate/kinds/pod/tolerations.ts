import { labelValue, qualifiedName } from '../../../kubernetes/names';
import type { Toleration } from '../../../kubernetes/types';
import { forbidden, matches, oneOf } from '../expect';
import type { Field } from '../field';

export const taintEffects = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

export function checkToleration(toleration: Field<Toleration>): void {
  const { key, operator, value, effect } = toleration.value ?? {};
  matches(toleration.filled('key'), qualifiedName);
  oneOf(toleration.filled('operator'), ['Equal', 'Exists']);
  oneOf(toleration.filled('effect'), taintEffects);
  if (operator !== 'Exists') {
    matches(toleration.filled('value'), labelValue, 'invalid-value');
    if (!key)
      toleration
        .get('operator')
        .refuse('conflicting-fields', 'a toleration with no key must use Exists', 'set key, or use Exists');
  } else if (value) {
    toleration.get('operator').refuse('conflicting-fields', 'Exists takes no value', 'remove value, or use Equal');
  }
  if (effect !== 'NoExecute') forbidden(toleration.get('tolerationSeconds'), 'unless effect is NoExecute');
}
