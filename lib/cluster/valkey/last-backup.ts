import type { CronJob, Job } from '../../kubernetes/types';
import { trueCondition } from '../../plan/health-result';

/** What Kubernetes remembers of a store's backups. Times are those at which a Job ended. */
export interface LastBackup {
  readonly succeededAt?: string;
  /** Only if no backup has succeeded since. */
  readonly failedAt?: string;
}

const latest = (times: readonly (string | undefined)[]): string | undefined =>
  times
    .filter((time) => time !== undefined)
    .sort()
    .at(-1);

/** `jobs` are all that have the labels of the store's backups, which a restore has too. */
export function lastBackupOf(store: string, jobs: readonly Job[], schedule: CronJob | undefined): LastBackup {
  const backups = jobs.filter(({ metadata }) =>
    /^-(backup(-\d+)?|pre-upgrade)$/.test(metadata?.name?.slice(store.length) ?? ''),
  );
  const succeededAt = latest([
    schedule?.status?.lastSuccessfulTime,
    ...backups.map((job) => job.status?.completionTime),
  ]);
  const failedAt = latest(
    backups.map((job) => trueCondition(job, 'Failed') && job.status?.conditions?.at(-1)?.lastTransitionTime),
  );
  return { succeededAt, failedAt: failedAt !== undefined && failedAt > (succeededAt ?? '') ? failedAt : undefined };
}
