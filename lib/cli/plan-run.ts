import { createInterface } from 'node:readline';
import { Catalog, WrongCall } from '../cluster/plans/catalog';
import type { Deletable } from '../cluster/plans/cleanup';
import { dryRun, type Verb } from '../cluster/plans/dry-run';
import { awaitVacancy } from '../cluster/plans/lease';
import { checkServerVersion, type PreparedRun, prepareRun, readSnapshot } from '../cluster/plans/prepare';
import { checkResumption } from '../cluster/plans/resume';
import { refuseImpossible, reviewRun } from '../cluster/plans/review';
import type { RunValues } from '../cluster/plans/run-values';
import { runPlan } from '../cluster/plans/runner';
import type { StateStore } from '../cluster/plans/state';
import { findTarget } from '../cluster/plans/target';
import { worksOf } from '../cluster/plans/tree';
import { readSynthesizedFolder } from '../output/synthesized-folder';
import { approveCommand, openStore, type StateFlags } from './plan-cluster';
import { describeRun } from './plan-outline';
import { liveProgress, plainProgress } from './plan-progress';
import { counted } from './plan-tree';

export interface RunFlags extends StateFlags {
  readonly all?: boolean;
  readonly param?: RunValues;
  readonly delete?: readonly Deletable[];
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly restart?: boolean;
  readonly resume?: boolean;
  readonly forceConflicts?: boolean;
}

function confirm(): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    lines.on('close', () => resolve(false)).on('SIGINT', () => lines.close());
    lines.question('Run it? [y/N] ', (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      lines.close();
    });
  });
}

async function printDryRun(store: StateStore, run: PreparedRun, force: boolean): Promise<void> {
  const counts = new Map<Verb, number>();
  for await (const { path, effects } of dryRun(store.api, run, force)) {
    for (const { verb, object, note, diff = [] } of effects) {
      counts.set(verb, (counts.get(verb) ?? 0) + 1);
      if (verb !== 'unchanged')
        console.log(['', `${path}: ${verb} ${object}${note ? ` (${note})` : ''}`, ...diff].join('\n'));
    }
  }
  const tally = [...counts].map(
    ([verb, count]) => `${count} ${verb === 'unchanged' || verb === 'refused' ? verb : `to ${verb}`}`,
  );
  console.log(`\nDry run: ${tally.join(', ') || 'no objects'}. Nothing was changed.`);
  const refused = counts.get('refused');
  if (refused) throw new Error(`the server would refuse ${counted(refused, 'object')}`);
}

/** Aborts on Ctrl-C. npm and npx pass it on, so it may arrive twice; a second one must not cut the last save short. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    if (!controller.signal.aborted) setTimeout(() => process.exit(1), 30_000).unref();
    controller.abort(new Error('the plan is interrupted; run it again to resume it'));
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  // A reader that has gone, as after `| head`, is no reason to leave a plan half done.
  process.stdout.on('error', () => {});
  return controller.signal;
}

export async function run(plan: string, directory: string, flags: RunFlags): Promise<void> {
  const { param: values = {}, delete: alsoDelete = [], restart = false, forceConflicts = false } = flags;
  if (alsoDelete.length > 0 && plan !== 'cleanup') throw new WrongCall('--delete is only for the plan cleanup');
  const folder = readSynthesizedFolder(directory);
  const catalog = new Catalog(folder);
  const target = findTarget(catalog, plan, flags);

  const hint = approveCommand(directory, flags);
  const isLive = process.stdout.isTTY && process.env.TERM !== 'dumb';
  const progress = isLive ? liveProgress(process.stdout, hint) : plainProgress(console.log, hint);
  const warnings = new Set<string>();
  const store = await openStore(flags, (text) => {
    if (!warnings.has(text)) progress.note(`warning: ${text}`);
    warnings.add(text);
  });
  const { api } = store;
  const { gitVersion } = await api.json<{ gitVersion: string }>({ method: 'GET', path: '/version' });
  console.log(`Cluster ${api.transport.connection.description}, Kubernetes ${gitVersion}`);

  const found = prepareRun(
    { folder, catalog, target, values, alsoDelete, restart },
    await readSnapshot(store, catalog),
  );
  const prepared = await checkResumption(api, found, values, flags.resume ?? false);
  checkServerVersion(prepared, gitVersion);
  if (worksOf(prepared.tree).some((work) => work.delete.includes(`/Namespace//${store.namespace}`))) {
    throw new WrongCall(
      `the plan deletes the namespace ${store.namespace}, which holds its state; pass another --state-namespace`,
    );
  }
  if (!flags.dryRun) await awaitVacancy(store, prepared.record, progress.note);
  await reviewRun(api, prepared).then(refuseImpossible);
  console.log(describeRun(prepared).join('\n'));
  if (flags.dryRun) return printDryRun(store, prepared, forceConflicts);
  if (!flags.yes) {
    if (!process.stdin.isTTY)
      throw new WrongCall('there is no terminal to ask on, so nothing was changed; pass --yes to run the plan');
    if (!(await confirm())) throw new Error('not confirmed, so nothing was changed');
  }
  console.log();
  await runPlan(prepared, store, { forceConflicts, signal: interruption(), observer: progress }).finally(progress.end);
  console.log(`Plan ${plan} is complete.`);
}
