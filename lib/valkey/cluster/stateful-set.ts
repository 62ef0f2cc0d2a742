import type { KubernetesObject } from '../../kubernetes/object';
import type { Container, PodSpec, PodTemplateSpec } from '../../kubernetes/types';
import {
  dataVolume,
  headlessServiceName,
  metadataOf,
  serverContainer,
  shardLabels,
  statefulSetName,
  type WorkloadProps,
} from './layout';
import { placed } from './placement';

/** Kept from the grace period for the server's own shutdown. */
const shutdownSeconds = 20;

/** Plain YAML reaches Argo CD and Flux too, so these do not wait for an output that knows of them. */
const noPruning = { 'argocd.argoproj.io/sync-options': 'Prune=false', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };

/** Tells the server's scripts of what is known only after the user's patches. */
export function withRevision(template: PodTemplateSpec, revision: string): PodTemplateSpec {
  const spec = template.spec as PodSpec;
  const grace = Number(spec.terminationGracePeriodSeconds ?? 30);
  const env = [
    { name: 'VALKEY_LEAVE_SECONDS', value: String(Math.max(grace - shutdownSeconds, Math.ceil(grace / 2))) },
    { name: 'VALKEY_REVISION', value: revision },
  ];
  const told = (container: Container): Container =>
    container.name === serverContainer ? { ...container, env: [...(container.env ?? []), ...env] } : container;
  return { ...template, spec: { ...spec, containers: spec.containers.map(told) } };
}

function claims({ persistence }: WorkloadProps): object {
  if (!persistence) return {};
  const { size, storageClassName } = persistence;
  const spec = { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage: size } } };
  return { volumeClaimTemplates: [{ metadata: { name: dataVolume }, spec }] };
}

/**
 * One StatefulSet for each shard, so that no apply can take a shard's last pod: fewer `shards` only leaves a
 * StatefulSet out. Nothing in the pod template depends on `shards` or `replicas`.
 */
export function statefulSet(props: WorkloadProps, pod: PodTemplateSpec, shard: number): KubernetesObject {
  const matchLabels = shardLabels(props.name, shard);
  return {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: {
      ...metadataOf(props, statefulSetName(props.name, shard), matchLabels),
      ...(!props.pruneShards && { annotations: noPruning }),
    },
    spec: {
      replicas: (props.replicas ?? 0) + 1,
      serviceName: headlessServiceName(props.name),
      // No pod is ready before the others exist.
      podManagementPolicy: 'Parallel',
      selector: { matchLabels },
      template: {
        metadata: { ...pod.metadata, labels: { ...pod.metadata?.labels, ...matchLabels } },
        spec: placed(pod.spec as PodSpec, props, shard),
      },
      ...claims(props),
    },
  };
}
