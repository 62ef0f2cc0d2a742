import { offerPlan } from '../../bundle/bundle-plans';
import { reportProblems } from '../../construct/declare';
import type { Manifest } from '../../construct/manifest';
import type { OperatorBundle } from '../../import/operator-bundle';
import type { KubernetesObject } from '../../kubernetes/object';
import { under } from '../../kubernetes/problem';
import type { PodTemplateSpec } from '../../kubernetes/types';
import type { Step } from '../../plan/model';
import type { Parameter } from '../../plan/parameters';
import { standInName } from '../../props/check-props';
import { noSubstitution } from '../../pod/substitution';
import { checkJobUser } from '../jobs/check-user';
import { defaultTimeoutSeconds, stepMarginSeconds } from '../jobs/timeouts';
import { adviseOnBackup, checkBackupName } from './checks';
import { type BackedUp, backupLabels, backupName, jobPod } from './pod';
import { jobScripts } from './scripts';

const defaultRetention = 7;
const defaultMinKeysPercent = 90;

export const restoreParameters: Readonly<Record<string, Parameter>> = {
  backup: { runTime: true, default: 'latest', description: 'the name of the backup to restore' },
  from: { runTime: true, required: false, description: 'NAMESPACE/CLUSTER, for a backup of another cluster' },
  existing: {
    runTime: true,
    default: 'refuse',
    enum: ['refuse', 'flush', 'merge'],
    description: 'if the cluster holds keys: stop, delete them first, or overwrite only those that the backup has',
  },
};

const timeoutOf = ({ backup }: BackedUp): number => backup.timeoutSeconds ?? defaultTimeoutSeconds;

function backupPod(cluster: BackedUp, reason: 'manual' | 'schedule' | 'upgrade'): ReturnType<typeof jobPod> {
  return jobPod(cluster, 'backup', { REASON: reason, KEEP: cluster.backup.retention ?? defaultRetention });
}

function jobSpec(cluster: BackedUp, template: PodTemplateSpec, backoffLimit = 0): object {
  return { backoffLimit, activeDeadlineSeconds: timeoutOf(cluster), template };
}

/** Adds what the Jobs mount. */
function addMounted(bundle: OperatorBundle, cluster: BackedUp): Manifest[] {
  const { size, storageClassName } = cluster.backup;
  const metadata = { name: backupName(cluster.name), labels: backupLabels(cluster) };
  const scripts = bundle.addObject({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { ...metadata, annotations: noSubstitution },
    data: jobScripts(),
  });
  if (size === undefined) return [scripts];
  const claim = bundle.addObject({
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    // It may stay unbound until the first backup, which must not hold up a sync.
    metadata: { ...metadata, annotations: { 'argocd.argoproj.io/ignore-healthcheck': 'true' } },
    spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage: size } } },
  });
  return [scripts, claim];
}

function cronJob(cluster: BackedUp): KubernetesObject {
  const { schedule, timeZone } = cluster.backup;
  const labels = backupLabels(cluster);
  const jobTemplate = { metadata: { labels }, spec: jobSpec(cluster, backupPod(cluster, 'schedule').template, 2) };
  return {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    metadata: { name: backupName(cluster.name), labels },
    spec: { schedule, timeZone, concurrencyPolicy: 'Forbid', jobTemplate },
  };
}

/** Adds the plans `backup`, `list-backups`, `restore` and `upgrade`. The bundle must have `restoreParameters`. */
export function addBackup(bundle: OperatorBundle, given: BackedUp): void {
  const { props, backup } = given;
  const nameProblems = checkBackupName(given.name);
  const name = nameProblems.length > 0 ? standInName(given.name) : given.name;
  const cluster = { ...given, name };
  const manual = backupPod(cluster, 'manual');
  reportProblems(bundle, [
    ...nameProblems,
    ...checkJobUser(['backup', 'user'], props.users, backup.user),
    ...under(['backup'], manual.problems),
    ...adviseOnBackup(props, backup),
  ]);

  const step = (task: string): Step => ({
    name: task,
    tasks: [task],
    timeoutSeconds: timeoutOf(cluster) + stepMarginSeconds,
  });
  const job = (task: string, { template }: { template: PodTemplateSpec }): KubernetesObject => {
    const metadata = { name: `${name}-${task}`, labels: backupLabels(cluster) };
    return { apiVersion: 'batch/v1', kind: 'Job', metadata, spec: jobSpec(cluster, template) };
  };
  const jobStep = (task: string, pod: { template: PodTemplateSpec }): Step => {
    bundle.addTask(task, { kind: 'apply', resources: [job(task, pod)] });
    return step(task);
  };

  // An upgrade may be what brings these, or new scripts.
  bundle.addTask('backup-store', { kind: 'apply', resources: addMounted(bundle, cluster) });
  if (backup.schedule !== undefined) bundle.addObject(cronJob(cluster));

  bundle.addPlan('backup', {
    description: 'Store a snapshot of every shard, and remove the backups that are no longer kept.',
    resume: false,
    phases: [{ name: 'backup', steps: [jobStep('backup', manual)] }],
  });

  offerPlan(bundle, {
    name: 'list-backups',
    job: job('backups', jobPod(cluster, 'list', { FROM: bundle.parameter('from') })),
    task: 'backups',
    planOf: (task) => ({
      description: 'List the stored backups, newest first.',
      resume: false,
      phases: [{ name: 'list', steps: [step(task)] }],
    }),
  });

  const restore = jobPod(cluster, 'restore', {
    BACKUP: bundle.parameter('backup'),
    FROM: bundle.parameter('from'),
    EXISTING: bundle.parameter('existing'),
  });
  bundle.addPlan('restore', {
    description: 'Check a backup, and load it. A cluster with keys needs --param existing=flush or existing=merge.',
    resume: false,
    phases: [{ name: 'restore', steps: [jobStep('restore', restore)] }],
  });

  const { approval = false, minKeysPercent = defaultMinKeysPercent } = backup.upgrade ?? {};
  const verify = jobPod(cluster, 'verify', {
    SHARDS: props.shards ?? 1,
    REPLICAS: props.replicas ?? 0,
    MIN_KEYS_PERCENT: minKeysPercent,
    // Slots may still be moving to new shards.
    PATIENCE_SECONDS: Math.ceil(timeoutOf(cluster) / 2),
  });
  bundle.addPlan('upgrade', {
    description: 'Take a backup, roll the pods, and check that the keys are still there. The way back is restore.',
    phases: [
      {
        name: 'backup',
        approval,
        steps: [
          // The Job and the new pods may run under an account that comes with this upgrade.
          { ...step('backup-store'), tasks: ['rbac', 'backup-store'] },
          jobStep('pre-upgrade', backupPod(cluster, 'upgrade')),
        ],
      },
      { name: 'roll', steps: [step('config'), step('resources')] },
      { name: 'verify', steps: [jobStep('verify', verify)] },
    ],
  });
}
