import { reportProblems } from '../../construct/declare';
import type { OperatorBundle } from '../../import/operator-bundle';
import { under } from '../../kubernetes/problem';
import { finishAnnotation } from '../../plan/lasting';
import type { Parameter } from '../../plan/parameters';
import { checkJobUser } from '../jobs/check-user';
import { jobLabels, type JobStore } from '../jobs/pod';
import { defaultTimeoutSeconds, stepMarginSeconds } from '../jobs/timeouts';
import { migrationName, migrationPod } from './pod';
import { migrationScripts } from './scripts';

/** For the store's own parameters. A restore's `existing` may take the place of this one. */
export function migrationParameters({
  migrateFrom,
}: Pick<JobStore['props'], 'migrateFrom'>): Record<string, Parameter> {
  if (!migrateFrom) return {};
  return {
    existing: {
      runTime: true,
      default: 'refuse',
      enum: ['refuse', 'flush'],
      description: 'if the target holds keys: stop, or delete them first',
    },
    unmovable: {
      runTime: true,
      default: 'refuse',
      enum: ['refuse', 'skip'],
      description: 'if some keys cannot move: stop, or name them and leave them behind',
    },
  };
}

/** Adds the plan `migrate` if the store has `migrateFrom`. The bundle must have `migrationParameters`. */
export function addMigration(bundle: OperatorBundle, store: JobStore): void {
  const { migrateFrom: source } = store.props;
  if (!source) return;
  const { follow, timeoutSeconds = defaultTimeoutSeconds } = source;
  const settings = { EXISTING: bundle.parameter('existing'), UNMOVABLE: bundle.parameter('unmovable') };
  const { template, problems } = migrationPod(store, source, settings);
  reportProblems(bundle, [
    ...checkJobUser(['migrateFrom', 'targetUser'], store.props.users, source.targetUser),
    ...under(['migrateFrom'], problems),
  ]);

  const metadata = { name: migrationName(store.name), labels: jobLabels(store.name, store.props, 'migrate') };
  const scripts = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: migrationScripts() };
  const job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { ...metadata, ...(follow && { annotations: { [finishAnnotation]: '/scripts/finish.sh' } }) },
    spec: { backoffLimit: 0, ...(!follow && { activeDeadlineSeconds: timeoutSeconds }), template },
  };
  bundle.addTask('migrate-scripts', { kind: 'apply', resources: [scripts] });
  bundle.addTask('migrate', { kind: 'apply', resources: [job] });

  const steps = [
    { name: 'scripts', tasks: ['migrate-scripts'] },
    { name: 'copy', tasks: ['migrate'], timeoutSeconds: timeoutSeconds + stepMarginSeconds },
  ];
  const copying = `Check ${source.host}, copy its keys here and verify them.`;
  bundle.addPlan(
    'migrate',
    follow
      ? {
          description: `${copying} Then follow its changes; stop its writers before you approve.`,
          phases: [
            { name: 'follow', approval: true, steps },
            { name: 'cut-over', steps: [{ name: 'finish', tasks: ['migrate'], timeoutSeconds }] },
          ],
        }
      : { description: copying, resume: false, phases: [{ name: 'migrate', steps }] },
  );
}
