import { Catalog } from '../cluster/plans/catalog';
import { findGates, type Gate, type PlanStatus, readStatus, type SubjectStatus } from '../cluster/plans/status';
import type { StatusNode } from '../cluster/plans/tree';
import { findRelease } from '../cluster/releases/find-release';
import { lastDeployed } from '../cluster/releases/history';
import { leftEntries } from '../cluster/releases/inventory';
import { referenceOf } from '../cluster/releases/record';
import { WrongCall } from '../cluster/wrong-call';
import { describeObject } from '../kubernetes/object';
import { readSynthesizedPlans } from '../output/synthesized-folder';
import { announceCluster, openStore, type StateFlags } from './plan-cluster';
import { confirm } from './plan-terminal';
import { type Branch, drawTree, durationOf, notesOf, titleOf } from './plan-tree';

function branchOf(node: StatusNode): Branch {
  return {
    label: `${titleOf(node)} [${node.state}]${node.endedAt && node.type === 'step' ? ` ${durationOf(node)}` : ''}`,
    notes: notesOf(node),
    children: node.children?.map(branchOf),
  };
}

function planBranch(plan: PlanStatus): Branch {
  const { state, startedAt, endedAt, runner, values = {} } = plan;
  if (state === 'pending' && !runner)
    return { label: `${titleOf(plan, false)} [not run]`, children: plan.children?.map(branchOf) };
  const time = (endedAt ?? startedAt)?.replace(/\.\d+Z$/, 'Z');
  return {
    label: `${titleOf(plan, false)} [${state}]${time ? ` ${endedAt ? 'at' : 'started'} ${time}` : ''}${runner ? `, run by ${runner}` : ''}`,
    notes: Object.entries(values).map(([name, value]) => `with ${name}=${value}`),
    children: plan.children?.map(branchOf),
  };
}

function drawStatus(appName: string, subjects: readonly SubjectStatus[]): string[] {
  return subjects.flatMap(({ bundle, deployedVersion, plans }) =>
    drawTree({
      label: bundle
        ? `Bundle ${bundle}${deployedVersion ? `, version ${deployedVersion} deployed` : ''}`
        : `App ${appName}`,
      children: plans.map(planBranch),
    }),
  );
}

export async function status(directory: string, flags: StateFlags & { readonly format: string }): Promise<void> {
  const catalog = new Catalog(readSynthesizedPlans(directory));
  const chosen = flags.bundle === undefined ? undefined : catalog.find(flags.bundle);
  const store = await openStore(flags);
  const [subjects, { own }] = await Promise.all([readStatus(store, catalog, chosen), findRelease(store, catalog)]);
  const revision = lastDeployed(own.revisions)?.number;
  const left = leftEntries(own.inventory, catalog.plans, store.api.defaultNamespace)
    .filter(({ bundle }) => !chosen || bundle === catalog.labelOf(chosen.id))
    .map((entry) => describeObject(referenceOf(entry)));
  if (flags.format === 'text') {
    const lines = [
      ...drawStatus(catalog.app.name, subjects),
      ...(revision ? [`Revision ${revision} is the last that was deployed.`] : []),
      ...(left.length > 0 ? ['These were deployed and have left the program; see --prune:'] : []),
      ...left.map((name) => `  ${name}`),
    ];
    return console.log(lines.join('\n'));
  }
  const { plans = [] } = subjects.find(({ bundle }) => bundle === undefined) ?? {};
  const bundles = subjects.filter(({ bundle }) => bundle !== undefined);
  console.log(
    JSON.stringify({ format: 'opsynth-status 1', app: catalog.app.name, revision, plans, bundles, left }, null, 2),
  );
}

function describeGate({ path, run }: Gate): string {
  return `phase ${path} of plan ${run.plan} of ${run.subject}`;
}

export async function approve(
  directory: string,
  flags: StateFlags & { readonly phase?: string; readonly all?: boolean; readonly ask?: boolean },
): Promise<void> {
  const catalog = new Catalog(readSynthesizedPlans(directory));
  const label = flags.bundle === undefined ? undefined : catalog.labelOf(catalog.find(flags.bundle).id);
  const store = await openStore(flags);
  await announceCluster(store);
  const waiting = await findGates(store, catalog);
  const gates = waiting
    .filter(({ bundle, run }) => label === undefined || bundle === label || run.subject === label)
    .filter(({ phase, path }) => flags.phase === undefined || phase === flags.phase || path === flags.phase);
  const listOf = (some: readonly Gate[]): string => some.map((gate) => `\n  ${describeGate(gate)}`).join('');
  if (waiting.length === 0) throw new Error('no phase is waiting for approval');
  if (gates.length === 0) throw new Error(`no such phase is waiting for approval; these are:${listOf(waiting)}`);
  if (gates.length > 1 && !flags.all)
    throw new WrongCall(`several phases are waiting; choose with --bundle or --phase, or pass --all:${listOf(gates)}`);
  if (flags.ask) {
    const asked = gates.map((gate) => describeGate(gate) + (gate.next ? `, which starts phase ${gate.next}` : ''));
    if (!(await confirm(`Approve ${asked.join(' and ')}?`))) throw new Error('nothing is approved');
    const stillWaiting = await findGates(store, catalog);
    const gone = gates.find(
      ({ run, path }) => !stillWaiting.some((each) => each.run.id === run.id && each.path === path),
    );
    if (gone) throw new Error(`${describeGate(gone)} is no longer waiting for approval`);
  }
  for (const gate of gates) {
    await store.approve(gate.run, gate.path);
    console.log(
      `Approved ${describeGate(gate)}.${gate.isRunning ? '' : ' Its runner has stopped; run the plan again to resume it.'}`,
    );
  }
}
