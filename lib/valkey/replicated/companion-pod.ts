import { type Problem, under } from '../../kubernetes/problem';
import type { Container, PodSpec, PodTemplateSpec } from '../../kubernetes/types';
import { customizePod } from '../../pod/customize';
import { meshAnnotations } from '../../pod/platform';
import { restrictedContainerSecurity } from '../../pod/security';
import { checkSelectorKept } from '../server/checks';
import { placed } from '../server/placement';
import { commonPodSpec, scriptEnv, scriptVolumes } from '../server/pod';
import { withOwnProbes } from '../server/probes';
import { withSettings } from '../server/revision';
import { type Companion, companionLabels, nameEnv, type ReplicatedProps } from './layout';
import { podScripts } from './scripts';

interface CompanionPod {
  readonly container: Omit<Container, 'name'>;
  readonly spec: Partial<PodSpec>;
  /** Files for /config. */
  readonly settings: Readonly<Record<string, string>>;
}

/** A pod beside the servers, with the patches of its own prop. Its like prefer other nodes and zones. */
export function companionPod(
  props: ReplicatedProps,
  companion: Companion,
  { container, spec, settings }: CompanionPod,
): { template: PodTemplateSpec; problems: Problem[] } {
  const scripts = podScripts();
  const labels = companionLabels(props.name, companion);
  const { volumes, mounts } = scriptVolumes(props, { scripts, settings: Object.keys(settings), live: [] });
  const size = { name: 'VALKEY_REPLICAS', value: String(props.replicas ?? 0) };
  const main = {
    name: companion,
    command: ['sh', `/config/${companion}.sh`],
    ...container,
    env: [...scriptEnv(props), nameEnv(props), size, ...(container.env ?? [])],
    securityContext: restrictedContainerSecurity,
    volumeMounts: mounts,
  };
  const nodeAffinity = props.scheduling?.affinity?.nodeAffinity;
  const base = {
    metadata: { labels: { ...props.labels, ...labels }, ...meshAnnotations(props.platform) },
    spec: placed(
      { ...commonPodSpec(props), affinity: nodeAffinity && { nodeAffinity }, ...spec, containers: [main], volumes },
      { ...props, scheduling: undefined },
      labels,
    ),
  };
  const { template, problems } = customizePod(base, companion, props[companion] ?? {});
  problems.push(...checkSelectorKept(props[companion] ?? {}, ['podTemplate', 'metadata', 'labels'], labels));
  return {
    template: withSettings(withOwnProbes(template, companion), scripts, settings),
    problems: under([companion], problems),
  };
}
