import { copyJson } from '../../../kubernetes/json';
import type { KubernetesObject } from '../../../kubernetes/object';
import type { PodTemplateSpec, Volume } from '../../../kubernetes/types';
import { withApiDefaults } from '../api-defaults';
import { aclMount, baseContainers } from './base-containers';
import { mergeAsOperator } from './lossy-merge';
import { predictPlacement } from './predict-placement';
import { namesOf, podLabelKeys, serverContainer } from './facts';
import type { ClusterSpec } from './spec';

export function volumesOf(cluster: string, workload: string, { networking, persistence }: ClusterSpec): Volume[] {
  const name = namesOf.configMap(cluster);
  const tlsSecret = networking?.tls.certificate.secretName;
  return [
    { name: 'scripts', configMap: { name, defaultMode: 0o755 } },
    { name: 'valkey-conf', configMap: { name, defaultMode: 0o644 } },
    { name: aclMount.name, secret: { secretName: namesOf.aclSecret(cluster), defaultMode: 0o644 } },
    ...(tlsSecret === undefined ? [] : [{ name: 'tls-certs', secret: { secretName: tlsSecret, defaultMode: 0o644 } }]),
    {
      name: 'data',
      ...(persistence ? { persistentVolumeClaim: { claimName: `${workload}-data` } } : { emptyDir: {} }),
    },
  ];
}

/** The time that the operator allows for a primary to hand over. */
export function handoverSeconds({ config }: ClusterSpec): number {
  const timeout = config?.['cluster-manual-failover-timeout']?.trim() ?? '';
  return 10 + Math.ceil((/^\+?\d+$/.test(timeout) && Number(timeout) > 0 ? Number(timeout) : 5000) / 1000);
}

/** The pod template that the operator builds for one member of one shard, as the API server stores it. */
export function predictPod(cluster: string, spec: ClusterSpec, shard: number, member: number): PodTemplateSpec {
  const containers = mergeAsOperator(baseContainers(cluster, spec), spec.containers).map((container) =>
    container.name === serverContainer
      ? { ...container, volumeMounts: [...(container.volumeMounts ?? []), aclMount] }
      : container,
  );
  return copyJson({
    metadata: {
      labels: {
        'app.kubernetes.io/name': 'valkey',
        'app.kubernetes.io/instance': namesOf.node(cluster, shard, member),
        'app.kubernetes.io/component': 'valkey-node',
        'app.kubernetes.io/part-of': 'valkey',
        'app.kubernetes.io/managed-by': 'valkey-operator',
        [podLabelKeys.cluster]: cluster,
        [podLabelKeys.shard]: String(shard),
        [podLabelKeys.member]: String(member),
      },
    },
    spec: {
      containers: containers.map(withApiDefaults),
      volumes: volumesOf(cluster, namesOf.workload(cluster, shard, member), spec),
      ...predictPlacement(cluster, spec.scheduling, shard, member),
      imagePullSecrets: spec.imagePullSecrets?.length ? spec.imagePullSecrets : undefined,
      securityContext: spec.podSecurityContext,
      terminationGracePeriodSeconds: spec.terminationGracePeriodSeconds ?? Math.max(30, handoverSeconds(spec)),
      restartPolicy: 'Always',
      dnsPolicy: 'ClusterFirst',
      schedulerName: 'default-scheduler',
    },
  });
}

/** The workload of the first pod. It has every constraint that any other has, so it stands for all in checks. */
export function predictWorkloads({
  metadata: { name: cluster = '', namespace } = {},
  spec,
}: KubernetesObject): KubernetesObject[] {
  const { workloadType: kind = 'StatefulSet' } = spec as ClusterSpec;
  const template = predictPod(cluster, spec as ClusterSpec, 0, 0);
  const metadata = { name: namesOf.workload(cluster, 0, 0), namespace };
  return [
    {
      apiVersion: 'apps/v1',
      kind,
      metadata,
      spec: { replicas: 1, selector: { matchLabels: template.metadata?.labels }, template },
    },
  ];
}

export function predictBudgets({
  metadata: { name = '', namespace } = {},
  spec,
}: KubernetesObject): KubernetesObject[] {
  if ((spec as ClusterSpec).podDisruptionBudget?.mode === 'Disabled') return [];
  const budget = { maxUnavailable: 1, selector: { matchLabels: { [podLabelKeys.cluster]: name } } };
  return [
    {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: { name: namesOf.budget(name), namespace },
      spec: budget,
    },
  ];
}
