import { Catalog, isLifecyclePlan } from '../cluster/plans/catalog';
import type { Deletable } from '../cluster/plans/cleanup';
import type { RunValues } from '../cluster/plans/run-values';
import { PlanFailure } from '../cluster/plans/runner';
import { findTarget } from '../cluster/plans/target';
import { findRelease } from '../cluster/releases/find-release';
import { lastDeployed } from '../cluster/releases/history';
import type { ObjectName } from '../cluster/releases/leftovers';
import { WrongCall } from '../cluster/wrong-call';
import { dangerLines } from '../diff/format';
import { readSynthesizedFolder } from '../output/synthesized-folder';
import { afterFailure, describeFallback } from './plan-rollback';
import { Session, type SessionFlags } from './plan-session';

export interface RunFlags extends SessionFlags {
  readonly all?: boolean;
  readonly param?: RunValues;
  readonly prune?: boolean;
  readonly delete?: readonly (Deletable | ObjectName)[];
  readonly rollbackOnFailure?: boolean;
  readonly keepRevisions?: number;
  readonly restart?: boolean;
}

function checkFlags(plan: string, { prune, delete: deletions = [], rollbackOnFailure }: RunFlags): void {
  const deploys = isLifecyclePlan(plan);
  if (prune && !deploys && plan !== 'cleanup')
    throw new WrongCall('--prune is only for the plans deploy, update, upgrade and cleanup');
  if (rollbackOnFailure && !deploys)
    throw new WrongCall('--rollback-on-failure is only for the plans deploy, update and upgrade');
  if (prune) return;
  if (deletions.length > 0 && plan !== 'cleanup')
    throw new WrongCall('--delete is only for the plan cleanup, or with --prune');
  if (deletions.some((each) => typeof each !== 'string'))
    throw new WrongCall('--delete KIND/NAME is for an object that has left the program; add --prune');
}

export async function run(plan: string, directory: string, flags: RunFlags): Promise<void> {
  checkFlags(plan, flags);
  const { param: values = {}, delete: deletions = [], restart = false, prune, rollbackOnFailure } = flags;
  const alsoDelete = deletions.filter((each) => typeof each === 'string');
  const named = deletions.filter((each) => typeof each !== 'string');
  const folder = readSynthesizedFolder(directory);
  const catalog = new Catalog(folder);
  const target = findTarget(catalog, plan, flags);

  const session = await Session.open(directory, flags);
  const releases = await findRelease(session.store, catalog);
  const request = { folder, catalog, target, values, alsoDelete, restart };
  const hasGoodRevision = lastDeployed(releases.own.revisions) !== undefined;
  const hasFallback = rollbackOnFailure && hasGoodRevision;
  const options = { prune, named, hasFallback, keptRevisions: flags.keepRevisions };
  const proposal = await session.propose(request, releases, options);
  const warnings = [...dangerLines(proposal.changes), ...(rollbackOnFailure ? [describeFallback(releases)] : [])];
  try {
    if (!(await session.carryOut(proposal, { warnings }))) return;
  } catch (error) {
    if (!(error instanceof PlanFailure) || proposal.release.isDeployed) throw error;
    if (rollbackOnFailure) throw await afterFailure(session, proposal, error);
    if (!hasGoodRevision || proposal.release.revision === undefined) throw error;
    throw new Error(`${error.message}\nfix the cause and deploy again, or go back with: opsynth rollback`, {
      cause: error,
    });
  }
  const { revision } = proposal.release;
  if (revision !== undefined) console.log(`Recorded as revision ${revision}.`);
  console.log(`Plan ${plan} is complete.`);
}
