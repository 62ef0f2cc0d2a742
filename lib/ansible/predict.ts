import type { CustomResourceDefinition } from '../kubernetes/crd';
import { isRecord, own } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { isBuiltInNamespaced } from '../kubernetes/scope';
import type { AnsibleOperatorProps } from './props';

/** A field of a resource as the server would store it, with the CRD's defaults. */
function storedValue(resource: KubernetesObject, crd: CustomResourceDefinition, keys: readonly string[]): unknown {
  let value: unknown = resource;
  let schema = crd.spec.versions[0]?.schema?.openAPIV3Schema;
  for (const key of keys) {
    if (!isRecord(value)) return undefined;
    schema = own(schema?.properties, key);
    value = own(value, key) ?? schema?.default;
  }
  return value;
}

/** What the operator will make from a resource; nothing if it lacks a required field, which is reported elsewhere. */
export function predictObjects(
  resource: KubernetesObject,
  crd: CustomResourceDefinition,
  objects: AnsibleOperatorProps['objects'],
  defaultNamespace: string,
): KubernetesObject[] {
  const { name = 'sample', namespace = defaultNamespace } = resource.metadata ?? {};
  let isComplete = true;
  const spec = <T>(path: string, fallback?: T): T => {
    const value = storedValue(resource, crd, ['spec', ...path.split('.')]) ?? fallback;
    isComplete &&= value !== undefined;
    return value as T;
  };
  const made = objects({ name, namespace, spec }).map((object) =>
    isBuiltInNamespaced(object) === false ? object : { ...object, metadata: { namespace, ...object.metadata } },
  );
  return isComplete ? made : [];
}
