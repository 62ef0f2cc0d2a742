import type { Command } from 'commander';
import { Catalog } from '../cluster/plans/catalog';
import { findRelease } from '../cluster/releases/find-release';
import { readHistory } from '../cluster/releases/history';
import type { Revision } from '../cluster/releases/record';
import { readSynthesizedPlans } from '../output/synthesized-folder';
import { oneLine } from '../validate/format';
import { historyHelp } from './help/releases';
import { addClusterOptions, openStore, type StateFlags } from './plan-cluster';
import { addFolderAction, formatOption } from './plan-options';

function bundleOf({ subject }: Revision): string | undefined {
  return subject.startsWith('app ') ? undefined : subject;
}

function tableOf(revisions: readonly Revision[]): string[] {
  const rows = revisions.map((revision) => {
    const { number, startedAt, outcome, rollbackTo, summary } = revision;
    const lead =
      rollbackTo === undefined ? bundleOf(revision) && `bundle ${bundleOf(revision)}` : `rollback to ${rollbackTo}`;
    return [String(number), startedAt, outcome, oneLine(lead ? `${lead}: ${summary}` : summary)];
  });
  const widths = [10, 22, 13, 0];
  return [['REVISION', 'STARTED', 'OUTCOME', 'SUMMARY'], ...rows].map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(''),
  );
}

async function history(directory: string, flags: StateFlags & { readonly format: string }): Promise<void> {
  const catalog = new Catalog(readSynthesizedPlans(directory));
  const store = await openStore(flags);
  const { own } = await findRelease(store, catalog);
  const revisions = await readHistory(store, own);
  if (flags.format === 'text') {
    const nothing = `The app ${own.id} has no revision in this cluster; each deploy that changes something records one.`;
    return console.log(revisions.length > 0 ? tableOf(revisions).join('\n') : nothing);
  }
  const entries = revisions.map((revision) => {
    const { number, startedAt, outcome, summary, rollbackTo } = revision;
    return { revision: number, startedAt, outcome, summary, bundle: bundleOf(revision), rollbackTo };
  });
  console.log(JSON.stringify({ format: 'opsynth-history 1', app: own.name, revisions: entries }, null, 2));
}

export function configure(command: Command): void {
  addClusterOptions(addFolderAction(command, history).addOption(formatOption('json'))).addHelpText(
    'after',
    historyHelp,
  );
}
