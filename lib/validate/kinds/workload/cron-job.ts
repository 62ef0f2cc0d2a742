import { dnsLabel } from '../../../kubernetes/names';
import type { CronJob, CronJobSpec } from '../../../kubernetes/types';
import { forbidden, notNegative, oneOf, required } from '../expect';
import type { Field } from '../field';
import { checkAnnotations, checkLabels } from '../labels';
import { late } from '../late';
import { checkGeneratedLabels, checkJobSpec } from './job';
import { isTimeZone, tryFindScheduleFault } from './schedule';

const maxNameLength = 52;

// A Job is named after its CronJob and the minutes since 1970, which have eight digits until the year 2160.
const minutes = '00000000';

function checkTiming(spec: Field<CronJobSpec>): void {
  const schedule = required(spec.get('schedule'));
  const fault = schedule.value && tryFindScheduleFault(schedule.value);
  if (fault) schedule.refuse('invalid-schedule', fault.message, fault.fix);
  const zone = spec.get('timeZone');
  if (zone.value !== undefined && !isTimeZone(zone.value)) {
    zone.refuse('invalid-schedule', 'not a known time zone', 'use an IANA name, such as Europe/Paris or Etc/UTC');
  }
}

function checkName(cronJob: Field<CronJob>): void {
  const name = cronJob.get('metadata').get('name');
  const { completionMode, completions = 0 } = cronJob.value?.spec?.jobTemplate?.spec ?? {};
  if (!name.value) return;
  if (name.value.length > maxNameLength) {
    name.refuse(
      'invalid-name',
      'leaves no room for the time in the names of its Jobs',
      `use at most ${maxNameLength} characters`,
    );
  } else if (
    completionMode === 'Indexed' &&
    completions > 0 &&
    !dnsLabel.test(`${name.value}-${minutes}-${completions - 1}`)
  ) {
    late(name, 'job').refuse(
      'invalid-name',
      'with a time and an index added, not a valid host name for a pod',
      'use a shorter name, with no dots',
    );
  }
}

export function checkCronJob(cronJob: Field<CronJob>): void {
  const spec = cronJob.get('spec');
  checkName(cronJob);
  checkTiming(spec);
  notNegative(spec, 'startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit');
  oneOf(spec.filled('concurrencyPolicy'), ['Allow', 'Forbid', 'Replace']);
  const job = spec.get('jobTemplate').get('spec');
  checkJobSpec(job);
  // A Job has a default for this, which its template got only in 1.34.
  for (const rule of job.since(34) ? [] : job.get('podFailurePolicy').items('rules')) {
    for (const pattern of rule.items('onPodConditions'))
      required(pattern.get('status'), "set it, most often to 'True'");
  }
  for (const field of [job.get('selector'), job.filled('manualSelector')])
    forbidden(field, 'here, since each Job gets its own selector');
  const inJob = late(spec.get('jobTemplate'), 'job');
  checkLabels(inJob.get('metadata').get('labels'));
  checkAnnotations(inJob.get('metadata').get('annotations'));
  checkGeneratedLabels(inJob.get('spec'), undefined);
}
