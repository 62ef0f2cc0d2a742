import { own } from '../../kubernetes/json';
import { labelValue, qualifiedName } from '../../kubernetes/names';
import type { LabelSelector, ObjectMeta } from '../../kubernetes/types';
import { forbidden, matches, required, requireOneOf } from './expect';
import type { Field } from './field';

export type Labels = Readonly<Record<string, string>>;

export const maxAnnotationBytes = 256 * 1024;

export function checkLabels(labels: Field<Labels>): void {
  const map = labels.value ?? {};
  for (const key of Object.keys(map)) {
    if (!qualifiedName.test(key)) {
      labels.get(key).refuse('invalid-label', 'the key is not a valid label key', `use ${qualifiedName.description}`);
    }
    if (!labelValue.test(map[key] ?? '')) {
      labels.get(key).refuse('invalid-label', 'not a valid label value', `use ${labelValue.description}`);
    }
  }
}

/** Bytes of keys and values together. */
export function sizeOfMap(map: Labels = {}): number {
  return Object.keys(map).reduce((sum, key) => sum + Buffer.byteLength(key) + Buffer.byteLength(map[key] ?? ''), 0);
}

export function checkAnnotations(annotations: Field<Labels>): void {
  if (!annotations.value) return;
  for (const key of Object.keys(annotations.value)) {
    if (qualifiedName.test(key.toLowerCase())) continue;
    annotations
      .get(key)
      .refuse('invalid-annotation', 'the key is not a valid annotation key', `use ${qualifiedName.description}`);
  }
  const size = sizeOfMap(annotations.value);
  if (size > maxAnnotationBytes) {
    annotations.refuse('too-large', `the annotations take ${size} bytes`, `keep them to ${maxAnnotationBytes}`);
  }
}

/** The metadata of a template for claims. */
export function checkEmbeddedMetadata(metadata: Field<ObjectMeta>): void {
  checkLabels(metadata.get('labels'));
  checkAnnotations(metadata.get('annotations'));
  for (const key of Object.keys(metadata.value ?? {}) as (keyof ObjectMeta)[]) {
    if (key === 'labels' || key === 'annotations' || !metadata.value?.[key]) continue;
    metadata.get(key).refuse('forbidden-field', 'this claim takes only labels and annotations', 'remove it');
  }
}

export function checkSelector(selector: Field<LabelSelector>): void {
  if (!selector.value) return;
  checkLabels(selector.get('matchLabels'));
  for (const expression of selector.items('matchExpressions')) {
    matches(required(expression.get('key')), qualifiedName, 'invalid-selector');
    checkOperator(expression);
    for (const value of expression.items('values')) matches(value, labelValue, 'invalid-selector');
  }
}

/** The operator of a requirement, and whether it has the values that the operator needs. */
export function checkOperator(
  expression: Field<{ readonly operator?: string; readonly values?: readonly string[] }>,
  otherOperators: readonly string[] = [],
): void {
  const operator = expression.value?.operator;
  requireOneOf(expression.get('operator'), ['In', 'NotIn', 'Exists', 'DoesNotExist', ...otherOperators]);
  if (operator === 'In' || operator === 'NotIn') required(expression.get('values'), `list the values for ${operator}`);
  if (operator === 'Exists' || operator === 'DoesNotExist') forbidden(expression.get('values'), `with ${operator}`);
}

export function isEmptySelector(selector: LabelSelector): boolean {
  return !selector.matchExpressions?.length && Object.keys(selector.matchLabels ?? {}).length === 0;
}

/** The first key on which a selector turns labels down; undefined if it picks them. */
export function findMismatch(selector: LabelSelector, labels: Labels | undefined): string | undefined {
  const { matchLabels = {}, matchExpressions } = selector;
  for (const key of Object.keys(matchLabels)) if (own(labels, key) !== matchLabels[key]) return key;
  return matchExpressions?.find(({ key, operator, values = [] }) => {
    const value = own(labels, key);
    if (operator === 'Exists' || operator === 'DoesNotExist') return (value === undefined) === (operator === 'Exists');
    return (value !== undefined && values.includes(value)) !== (operator === 'In');
  })?.key;
}
