import type { KubernetesObject } from '../../kubernetes/object';
import type { PodSpec, PodTemplateSpec } from '../../kubernetes/types';
import { dataVolume, headlessServiceName, metadataOf, serverLabels, type Labels, type ServerProps } from './layout';
import { placed } from './placement';

function claims({ persistence }: ServerProps): object {
  if (!persistence) return {};
  const { size, storageClassName } = persistence;
  const spec = { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage: size } } };
  return { volumeClaimTemplates: [{ metadata: { name: dataVolume }, spec }] };
}

/** A primary and its replicas. */
export interface Members {
  readonly name: string;
  /** What tells their pods from the store's other servers. */
  readonly labels: Labels;
}

/** Nothing in the pod template depends on the size, so that scaling restarts no pod. */
export function statefulSet(props: ServerProps, pod: PodTemplateSpec, { name, labels }: Members): KubernetesObject {
  const matchLabels = { ...serverLabels(props.name), ...labels };
  return {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: metadataOf(props, name, labels),
    spec: {
      replicas: (props.replicas ?? 0) + 1,
      serviceName: headlessServiceName(props.name),
      // No pod is ready before the others exist.
      podManagementPolicy: 'Parallel',
      selector: { matchLabels },
      template: {
        metadata: { ...pod.metadata, labels: { ...pod.metadata?.labels, ...matchLabels } },
        spec: placed(pod.spec as PodSpec, props, labels),
      },
      ...claims(props),
    },
  };
}

/** One for the whole cluster: a budget for each shard would let a drain stop most primaries at once. */
export function disruptionBudgets(
  props: ServerProps,
  name = props.name,
  matchLabels = serverLabels(props.name),
): KubernetesObject[] {
  if (props.podDisruptionBudget?.mode === 'Disabled') return [];
  const spec = { maxUnavailable: 1, selector: { matchLabels } };
  return [
    { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: metadataOf(props, name, matchLabels), spec },
  ];
}
