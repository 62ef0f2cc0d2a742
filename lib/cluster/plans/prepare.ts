import { createHash, randomUUID } from 'node:crypto';
import { own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { isInVersionRange } from '../../kubernetes/version-range';
import type { SynthesizedFolder } from '../../output/synthesized-folder';
import type { Bundle } from '../../plan/program';
import { anchorsOf, isVoid, type NamespaceIds, readNamespaceIds } from './anchors';
import { type Catalog, outlineOf } from './catalog';
import { type Change, compareSettings, settingsOf } from './changes';
import type { Deletable } from './cleanup';
import { expandTarget } from './expand';
import { checkValues, fillIn, findUses, type RunValues } from './run-values';
import { type RunRecord, shortHash, type StateRecord, type StateStore } from './state';
import type { Target } from './target';
import { nodesOf, type RunNode, type StatusNode, usedKeys, worksOf } from './tree';

export interface RunRequest {
  readonly folder: SynthesizedFolder;
  readonly catalog: Catalog;
  readonly target: Target;
  readonly values: RunValues;
  readonly alsoDelete: readonly Deletable[];
  /** Start afresh even if an unfinished run could resume. */
  readonly restart: boolean;
  /** Why an unfinished run is not resumed although nobody has asked to restart. Its Jobs may end first. */
  readonly givesUp?: string;
}

/** The state of an app's bundles at one moment. */
export interface Snapshot {
  readonly records: readonly StateRecord[];
  readonly namespaceIds: NamespaceIds;
}

/** Everything decided before anything is changed. */
export interface PreparedRun extends RunRequest {
  /** With the states of the earlier run, if this resumes one. */
  readonly tree: RunNode;
  readonly record: Omit<RunRecord, 'tree'>;
  readonly resumes: boolean;
  readonly touched: readonly Bundle[];
  readonly snapshot: Snapshot;
  /** An object of the plan, with its run-time parameters filled in. */
  readonly objectOf: (key: string) => KubernetesObject;
}

export async function readSnapshot(store: StateStore, catalog: Catalog): Promise<Snapshot> {
  const records = await store.read([...catalog.plans.bundles.keys()].map((id) => catalog.subjectOf(id)));
  const names = [...catalog.plans.objects.keys()].flatMap((key) => outlineOf(key).metadata?.namespace ?? []);
  const anchored = records.flatMap(({ namespaces }) => Object.keys(namespaces));
  const namespaceIds = await readNamespaceIds(store.api, [
    ...names,
    ...anchored,
    ...catalog.bundles.map((each) => each.namespace),
  ]);
  return { records, namespaceIds };
}

function touchedBy(catalog: Catalog, tree: RunNode, target: Target): Bundle[] {
  const ids = nodesOf(tree).flatMap(({ work, deploys = [], removes = [] }) => [
    ...deploys,
    ...removes,
    ...(work ? [work.bundle, ...usedKeys(work).flatMap((key) => catalog.plans.objects.get(key)?.bundle ?? [])] : []),
  ]);
  return [...new Set([target.bundle.id, ...ids])].map((id) => catalog.bundle(id));
}

function digestOf({ folder, catalog }: RunRequest, tree: RunNode): string {
  const hash = createHash('sha256').update(JSON.stringify(tree));
  for (const key of new Set(worksOf(tree).flatMap(usedKeys)))
    hash.update(JSON.stringify(folder.objects.get(key)?.object));
  for (const id of nodesOf(tree).flatMap(({ deploys = [] }) => deploys))
    hash.update(JSON.stringify(settingsOf(catalog.bundle(id))));
  return hash.digest('hex').slice(0, 32);
}

/** Finished nodes keep their states, and unfinished steps remember their Jobs. */
function restore(tree: RunNode, earlier: RunRecord): void {
  const before = nodesOf<StatusNode>({
    ...earlier.tree,
    children: earlier.tree.children?.filter(({ prunes }) => !prunes),
  });
  nodesOf(tree).forEach((node, index) => {
    const { state, message, startedAt, endedAt, started } = before[index] ?? node;
    Object.assign(node, { startedAt, started }, state === 'complete' && { state, message, endedAt });
  });
}

function compareBundles(
  { catalog }: RunRequest,
  records: readonly StateRecord[],
): { changes: Record<string, Change>; refusals: Map<string, string[]> } {
  const deployed = new Map(records.flatMap((record) => (record.type === 'bundle' ? [[record.subject, record]] : [])));
  const changes: Record<string, Change> = {};
  const refusals = new Map<string, string[]>();
  for (const bundle of catalog.bundles) {
    const subject = catalog.subjectOf(bundle.id);
    const settings = deployed.get(subject);
    const compared = settings && compareSettings(bundle, settings);
    if (compared?.change) changes[bundle.id] = compared.change;
    refusals.set(bundle.id, compared?.refusals.map((each) => `${subject}: ${each}`) ?? []);
  }
  return { changes, refusals };
}

function findResumable(
  request: RunRequest,
  records: readonly StateRecord[],
): { earlier: RunRecord; tree: RunNode } | undefined {
  const { catalog, target, alsoDelete } = request;
  const subject = catalog.subjectOf(target.bundle.id);
  const earlier = records
    .filter((each) => each.type === 'run')
    .find((run) => run.subject === subject && run.plan === target.plan);
  if (!earlier || request.restart || earlier.superseded || ['complete', 'failed'].includes(earlier.tree.state))
    return undefined;
  const isPlan = ([id, { plan }]: [string, Change]): boolean =>
    own(catalog.plans.bundles.get(id)?.plans, plan) !== undefined;
  if (!Object.entries(earlier.changes).every(isPlan)) return undefined;
  // The bundles that it has finished with look unchanged by now, so its own view of the changes counts.
  const tree = expandTarget(catalog, target, { changes: earlier.changes, alsoDelete });
  if (digestOf(request, tree) !== earlier.digest) return undefined;
  restore(tree, earlier);
  return { earlier, tree };
}

/** Decides what runs: a fresh tree, or the rest of an unfinished one. Throws if it must not run. */
export function prepareRun(request: RunRequest, snapshot: Snapshot): PreparedRun {
  const { folder, catalog, target, alsoDelete } = request;
  const records = snapshot.records.filter((record) => !isVoid(record, snapshot.namespaceIds));
  const { changes, refusals } = compareBundles(request, records);
  const resumed = findResumable(request, records);
  const tree = resumed?.tree ?? expandTarget(catalog, target, { changes, alsoDelete });
  const deploys = new Set(nodesOf(tree).flatMap((node) => node.deploys ?? []));
  const applied = worksOf(tree).flatMap(({ apply }) => apply.flatMap((key) => folder.objects.get(key) ?? []));
  const changing = new Set([...deploys, ...applied.filter(({ deployed }) => deployed).map(({ bundle }) => bundle)]);
  const refused = [...changing].flatMap((id) => refusals.get(id) ?? []);
  if (refused.length > 0) throw new Error(refused.join('\n'));

  const written = (key: string): KubernetesObject => folder.objects.get(key)?.object ?? outlineOf(key);
  const values = resumed?.earlier.values ?? request.values;
  const uses = findUses(catalog, tree, written);
  checkValues(catalog, uses, values);
  const touched = touchedBy(catalog, tree, target);
  const namespaces = worksOf(tree)
    .flatMap(usedKeys)
    .flatMap((key) => outlineOf(key).metadata?.namespace ?? []);
  const { tree: earlierTree, ...record } = resumed?.earlier ?? {
    type: 'run' as const,
    subject: catalog.subjectOf(target.bundle.id),
    plan: target.plan,
    id: randomUUID().slice(0, 13),
    digest: digestOf(request, tree),
    values,
    changes: Object.fromEntries(Object.entries(changes).filter(([id]) => deploys.has(id))),
    touches: touched.map(({ id }) => shortHash(catalog.subjectOf(id))),
    // A cleanup may delete them itself.
    namespaces: target.plan === 'cleanup' ? {} : anchorsOf(snapshot.namespaceIds, namespaces),
    tree,
  };
  const objectOf = (key: string): KubernetesObject => {
    const parameters = uses.get(key);
    return parameters ? fillIn(written(key), parameters, values) : written(key);
  };
  return { ...request, values, tree, record, resumes: resumed !== undefined, touched, snapshot, objectOf };
}

/** Removing a bundle works on any server. */
export function checkServerVersion({ catalog, target, touched }: PreparedRun, serverVersion: string): void {
  const unmet = touched.flatMap(({ id, metadata: { kubernetesVersion: range } }) =>
    range === undefined || isInVersionRange(serverVersion, range)
      ? []
      : [`${catalog.subjectOf(id)} needs Kubernetes ${range}, and the server is ${serverVersion}`],
  );
  if (unmet.length > 0 && target.plan !== 'cleanup') throw new Error(unmet.join('\n'));
}
