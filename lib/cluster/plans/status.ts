import type { Bundle } from '../../plan/program';
import { isVoid } from './anchors';
import type { Catalog } from './catalog';
import { expandTarget } from './expand';
import { isLeaseOf, liveLeases } from './lease';
import { readSnapshot } from './prepare';
import type { RunValues } from './run-values';
import type { RunRecord, StateRecord, StateStore } from './state';
import { nodesOf, pathsOf, type StatusNode, toStatus } from './tree';

export interface PlanStatus extends StatusNode {
  /** Who is running it now. */
  readonly runner?: string;
  readonly values?: RunValues;
}

export interface SubjectStatus {
  /** `namespace/name`, or undefined for the app. */
  readonly bundle?: string;
  readonly deployedVersion?: string;
  readonly deployedParameters?: Readonly<Record<string, unknown>>;
  /** The latest run of each plan. One that has never run is `pending`. */
  readonly plans: readonly PlanStatus[];
}

/** A phase that waits for `plan approve`. */
export interface Gate {
  readonly run: RunRecord;
  readonly path: string;
  readonly phase: string;
  /** The bundle whose plan has the phase. */
  readonly bundle?: string;
  /** The phase that the approval starts. */
  readonly next?: string;
  readonly isRunning: boolean;
}

/** The plans worth listing: a bundle's deploy is a part of the app's, unless the bundle is asked for. */
export function listedPlans(catalog: Catalog, bundle: Bundle, isChosen: boolean): string[] {
  if (bundle === catalog.app) return ['deploy'];
  return Object.keys(bundle.plans).filter((name) => isChosen || name !== 'deploy');
}

async function readRuns(
  store: StateStore,
  catalog: Catalog,
): Promise<{ records: StateRecord[]; runnerOf: (run: RunRecord) => string | undefined }> {
  const [{ records, namespaceIds }, live] = await Promise.all([readSnapshot(store, catalog), liveLeases(store)]);
  const runnerOf = (run: RunRecord): string | undefined =>
    live.find((lease) => isLeaseOf(lease, run))?.spec?.holderIdentity;
  return {
    records: records.filter((each) => (each.type === 'run' && runnerOf(each)) || !isVoid(each, namespaceIds)),
    runnerOf,
  };
}

function statusOfRun(run: RunRecord, runner: string | undefined): PlanStatus {
  for (const node of nodesOf(run.tree)) {
    // A killed runner could not say that it has stopped.
    if (node.state === 'running' && !runner) node.state = 'interrupted';
    if (node.state === 'awaiting-approval' && run.superseded) node.state = 'interrupted';
    delete node.started;
  }
  return { ...run.tree, name: run.plan, runner, ...(Object.keys(run.values).length > 0 && { values: run.values }) };
}

export async function readStatus(store: StateStore, catalog: Catalog, chosen?: Bundle): Promise<SubjectStatus[]> {
  const { records, runnerOf } = await readRuns(store, catalog);
  const runs = records.filter((each) => each.type === 'run');
  const nested = runs.flatMap(({ tree }) =>
    nodesOf(tree).filter((node) => node !== tree && node.type === 'plan' && node.startedAt),
  );
  const statuses = runs.map((run) => ({ subject: run.subject, status: statusOfRun(run, runnerOf(run)) }));
  const byAge = (left: StatusNode, right: StatusNode): number =>
    (left.startedAt ?? '').localeCompare(right.startedAt ?? '');

  return (chosen ? [chosen] : [catalog.app, ...catalog.bundles]).flatMap((bundle) => {
    const subject = catalog.subjectOf(bundle.id);
    const names = listedPlans(catalog, bundle, bundle === chosen);
    const own = statuses.filter((each) => each.subject === subject).map(({ status }) => status);
    const asPart = nested.filter((node) => node.bundle === subject && names.includes(node.name));
    const latest = new Map([...own, ...asPart].sort(byAge).map((plan) => [plan.name, plan]));
    const deployed = records.filter((each) => each.type === 'bundle').find((each) => each.subject === subject);
    const plans = [...new Set([...names, ...latest.keys()])].map(
      (plan) => latest.get(plan) ?? toStatus(expandTarget(catalog, { plan, bundle })),
    );
    if (plans.length === 0 && !deployed) return [];
    return [
      {
        bundle: catalog.labelOf(bundle.id),
        deployedVersion: deployed?.version,
        deployedParameters: deployed?.parameters,
        plans,
      },
    ];
  });
}

export async function findGates(store: StateStore, catalog: Catalog): Promise<Gate[]> {
  const { records, runnerOf } = await readRuns(store, catalog);
  const gates: Gate[] = [];
  for (const run of records
    .filter((each) => each.type === 'run')
    .filter(({ superseded, tree }) => !superseded && !tree.endedAt)) {
    const paths = pathsOf(run.tree);
    const isApproved = await store.approvalsOf(run);
    for (const { bundle, strategy, children = [] } of nodesOf(run.tree).filter(({ type }) => type === 'plan')) {
      for (const phase of children.filter(({ state }) => state === 'awaiting-approval')) {
        const path = paths.get(phase) ?? '';
        const next = strategy === 'parallel' ? undefined : children[children.indexOf(phase) + 1]?.name;
        if (!isApproved(path))
          gates.push({ run, path, phase: phase.name, bundle, next, isRunning: runnerOf(run) !== undefined });
      }
    }
  }
  return gates;
}
