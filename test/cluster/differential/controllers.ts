import type { KubernetesObject } from '../../../lib/kubernetes/object';
import { tryFindPodTemplate } from '../../../lib/kubernetes/pod-template';
import type { CronJob, ObjectMeta, PodTemplateSpec, StatefulSet } from '../../../lib/kubernetes/types';

function metadataFrom(template: ObjectMeta | undefined, name: string, labels = {}) {
  return {
    name,
    labels: { ...template?.labels, ...labels },
    annotations: template?.annotations,
    finalizers: template?.finalizers,
  };
}

function podFrom({ metadata, spec }: PodTemplateSpec, labels = {}): KubernetesObject {
  return { apiVersion: 'v1', kind: 'Pod', metadata: metadataFrom(metadata, 'made', labels), spec };
}

function madeByStatefulSet({ metadata, spec }: StatefulSet): KubernetesObject[] {
  const templates = spec?.volumeClaimTemplates ?? [];
  const claims = templates.map((template) => ({
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: metadataFrom(template?.metadata, `${template?.metadata?.name ?? ''}-${metadata?.name}-0`),
    spec: template?.spec,
  }));
  const names = [...new Set(templates.map((template) => template?.metadata?.name))];
  const volumes = [
    ...names.map((name) => ({ name, persistentVolumeClaim: { claimName: 'made' } })),
    ...(spec?.template.spec?.volumes ?? []).filter((volume) => !names.includes(volume?.name)),
  ];
  const podSpec = { ...spec?.template.spec, volumes, hostname: `${metadata?.name}-0`, subdomain: spec?.serviceName };
  const hash = { 'controller-revision-hash': `${metadata?.name}-0123456789` };
  return [...claims, podFrom({ ...spec?.template, spec: podSpec } as PodTemplateSpec, hash)];
}

/** A model of what controllers make from an accepted object. late-failures.test.ts holds it against the real ones. */
export function madeFrom(object: KubernetesObject): KubernetesObject[] {
  if (object.kind === 'StatefulSet') return madeByStatefulSet(object as StatefulSet);
  const template = tryFindPodTemplate(object)?.template;
  if (!template || object.kind === 'Pod') return [];
  if (object.kind !== 'CronJob') return [podFrom(template)];
  const { metadata, spec } = (object as CronJob).spec?.jobTemplate ?? {};
  const jobMetadata = { ...metadataFrom(metadata, `${object.metadata?.name}-29000000`), finalizers: undefined };
  return [{ apiVersion: 'batch/v1', kind: 'Job', metadata: jobMetadata, spec }, podFrom(template)];
}
