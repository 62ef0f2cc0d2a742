import { Construct } from 'constructs';
import { valueAt } from '../kubernetes/field-path';
import type { Problem } from '../kubernetes/problem';
import { type Fields, objectOf } from '../props/checks';
import { watchNamespaces } from './check-props';

/** What a resource asks of the operator that it names: a bundle, which has checked its own props, or one installed elsewhere. */
export function checkOperatorReference(operator: object, namespace: string, fields: Fields): Problem[] {
  const problems = Construct.isConstruct(operator)
    ? []
    : objectOf({ watchNamespaces, ...fields })(['operator'], operator);
  const watched = valueAt(operator, ['watchNamespaces']);
  if (problems.length > 0 || !Array.isArray(watched) || watched.includes(namespace)) return problems;
  const message = `the operator watches only ${watched.join(', ')}, so it would never see this resource; add the namespace to its watchNamespaces`;
  return [{ path: ['namespace'], value: namespace, message }];
}
