import type { Problem } from '../../kubernetes/problem';
import type { PodAffinityTerm, PodSpec, TopologySpreadConstraint } from '../../kubernetes/types';
import type { ValkeySpreadMode } from '../props';
import { instanceLabels, type Labels, serverLabels, type ServerProps } from './layout';

const levels = [
  ['node', 'kubernetes.io/hostname'],
  ['zone', 'topology.kubernetes.io/zone'],
] as const;

type Level = (typeof levels)[number][0];

/** The rules that one level asks for as spread constraints, by the prop that asks. */
function spreadModes({ scheduling }: ServerProps, level: Level): [string, ValkeySpreadMode][] {
  const { shard, primaries, pods } = scheduling?.[level]?.spread ?? {};
  // Required anti-affinity would allow no more members than there are zones.
  const zoneShard = level === 'zone' && shard?.mode === 'Required' ? shard : undefined;
  return Object.entries({ shard: zoneShard, primaries, pods }).flatMap(([group, rule]) =>
    rule?.mode === undefined || rule.mode === 'Disabled' ? [] : [[group, rule.mode] as [string, ValkeySpreadMode]],
  );
}

const whenUnsatisfiable = (mode: ValkeySpreadMode): 'DoNotSchedule' | 'ScheduleAnyway' =>
  mode === 'Required' ? 'DoNotSchedule' : 'ScheduleAnyway';

/** A pod may have one constraint for each pair of topology key and strictness. */
export function checkPlacement(props: ServerProps): Problem[] {
  const problems: Problem[] = [];
  if (props.scheduling?.zone?.pinning) {
    const message = "a shard's pods share one template, so this needs an operator; use zone.spread";
    problems.push({ path: ['scheduling', 'zone', 'pinning'], message });
  }
  for (const [level, topologyKey] of levels) {
    const given = (props.scheduling?.topologySpreadConstraints ?? []).filter((it) => it.topologyKey === topologyKey);
    const taken = new Map<string, string>(given.map((it) => [it.whenUnsatisfiable, 'topologySpreadConstraints']));
    for (const [group, mode] of spreadModes(props, level)) {
      const rival = taken.get(whenUnsatisfiable(mode));
      taken.set(whenUnsatisfiable(mode), group);
      if (rival === undefined) continue;
      const message = `${rival} has such a rule already, and Kubernetes allows only one; change the mode of either`;
      problems.push({ path: ['scheduling', level, 'spread', group, 'mode'], value: mode, message });
    }
  }
  return problems;
}

/** The given pod spec, with the rules that keep one shard's members apart added to its own. */
export function placed(spec: PodSpec, props: ServerProps, shardLabels: Labels): PodSpec {
  const members = { matchLabels: { ...instanceLabels(props.name), ...shardLabels } };
  const preferred: PodAffinityTerm[] = [];
  const required: PodAffinityTerm[] = [];
  const constraints: TopologySpreadConstraint[] = [];
  for (const [level, topologyKey] of levels) {
    const mode = props.scheduling?.[level]?.spread?.shard?.mode ?? 'Preferred';
    if (mode === 'Preferred') preferred.push({ labelSelector: members, topologyKey });
    if (mode === 'Required' && level === 'node') required.push({ labelSelector: members, topologyKey });
    for (const [group, groupMode] of spreadModes(props, level)) {
      constraints.push({
        maxSkew: 1,
        topologyKey,
        whenUnsatisfiable: whenUnsatisfiable(groupMode),
        labelSelector: group === 'shard' ? members : { matchLabels: serverLabels(props.name) },
        // A rollout makes the same member of every shard its primary, so each rank is spread by itself.
        ...(group === 'primaries' && { matchLabelKeys: ['apps.kubernetes.io/pod-index'] }),
      });
    }
  }
  const given = spec.affinity?.podAntiAffinity;
  const podAntiAffinity = {
    ...given,
    preferredDuringSchedulingIgnoredDuringExecution: joined(
      given?.preferredDuringSchedulingIgnoredDuringExecution,
      preferred.map((podAffinityTerm) => ({ weight: 100, podAffinityTerm })),
    ),
    requiredDuringSchedulingIgnoredDuringExecution: joined(
      given?.requiredDuringSchedulingIgnoredDuringExecution,
      required,
    ),
  };
  return {
    ...spec,
    ...(preferred.length + required.length > 0 && { affinity: { ...spec.affinity, podAntiAffinity } }),
    topologySpreadConstraints: joined(spec.topologySpreadConstraints, constraints),
  };
}

/** A value that is no list stays as it is, for validation to report. */
function joined<T>(given: readonly T[] | undefined, added: T[]): T[] | undefined {
  if (added.length === 0 || !Array.isArray(given ?? [])) return given as T[] | undefined;
  return [...(given ?? []), ...added];
}
