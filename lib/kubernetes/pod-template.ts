import { type FieldPath, valueAt } from './field-path';
import { isRecord } from './json';
import { groupKindOf, type KubernetesObject } from './object';
import type { PodTemplateSpec } from './types';

const inSpec = ['spec', 'template'];

const templatePaths = new Map<string, FieldPath>([
  ['/Pod', []],
  ['/PodTemplate', ['template']],
  ['/ReplicationController', inSpec],
  ['apps/DaemonSet', inSpec],
  ['apps/Deployment', inSpec],
  ['apps/ReplicaSet', inSpec],
  ['apps/StatefulSet', inSpec],
  ['batch/Job', inSpec],
  ['batch/CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
]);

/** The metadata and spec of the pods that a built-in workload runs, and where they are. A Pod is its own template. */
export function tryFindPodTemplate(
  object: KubernetesObject,
): { path: FieldPath; template: PodTemplateSpec } | undefined {
  const path = templatePaths.get(groupKindOf(object));
  const template = path && valueAt(object, path);
  return path && isRecord(template) ? { path, template } : undefined;
}

/** Whether the kind is a built-in one that describes pods. */
export function isWorkload(object: KubernetesObject): boolean {
  return templatePaths.has(groupKindOf(object));
}
