import type { DaemonSet, Deployment, Job, ReplicaSet, StatefulSet } from '../kubernetes/types';
import { because, conditionOf, failed, healthy, type HealthResult, trueCondition, waiting } from './health-result';

type Workload = Deployment | StatefulSet | DaemonSet | ReplicaSet;

export const notObserved = waiting('its controller has not seen the change yet');

function isObserved({ metadata, status }: Workload): boolean {
  return (status?.observedGeneration ?? 0) >= (metadata?.generation ?? 1);
}

function short(have: number | undefined, want: number, what: string): string | undefined {
  return (have ?? 0) < want ? `${have ?? 0} of ${want} pods are ${what}` : undefined;
}

function surplus(have: number | undefined, want: number): string | undefined {
  const extra = (have ?? 0) - want;
  return extra > 0 ? `${extra} old ${extra === 1 ? 'pod has' : 'pods have'} yet to stop` : undefined;
}

function resultOf(workload: Workload, reason: string | undefined): HealthResult {
  return reason === undefined ? healthy : waiting(because(reason, trueCondition(workload, 'ReplicaFailure')));
}

export function deploymentHealth(deployment: Deployment): HealthResult {
  const { spec, status } = deployment;
  const wanted = spec?.replicas ?? 1;
  if (!isObserved(deployment)) return notObserved;
  // It will not move until someone resumes it.
  if (spec?.paused) return healthy;
  const reason =
    short(status?.updatedReplicas, wanted, 'updated') ??
    surplus(status?.replicas, wanted) ??
    short(status?.availableReplicas, wanted, 'available');
  const isStuck = conditionOf(deployment, 'Progressing')?.reason === 'ProgressDeadlineExceeded';
  return reason && isStuck ? failed(`its progress deadline has passed; ${reason}`) : resultOf(deployment, reason);
}

export function statefulSetHealth(set: StatefulSet): HealthResult {
  const { spec, status } = set;
  const wanted = spec?.replicas ?? 1;
  if (!isObserved(set)) return notObserved;
  // With OnDelete, and below a partition, nothing replaces the old pods.
  const { type, rollingUpdate } = spec?.updateStrategy ?? {};
  const rolled = type === 'OnDelete' ? 0 : wanted - (rollingUpdate?.partition ?? 0);
  return resultOf(
    set,
    short(status?.readyReplicas, wanted, 'ready') ??
      short(status?.updatedReplicas, rolled, 'updated') ??
      surplus(status?.replicas, wanted) ??
      (spec?.minReadySeconds ? short(status?.availableReplicas, wanted, 'available') : undefined),
  );
}

export function daemonSetHealth(set: DaemonSet): HealthResult {
  const { spec, status } = set;
  const wanted = status?.desiredNumberScheduled ?? 0;
  if (!isObserved(set)) return notObserved;
  const rolled = spec?.updateStrategy?.type === 'OnDelete' ? 0 : wanted;
  return resultOf(
    set,
    short(status?.updatedNumberScheduled, rolled, 'updated') ?? short(status?.numberAvailable, wanted, 'available'),
  );
}

/** Of a ReplicationController too. */
export function replicaSetHealth(set: ReplicaSet): HealthResult {
  if (!isObserved(set)) return notObserved;
  return resultOf(set, short(set.status?.availableReplicas, set.spec?.replicas ?? 1, 'available'));
}

export function jobHealth(job: Job): HealthResult {
  const failure = trueCondition(job, 'Failed');
  if (failure) return failed(because('it has failed', failure));
  if (trueCondition(job, 'Complete')) return healthy;
  if (job.spec?.suspend) return healthy;
  const { active = 0, failed: failures = 0 } = job.status ?? {};
  const attempts = failures > 0 ? `, after ${failures} failed ${failures === 1 ? 'pod' : 'pods'}` : '';
  return waiting(`${active > 0 ? 'it is running' : 'it has not finished'}${attempts}`);
}
