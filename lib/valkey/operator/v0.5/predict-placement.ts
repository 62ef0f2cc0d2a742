import { itemsOf } from '../../../kubernetes/json';
import type { Affinity, PodSpec, TopologySpreadConstraint } from '../../../kubernetes/types';
import type { ValkeyScheduling, ValkeySpread } from '../../props';
import { podLabelKeys, topologyKeys } from './facts';

type Group = keyof ValkeySpread;

/** The fields of one pod that the operator derives from `scheduling`. */
export function predictPlacement(
  cluster: string,
  scheduling: ValkeyScheduling,
  shard: number,
  member: number,
): Partial<PodSpec> {
  const { affinity, node, zone, tolerations, priorityClassName } = scheduling;
  const ofCluster = { [podLabelKeys.cluster]: cluster };
  const labelsOf = {
    shard: { ...ofCluster, [podLabelKeys.shard]: String(shard) },
    primaries: { ...ofCluster, [podLabelKeys.member]: '0' },
    pods: ofCluster,
  };

  function spreadOver(level: 'node' | 'zone', groups: readonly Group[]): TopologySpreadConstraint[] {
    return groups.flatMap((group) => {
      const mode = scheduling[level]?.spread?.[group]?.mode ?? 'Disabled';
      if (mode === 'Disabled' || (group === 'primaries' && member > 0)) return [];
      return {
        maxSkew: 1,
        topologyKey: topologyKeys[level],
        whenUnsatisfiable: mode === 'Required' ? 'DoNotSchedule' : 'ScheduleAnyway',
        labelSelector: { matchLabels: labelsOf[group] },
      };
    });
  }

  function withShardApart(): Affinity | undefined {
    const mode = node?.spread?.shard?.mode ?? 'Disabled';
    if (mode === 'Disabled') return affinity;
    const term = { topologyKey: topologyKeys.node, labelSelector: { matchLabels: labelsOf.shard } };
    const rules = affinity?.podAntiAffinity;
    const field = `${mode === 'Required' ? 'required' : 'preferred'}DuringSchedulingIgnoredDuringExecution` as const;
    const terms = [...itemsOf(rules?.[field]), mode === 'Required' ? term : { weight: 100, podAffinityTerm: term }];
    return { ...affinity, podAntiAffinity: { ...rules, [field]: terms } };
  }

  const zones = zone?.pinning?.zones ?? [];
  const pinned = zones[(shard + member) % zones.length];
  const nodeSelector = { ...scheduling.nodeSelector, ...(pinned !== undefined && { [topologyKeys.zone]: pinned }) };
  const constraints = [
    ...(scheduling.topologySpreadConstraints ?? []),
    ...spreadOver('node', ['primaries', 'pods']),
    ...spreadOver('zone', ['shard', 'primaries', 'pods']),
  ];
  return {
    affinity: withShardApart(),
    nodeSelector: Object.keys(nodeSelector).length > 0 ? nodeSelector : undefined,
    tolerations: tolerations?.length ? tolerations : undefined,
    topologySpreadConstraints: constraints.length > 0 ? constraints : undefined,
    priorityClassName,
  };
}
