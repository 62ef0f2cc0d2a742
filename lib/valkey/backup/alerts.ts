import { defaultTimeoutSeconds } from '../jobs/timeouts';
import type { ServerProps } from '../server/layout';
import type { Alert } from '../server/monitoring';
import { backupName } from './pod';

// A Job is gone before it can be scraped, so these read what kube-state-metrics says of it.

/** Without a `schedule`, nothing is ever overdue. */
export function backupAlerts({ name, backup }: ServerProps, namespace: string): Alert[] {
  if (!backup) return [];
  const jobs = `{namespace="${namespace}",job_name=~"${backupName(name)}(-[0-9]+)?"}`;
  const cronJob = `{namespace="${namespace}",cronjob="${backupName(name)}"}`;
  const lastStart = (metric: string): string =>
    `max(kube_job_status_start_time${jobs} and on (job_name) ${metric}${jobs.replace('{', '{condition="true",')} == 1)`;
  const failed: Alert = {
    name: 'ValkeyBackupFailed',
    severity: 'warning',
    lasting: '1m',
    expression: () => `${lastStart('kube_job_failed')} > (${lastStart('kube_job_complete')} or vector(0))`,
    summary: 'the last backup has failed',
  };
  if (backup.schedule === undefined) return [failed];
  const allowance = (backup.timeoutSeconds ?? defaultTimeoutSeconds) + 300;
  const latest = (metric: string): string => `max(kube_cronjob_${metric}${cronJob})`;
  const lastSuccess = `(${latest('status_last_successful_time')} or vector(0))`;
  const overdue: Alert = {
    name: 'ValkeyBackupOverdue',
    severity: 'warning',
    lasting: `${allowance}s`,
    // A run that has started and not succeeded, one that has not started, and a schedule that is suspended.
    expression: () =>
      [
        `(${latest('status_last_schedule_time')} > ${lastSuccess} and max(changes(kube_cronjob_status_last_successful_time${cronJob}[5m]) or vector(0)) == 0)`,
        `${latest('next_schedule_time')} < time() - 60`,
        `${latest('spec_suspend')} == 1`,
      ].join(' or '),
    summary: 'a scheduled backup is overdue',
  };
  return [failed, overdue];
}
