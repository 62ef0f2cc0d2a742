import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, own } from '../../kubernetes/json';
import { findDefinition, kubernetesApi, type Schema } from '../../kubernetes/schema';
import { newestKubernetesVersion } from '../../kubernetes/versions';

// A CRD does not say where its types came from, so a part of a pod is known by its fields.

/** Whether a schema has all of the marks, and few fields that Kubernetes' own type lacks. */
function isCopyOf(schema: Schema | undefined, type: string, ...marks: string[]): boolean {
  const { properties } = schema ?? {};
  if (!properties || !marks.every((mark) => own(properties, mark))) return false;
  const known = findDefinition(kubernetesApi(newestKubernetesVersion), `core.v1.${type}`).properties;
  const keys = Object.keys(properties);
  return keys.filter((key) => own(known, key)).length >= keys.length * 0.8;
}

const isContainer = (schema: Schema | undefined): boolean =>
  ['command', 'args', 'env'].some((mark) => isCopyOf(schema, 'Container', 'name', 'image', mark));

const isPodSpec = (schema: Schema | undefined): boolean =>
  isContainer(schema?.properties?.containers?.items) && isCopyOf(schema, 'PodSpec', 'restartPolicy', 'volumes');

/** Some CRDs leave out the schema of a pod, to stay small. */
const isSchemaless = (schema: Schema | undefined): boolean =>
  schema?.['x-kubernetes-preserve-unknown-fields'] === true && !isRecord(schema.properties);

const inContainer = (field: string): FieldPath => ['spec', 'containers', 0, field];

/** Where in a pod template the value of this field would stand; undefined if it is no part of a pod. */
export function tryFindPodPart(key: string, schema: Schema): FieldPath | undefined {
  const { items } = schema;
  const containers = ['spec', /^init|[a-z]Init[A-Z]/.test(key) ? 'initContainers' : 'containers'];
  if (items) {
    if (isContainer(items) || (isSchemaless(items) && /^sidecars$|containers$/i.test(key))) return containers;
    if (isCopyOf(items, 'Volume', 'name', 'emptyDir', 'secret')) return ['spec', 'volumes'];
    if (isCopyOf(items, 'Toleration', 'effect', 'tolerationSeconds')) return ['spec', 'tolerations'];
    if (isCopyOf(items, 'TopologySpreadConstraint', 'maxSkew')) return ['spec', 'topologySpreadConstraints'];
    if (isCopyOf(items, 'EnvVar', 'name') && items.properties?.valueFrom?.properties?.fieldRef)
      return inContainer('env');
    return isCopyOf(items, 'VolumeMount', 'name', 'mountPath') ? inContainer('volumeMounts') : undefined;
  }
  if (isPodSpec(schema.properties?.spec) || (isSchemaless(schema) && /podTemplate(Spec)?$/i.test(key))) return [];
  if (isPodSpec(schema)) return ['spec'];
  if (isContainer(schema)) return [...containers, 0];
  if (isCopyOf(schema, 'Affinity', 'nodeAffinity')) return ['spec', 'affinity'];
  // A claim has limits and requests too.
  if (isCopyOf(schema, 'ResourceRequirements', 'limits', 'requests', 'claims')) return inContainer('resources');
  const probe = /startup|liveness|readiness/.exec(key.toLowerCase())?.[0];
  return probe && isCopyOf(schema, 'Probe', 'periodSeconds') ? inContainer(`${probe}Probe`) : undefined;
}
