import { isHook, runsToEnd } from '../../import/helm/hooks';
import { describeObject, identityOf, type KubernetesObject } from '../../kubernetes/object';
import type { FolderObject } from '../../output/synthesized-folder';
import { isWithin } from '../../plan/program';
import type { LiveObjects } from '../api/read-live';
import { isJob } from '../plans/apply';
import { isAskedFor } from '../plans/cleanup';
import type { PreparedRun } from '../plans/prepare';
import { nodesOf, worksOf } from '../plans/tree';
import { tryKeepAnnotation } from './holds-data';

export const isCleanup = ({ target }: PreparedRun): boolean => target.plan === 'cleanup';

/** Whether the run brings bundles to their desired state, as opposed to a backup or a cleanup. */
export const deploys = ({ tree }: PreparedRun): boolean => nodesOf(tree).some((node) => node.deploys?.length);

/** Without those whose names are known only as the plan runs. */
export function appliedKeys({ tree }: PreparedRun): string[] {
  return [...new Set(worksOf(tree).flatMap(({ apply }) => apply))].filter((key) => !key.includes('$(opsynth:'));
}

/** Those that no later step applies again. */
export function deletedKeys({ tree, objectOf }: PreparedRun): string[] {
  const deleted = new Map<string, string>();
  for (const work of worksOf(tree)) {
    for (const key of work.delete) deleted.set(identityOf(objectOf(key)), key);
    for (const key of work.apply) deleted.delete(identityOf(objectOf(key)));
  }
  return [...deleted.values()];
}

/** The objects that must be the app's own. */
export function touchedBy(run: PreparedRun): KubernetesObject[] {
  const removed = isCleanup(run) ? deletedKeys(run).filter((key) => run.folder.objects.get(key)?.deployed) : [];
  return [...worksOf(run.tree).flatMap(({ apply }) => apply), ...removed].map(run.objectOf);
}

/** What a cleanup would delete but for an annotation on the live object. Helm's does not hold for a hook's Job or Pod. */
export function keptByAnnotation(run: PreparedRun, live: LiveObjects): KubernetesObject[] {
  return (isCleanup(run) ? deletedKeys(run) : [])
    .flatMap((key) => live.of(run.objectOf(key)) ?? [])
    .filter((each) => tryKeepAnnotation(each) && !isAskedFor(each.kind, run.alsoDelete))
    .filter((each) => !(isHook(each) && runsToEnd(each)));
}

/** The desired objects that a deploy passes over, as it does when an `upgrade` plan runs in its place. */
export function passedOver(run: PreparedRun): FolderObject[] {
  if (!deploys(run)) return [];
  const handled = new Set([...appliedKeys(run), ...deletedKeys(run)]);
  return run.folder.deployed.filter(({ key, bundle }) => isWithin(bundle, run.target.bundle.id) && !handled.has(key));
}

/** Pruning would otherwise delete a renamed object before anything has made its successor. */
export function refuseIncomplete(run: PreparedRun, live: LiveObjects): void {
  const installsOnce = ({ bundle }: FolderObject): boolean => run.catalog.bundle(bundle).plans.deploy?.once === true;
  const isMissing = ({ object }: FolderObject): boolean =>
    !live.of(object) && !live.isUnreadable(object) && !isJob(object);
  // No upgrade makes a chart's install hook, so there would be no end to waiting for it.
  const missing = passedOver(run).find((each) => isMissing(each) && !(installsOnce(each) && isHook(each.object)));
  if (!missing) return;
  const fix = installsOnce(missing)
    ? "have its bundle's upgrade plan apply it"
    : 'deploy without --prune, and then again with it';
  throw new Error(
    `the plan that runs does not make ${describeObject(missing.object)}, so it is too early to prune and nothing was changed; ${fix}`,
  );
}
