import type { KubernetesObject } from '../../kubernetes/object';
import type { Container, PodSpec, PodTemplateSpec } from '../../kubernetes/types';
import {
  dataVolume,
  headlessServiceName,
  metadataOf,
  serverContainer,
  serverLabels,
  type Labels,
  type ServerProps,
} from './layout';
import { placed } from './placement';

/** Kept from the grace period for the server's own shutdown. */
const shutdownSeconds = 20;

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
export function disruptionBudgets(props: ServerProps): KubernetesObject[] {
  if (props.podDisruptionBudget?.mode === 'Disabled') return [];
  const spec = { maxUnavailable: 1, selector: { matchLabels: serverLabels(props.name) } };
  return [{ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: metadataOf(props, props.name), spec }];
}
