import type { Command } from 'commander';
import { Catalog } from '../cluster/plans/catalog';
import { findRelease } from '../cluster/releases/find-release';
import { chooseRevision } from '../cluster/releases/history';
import { readSynthesizedPlans } from '../output/synthesized-folder';
import { numberFrom } from './arguments';
import { rollbackHelp } from './help/releases';
import { addClusterOptions } from './plan-cluster';
import { addFolderAction, addRunOptions } from './plan-options';
import { rollBack } from './plan-rollback';
import { Session, type SessionFlags } from './plan-session';

async function rollback(
  directory: string,
  flags: SessionFlags & { readonly to?: number; readonly prune?: boolean },
): Promise<void> {
  // The folder only says which app is meant.
  const catalog = new Catalog(readSynthesizedPlans(directory));
  const session = await Session.open(directory, flags);
  const releases = await findRelease(session.store, catalog);
  await rollBack(session, releases, chooseRevision(releases.own, flags.to), { prune: flags.prune });
}

export function configure(command: Command): void {
  addFolderAction(command, rollback)
    .option('--to <revision>', 'the revision (default: the last good one before the present)', numberFrom(1))
    .option('--prune', 'also delete what had left the program before that revision');
  addClusterOptions(addRunOptions(command)).addHelpText('after', rollbackHelp);
}
