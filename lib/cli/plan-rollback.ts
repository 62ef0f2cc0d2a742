import type { LiveObjects } from '../cluster/api/read-live';
import { Catalog } from '../cluster/plans/catalog';
import { updatedBy } from '../cluster/plans/review';
import { isSecret } from '../cluster/plans/secrets';
import { findTarget } from '../cluster/plans/target';
import { findRelease, type Releases } from '../cluster/releases/find-release';
import { lastDeployed } from '../cluster/releases/history';
import type { Revision } from '../cluster/releases/record';
import { refuseHalfway, refuseLostValues, restoreFolder } from '../cluster/releases/rollback';
import { formatText } from '../diff/format';
import { identityOf, type KubernetesObject } from '../kubernetes/object';
import { summarize } from './plan-outline';
import type { Proposal, Session } from './plan-session';

const noData = 'A rollback restores objects and no data: what volumes and stores hold stays as it is now.';

export async function rollBack(
  session: Session,
  releases: Releases,
  revision: Revision,
  { prune, earlier }: { readonly prune?: boolean; readonly earlier?: LiveObjects },
): Promise<void> {
  const { number, startedAt, outcome } = revision;
  const restored = await restoreFolder(session.store, releases.own, revision, earlier);
  const { folder } = restored;
  const catalog = new Catalog(folder);
  const request = {
    folder,
    catalog,
    target: findTarget(catalog, 'deploy', {}),
    values: {},
    alsoDelete: [],
    restart: true,
  };
  const proposal = await session.propose(request, releases, { prune, rollbackTo: number });
  const applied = updatedBy(proposal.run);
  refuseLostValues(restored, applied);
  // After a failure, going back as far as the deploy has come is better than not at all.
  if (!earlier) {
    const changed = new Set(proposal.changes.map(({ reference }) => identityOf(reference)));
    const isChanged = (object: KubernetesObject): boolean => {
      const live = proposal.release.survey.live.of(object);
      return live !== undefined && changed.has(identityOf(live));
    };
    await refuseHalfway(session.store.api, applied.filter(isChanged), proposal.forces);
  }

  const secrets = earlier ? [] : applied.filter(isSecret);
  const lines = [
    `Rolling back to revision ${number}, of ${startedAt}${outcome === 'deployed' ? '' : ', which never became healthy'}.`,
    '',
    formatText(proposal.changes),
    '',
  ];
  const warnings = [
    ...(secrets.length > 0
      ? [`The history holds no Secret's values, so these keep their present ones: ${summarize(secrets)}.`]
      : []),
    noData,
  ];
  if (await session.carryOut(proposal, { lead: lines, warnings }))
    console.log(`Rolled back to revision ${number}, as revision ${proposal.release.revision}.`);
}

/** What `--rollback-on-failure` will do, for the confirmation. */
export function describeFallback({ own }: Releases): string {
  const good = lastDeployed(own.revisions);
  return good
    ? `If it fails, it goes back to revision ${good.number}.`
    : 'If it fails, there is no good revision to go back to.';
}

/** Goes back after a deploy that has failed, and gives the error with which the command ends. */
export async function afterFailure(session: Session, { run, release }: Proposal, failure: Error): Promise<Error> {
  const endingWith = (words: string): Error => new Error(`${failure.message}\n${words}`, { cause: failure });
  if (release.revision === undefined)
    return endingWith('the deploy has changed nothing, so there is nothing to roll back');
  try {
    const releases = await findRelease(session.store, run.catalog);
    const good = lastDeployed(releases.own.revisions);
    if (!good) return endingWith('there is no good revision to roll back to');
    console.log(`\nThe deploy has failed: ${failure.message}`);
    await rollBack(session.forRecovery(), releases, good, { earlier: release.survey.live });
    return endingWith(`revision ${release.revision} has failed, and the app is back at revision ${good.number}`);
  } catch (error) {
    return endingWith(`the rollback has failed too: ${(error as Error).message}`);
  }
}
