import { valueAt } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';

export function isSecret(object: KubernetesObject): boolean {
  return groupKindOf(object) === '/Secret';
}

/** The server may quote a value that it refuses. */
export function withoutSecrets(text: string, object: KubernetesObject): string {
  if (!isSecret(object)) return text;
  const valuesOf = (field: string): string[] => {
    const values = valueAt(object, [field]);
    return isRecord(values) ? Object.values(values).map(String) : [];
  };
  const encoded = valuesOf('data');
  const plain = [...valuesOf('stringData'), ...encoded.map((value) => Buffer.from(value, 'base64').toString())];
  return [...encoded, ...plain, ...plain.map((value) => JSON.stringify(value).slice(1, -1))]
    .filter((value) => value !== '')
    .sort((left, right) => right.length - left.length)
    .reduce((rest, value) => rest.replaceAll(value, '***'), text);
}
