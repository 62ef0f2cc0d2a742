import { dnsLabel } from '../../../kubernetes/names';
import type { Container, PodSpec } from '../../../kubernetes/types';
import { forbidden, matches, oneOf, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';
import type { PodVolumes } from '../volume/pod-volumes';
import { checkEnv } from './env';
import { checkContainerProbes, checkLifecycle } from './handlers';
import { checkMounts } from './mounts';
import { checkPorts } from './ports';
import { checkRequirements, checkResourceClaims } from './resources';
import { checkRestarts } from './restart-rules';
import { checkContainerSecurity } from './security-context';

/** What a container's rules need to know of its pod. */
export interface PodFacts {
  readonly spec: PodSpec;
  readonly volumes: PodVolumes;
  readonly resourceClaims: ReadonlySet<string>;
}

function checkResizePolicy(container: Field<Container>, pod: PodSpec): void {
  if (
    !container.value?.resizePolicy?.length ||
    !gated(container.get('resizePolicy'), 'InPlacePodVerticalScaling').value
  )
    return;
  const resources = new Set<string>();
  for (const policy of container.items('resizePolicy')) {
    requireOneOf(policy.get('resourceName'), ['cpu', 'memory']);
    unique(policy.get('resourceName'), resources);
    requireOneOf(policy.get('restartPolicy'), ['NotRequired', 'RestartContainer']);
    if (pod.restartPolicy === 'Never' && policy.value?.restartPolicy === 'RestartContainer') {
      forbidden(policy.get('restartPolicy'), 'in a pod that never restarts', 'use NotRequired');
    }
  }
}

function checkCommon(container: Field<Container>, pod: PodFacts, names: Set<string>): void {
  const name = required(container.get('name'));
  matches(name, dnsLabel);
  unique(name, names);
  required(container.get('image'), 'set image; if this was meant to change another container, correct its name');
  oneOf(container.filled('imagePullPolicy'), ['Always', 'IfNotPresent', 'Never']);
  oneOf(container.filled('terminationMessagePolicy'), ['File', 'FallbackToLogsOnError']);
  checkPorts(container);
  checkEnv(container, pod.volumes);
  checkMounts(container, pod.volumes);
  checkResizePolicy(container, pod.spec);
  container.with('resources', (resources) => {
    checkRequirements(resources);
    checkResourceClaims(resources, pod.resourceClaims);
  });
  container.with('securityContext', (context) => checkContainerSecurity(context, pod.spec));
}

function checkLongRunning(container: Field<Container>, pod: PodFacts): void {
  container.with('lifecycle', (lifecycle) => checkLifecycle(lifecycle, pod.spec.terminationGracePeriodSeconds ?? 30));
  checkContainerProbes(container);
}

export function checkContainers(spec: Field<PodSpec>, pod: PodFacts): void {
  const names = new Set<string>();
  required(spec.get('containers'), 'add a container');
  for (const container of spec.items('containers')) {
    checkCommon(container, pod, names);
    checkLongRunning(container, pod);
    checkRestarts(container, false);
  }
  for (const container of spec.items('initContainers')) {
    checkCommon(container, pod, names);
    if (checkRestarts(container, true)) {
      checkLongRunning(container, pod);
      continue;
    }
    for (const policy of spec.since(36) ? container.items('resizePolicy') : []) {
      if (policy.value?.restartPolicy !== 'RestartContainer') continue;
      forbidden(policy.get('restartPolicy'), 'in an init container that is no sidecar', 'use NotRequired');
    }
    for (const key of ['lifecycle', 'startupProbe', 'livenessProbe', 'readinessProbe'] as const) {
      forbidden(container.get(key), 'in an init container', 'remove it, or make a sidecar with restartPolicy: Always');
    }
  }
}
