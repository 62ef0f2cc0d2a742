import { outlineOf } from '../cluster/plans/catalog';
import { isSpared } from '../cluster/plans/cleanup';
import type { PreparedRun } from '../cluster/plans/prepare';
import { nodesOf, type RunNode, type Work, worksOf } from '../cluster/plans/tree';
import { describeObject, type KubernetesObject } from '../kubernetes/object';
import { counted } from '../kubernetes/problem';
import { type Branch, drawTree, titleOf } from './plan-tree';

// What a plan will do, before it runs.

const maxNamed = 3;
const maxSteps = 30;

export function summarize(objects: readonly KubernetesObject[]): string {
  if (objects.length <= maxNamed) return objects.map(describeObject).join(', ');
  const counts = new Map<string, number>();
  for (const { kind } of objects) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return `${objects.length} objects (${[...counts].map(([kind, count]) => `${count} ${kind}`).join(', ')})`;
}

export function describeWork(work: Work, objectOf: (key: string) => KubernetesObject = outlineOf): string {
  const filesOf = (pipes: Work['pipes']): string =>
    [...new Set(pipes.flatMap(({ files }) => files.map(({ kind, name }) => `${kind} ${name}`)))].join(', ');
  return [
    work.apply.length > 0 && `apply ${summarize(work.apply.map(objectOf))}`,
    work.delete.length > 0 && `delete ${summarize(work.delete.map(objectOf))}`,
    work.prune && `delete ${summarize(work.prune)}`,
    work.deletesClaims &&
      [...work.delete.map(outlineOf), ...(work.prune ?? [])].some(({ kind }) => kind === 'StatefulSet') &&
      "delete the StatefulSets' claims",
    work.pipes.length > 0 && `pipe into ${filesOf(work.pipes)}`,
    work.unpipes.length > 0 && `delete ${filesOf(work.unpipes)}`,
    ...work.dummies.map(({ outcome }) => outcome),
  ]
    .filter(Boolean)
    .join('; ');
}

export function outline(
  node: RunNode,
  limit = Infinity,
  objectOf: (key: string) => KubernetesObject = outlineOf,
): Branch {
  const { work, state, children = [] } = node;
  if (state === 'complete') return { label: `${titleOf(node)}: already complete` };
  const rest = children.length > limit ? [{ label: `and ${children.length - limit} more` }] : [];
  return {
    label: `${titleOf(node)}${work ? `: ${describeWork(work, objectOf)}` : ''}`,
    children: [...children.slice(0, limit).map((child) => outline(child, limit, objectOf)), ...rest],
  };
}

function keptBy({ catalog, tree, alsoDelete }: PreparedRun): string[] {
  const removed = new Set(nodesOf(tree).flatMap(({ removes = [] }) => removes));
  if (removed.size === 0 || alsoDelete.includes('all')) return [];
  const kept = [...catalog.plans.objects.values()].filter(
    ({ key, bundle }) => removed.has(bundle) && isSpared(catalog, key, alsoDelete),
  );
  const hasSets = worksOf(tree).some(
    (work) => !work.deletesClaims && work.delete.some((key) => key.startsWith('apps/StatefulSet/')),
  );
  const parts = [summarize(kept.map(({ key }) => outlineOf(key))), hasSets && "the StatefulSets' claims"].filter(
    Boolean,
  );
  return parts.length > 0 ? [`Keeps ${parts.join(', and ')}; see --delete.`] : [];
}

/** What the user is asked to confirm. */
export function describeRun(run: PreparedRun): string[] {
  const { catalog, record, tree, resumes, folder } = run;
  const changes = Object.entries(record.changes).map(([id, { plan, reasons }]) => {
    const label = catalog.labelOf(id);
    const runs = nodesOf(tree).find((node) => node.bundle === label && node.deploys?.includes(id))?.name ?? plan;
    return `${label}: ${reasons.join(', ')}${runs === 'deploy' ? '' : `, so its plan ${runs} runs`}.`;
  });
  const [stray] = folder.unplanned;
  return [
    ...(resumes
      ? [`Resuming the run that started at ${tree.startedAt ?? 'an earlier time'}; --restart starts afresh.`]
      : []),
    ...(run.givesUp ? [run.givesUp] : []),
    ...changes,
    ...Object.entries(record.values).map(([name, value]) => `With ${name}=${value}`),
    ...drawTree(outline(tree, maxSteps, run.objectOf)),
    ...keptBy(run),
    ...(stray
      ? [
          `Leaves out ${counted(folder.unplanned.length, 'object')} that no plan names, such as ${describeObject(stray.object)} in ${stray.file}.`,
        ]
      : []),
  ];
}
