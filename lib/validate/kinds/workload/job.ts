import { own } from '../../../kubernetes/json';
import { dnsLabel } from '../../../kubernetes/names';
import type { Job, JobSpec } from '../../../kubernetes/types';
import { forbidden, inRange, matches, notNegative, oneOf, required } from '../expect';
import type { Field } from '../field';
import { domainPrefixedPath } from '../formats';
import { gated, gatedLater } from '../gates';
import { checkSelector, findMismatch } from '../labels';
import { checkPodTemplate } from '../pod/pod';
import { checkFailurePolicy, checkSuccessPolicy } from './job-policies';
import { checkSelects } from './replicated';

export const jobNameLabels = ['job-name', 'batch.kubernetes.io/job-name'];
export const jobUidLabels = ['controller-uid', 'batch.kubernetes.io/controller-uid'];

const controllerName = domainPrefixedPath(63);

function checkIndexes(spec: Field<JobSpec>): void {
  const { completionMode, completions = 0, backoffLimitPerIndex } = spec.value ?? {};
  const maxFailed = spec.get('maxFailedIndexes');
  oneOf(spec.get('completionMode'), ['NonIndexed', 'Indexed']);
  if (completionMode !== 'Indexed') {
    for (const field of [spec.get('backoffLimitPerIndex'), maxFailed])
      forbidden(field, 'unless completionMode is Indexed');
    return;
  }
  required(spec.get('completions'), 'set the number of indexes');
  if (backoffLimitPerIndex === undefined) forbidden(maxFailed, 'without backoffLimitPerIndex');
  // The failed indexes of a very large Job must still fit in its status.
  const isLarge = completions > 100_000 && backoffLimitPerIndex !== undefined;
  const most = isLarge ? 10_000 : 100_000;
  inRange(spec.get('parallelism'), 0, most);
  inRange(isLarge ? required(maxFailed) : maxFailed, 0, Math.min(most, completions));
}

function checkRestartPolicy(spec: Field<JobSpec>): void {
  const policy = spec.get('template').get('spec').filled('restartPolicy');
  if (policy.value === undefined || policy.value === 'Always') {
    policy.refuse(
      'unsupported-value',
      "a Job's pods cannot use Always, which is the default",
      'use Never or OnFailure',
    );
  } else if (policy.value === 'OnFailure' && spec.value?.podFailurePolicy) {
    policy.refuse('conflicting-fields', 'a podFailurePolicy needs pods that do not restart', 'use Never');
  }
}

/** What a Job and a CronJob's template have in common. */
export function checkJobSpec(spec: Field<JobSpec>): void {
  notNegative(
    spec,
    'completions',
    'activeDeadlineSeconds',
    'backoffLimit',
    'ttlSecondsAfterFinished',
    'backoffLimitPerIndex',
  );
  if (spec.value?.completionMode !== 'Indexed') notNegative(spec, 'parallelism');
  checkIndexes(spec);
  gatedLater(spec, 'WorkloadWithJob', 'scheduling');
  matches(gated(spec.get('managedBy'), 'JobManagedBy'), controllerName);
  oneOf(
    spec.get('podReplacementPolicy'),
    spec.value?.podFailurePolicy ? ['Failed'] : ['TerminatingOrFailed', 'Failed'],
  );
  checkFailurePolicy(spec);
  checkSuccessPolicy(spec);
  checkPodTemplate(spec.get('template'));
  checkRestartPolicy(spec);
}

/** The server labels the pods with the Job's name and uid. `name` is undefined where it is not known yet. */
export function checkGeneratedLabels(spec: Field<JobSpec>, name: string | undefined): void {
  const labels = spec.get('template').get('metadata').get('labels');
  for (const key of [...jobNameLabels, ...jobUidLabels]) {
    const value = own(labels.value, key);
    if (value === undefined || (value === name && jobNameLabels.includes(key))) continue;
    labels.get(key).refuse('forbidden-field', 'the server sets this label itself', 'remove it');
  }
}

function checkGeneratedSelector(job: Field<Job>): void {
  const spec = job.get('spec');
  const name = job.get('metadata').get('name');
  if ((name.value?.length ?? 0) > 63)
    name.refuse('invalid-name', "too long for the pods' label job-name", 'use at most 63 characters');
  checkGeneratedLabels(spec, name.value);
  const generated = Object.fromEntries([
    ...jobNameLabels.map((key) => [key, name.value]),
    ...jobUidLabels.map((key) => [key, '(uid)']),
  ]);
  const selector = spec.value?.selector;
  if (!selector) return;
  if (findMismatch(selector, generated) !== undefined)
    forbidden(spec.get('selector'), 'without manualSelector', 'remove it, and the server makes one');
  else
    checkSelects(
      selector,
      spec
        .get('template')
        .holding({ metadata: { labels: { ...spec.value?.template?.metadata?.labels, ...generated } } }),
    );
}

export function checkJob(job: Field<Job>): void {
  const spec = job.get('spec');
  const { completions, parallelism, completionMode, manualSelector, selector } = spec.value ?? {};
  const count = completions ?? (parallelism === undefined ? 1 : undefined);
  checkJobSpec(spec.holding(spec.value && { ...spec.value, completions: count }));
  checkSelector(spec.get('selector'));
  if (!manualSelector) checkGeneratedSelector(job);
  else if (selector) checkSelects(selector, spec.get('template'));
  else required(spec.get('selector'), 'set one, or remove manualSelector');
  const name = job.get('metadata').get('name');
  if (
    completionMode === 'Indexed' &&
    name.value &&
    count &&
    count > 0 &&
    !dnsLabel.test(`${name.value}-${count - 1}`)
  ) {
    name.refuse(
      'invalid-name',
      `with -${count - 1} added, not a valid host name for a pod`,
      'use a shorter name, with no dots',
    );
  }
}
