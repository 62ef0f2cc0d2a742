import type { V1Container, V1Pod } from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { suggestName } from '../../kubernetes/suggest';

/** The container to debug. */
export interface Target {
  readonly name: string;
  /** The runtime's id, which shows in the cgroup of the container's processes. */
  readonly id: string;
  readonly user?: number;
  readonly group?: number;
  /** About how long the program can stand still before its liveness probe has it restarted. */
  readonly livenessSeconds?: number;
}

function livenessSecondsOf({ livenessProbe }: V1Container): number | undefined {
  if (!livenessProbe) return undefined;
  const { failureThreshold = 3, periodSeconds = 10, timeoutSeconds = 1 } = livenessProbe;
  return (failureThreshold - 1) * periodSeconds + timeoutSeconds;
}

/** The named container, or the one that kubectl would choose. It must be running. */
export function chooseTarget(pod: V1Pod, wanted?: string): Target {
  const where = `pod ${pod.metadata?.namespace}/${pod.metadata?.name}`;
  const containers = [...(pod.spec?.containers ?? []), ...(pod.spec?.initContainers ?? [])];
  const names = containers.map((each) => each.name);
  const annotated = names.find(
    (each) => each === pod.metadata?.annotations?.['kubectl.kubernetes.io/default-container'],
  );
  const name = wanted ?? annotated ?? names[0] ?? '';
  const container = containers.find((each) => each.name === name);
  if (!container) throw new Error(`${where} has no container '${name}'; ${suggestName(name, names)}`);
  const statuses = [...(pod.status?.containerStatuses ?? []), ...(pod.status?.initContainerStatuses ?? [])];
  const status = statuses.find((each) => each.name === name);
  if (!status?.state?.running) {
    const state = status?.state?.waiting?.reason ?? status?.state?.terminated?.reason ?? pod.status?.phase;
    throw new Error(`container ${name} of ${where} is not running (${state}); a debugger needs a running program`);
  }
  const [own, shared, actual] = [container.securityContext, pod.spec?.securityContext, status.user?.linux];
  return {
    name,
    id: status.containerID?.replace(/^.*:\/\//, '') ?? name,
    user: actual?.uid ?? own?.runAsUser ?? shared?.runAsUser,
    group: actual?.gid ?? own?.runAsGroup ?? shared?.runAsGroup,
    livenessSeconds: livenessSecondsOf(container),
  };
}
