import type { ContainerStatus, Pod } from '../kubernetes/types';
import { because, conditionOf, failed, healthy, type HealthResult, trueCondition, waiting } from './health-result';

/** What keeps a pod from being ready, and the container at fault if there is one. */
export interface PodTrouble {
  readonly reason: string;
  readonly container?: string;
  /** The container has exited badly, so its log may say why. */
  readonly crashed?: boolean;
}

function containerTrouble({ name, state, lastState }: ContainerStatus, isInit: boolean): PodTrouble {
  const subject = `${isInit ? 'init container' : 'container'} ${name}`;
  const crashed = Boolean((state?.terminated ?? lastState?.terminated)?.exitCode);
  const trouble = (reason: string): PodTrouble => ({ reason, container: name, crashed });
  if (state?.terminated) {
    const { exitCode, reason } = state.terminated;
    return trouble(because(`${subject} exited with ${exitCode}`, reason === 'Error' ? undefined : { reason }));
  }
  if (state?.waiting) return trouble(because(`${subject} is waiting`, state.waiting));
  return trouble(`${subject} ${isInit ? 'is running' : 'is not ready'}`);
}

export function podTrouble(pod: Pod): PodTrouble | undefined {
  const { phase, initContainerStatuses = [], containerStatuses = [] } = pod.status ?? {};
  if (pod.metadata?.deletionTimestamp) return { reason: 'it is stopping' };
  if (phase === 'Succeeded' || trueCondition(pod, 'Ready')) return undefined;
  const scheduled = conditionOf(pod, 'PodScheduled');
  if (scheduled?.status === 'False') return { reason: because('it has no node', scheduled) };
  const isAtFault = ({ ready, state }: ContainerStatus): boolean => !ready && state?.terminated?.exitCode !== 0;
  const init = initContainerStatuses.find(isAtFault);
  const container = init ?? containerStatuses.find(isAtFault);
  if (container) return containerTrouble(container, container === init);
  // Its phase lags a moment behind its containers.
  if (conditionOf(pod, 'Ready')?.reason === 'PodCompleted') return undefined;
  return {
    reason: because(`it is ${phase ?? 'Pending'}`, pod.status?.reason ? pod.status : conditionOf(pod, 'Ready')),
  };
}

/** A pod that is not restarted is meant to finish, as a Job is. */
export function runsOnce(pod: Pod): boolean {
  return (pod.spec?.restartPolicy ?? 'Always') !== 'Always';
}

export function podHealth(pod: Pod): HealthResult {
  const phase = pod.status?.phase;
  if (phase === 'Succeeded') return healthy;
  const trouble = podTrouble(pod);
  if (phase === 'Failed') return failed(trouble?.reason ?? 'it has failed');
  if (trouble) return waiting(trouble.reason);
  return runsOnce(pod) ? waiting('it is running') : healthy;
}
