import { formatPath } from '../../kubernetes/field-path';
import { isRecord, own } from '../../kubernetes/json';
import type { Field } from './field';
import type { Labels } from './labels';

/** An annotation that the server reads as JSON. It holds no value if it is absent, or is no JSON. */
export function jsonAnnotation(annotations: Field<Labels>, key: string): Field {
  let value: unknown;
  try {
    value = JSON.parse(own(annotations.value, key) ?? '');
  } catch {
    value = undefined;
  }
  const place = annotations.get(key);
  // The fields inside have no path of their own, so a finding stands at the annotation and names them.
  return place.holding(value).reportingTo((reporter) => ({
    kubernetesVersion: reporter.kubernetesVersion,
    warning: (report) => reporter.warning({ ...report, path: place.path }),
    error({ path, message, fix }) {
      const inside = formatPath(path.slice(place.path.length));
      const where = inside === '' ? '' : `in ${inside}: `;
      reporter.error({ rule: 'invalid-annotation', path: place.path, message: where + message, fix });
    },
  }));
}

/** Whether a value has only the types of `model`, in which a list's first item stands for all. Fields may be absent. */
export function isLike<Model>(value: unknown, model: Model): value is Model {
  if (Array.isArray(model)) return Array.isArray(value) && value.every((item) => isLike(item, model[0]));
  if (!isRecord(model)) return typeof value === typeof model;
  return (
    isRecord(value) && Object.keys(model).every((key) => value[key] === undefined || isLike(value[key], model[key]))
  );
}
