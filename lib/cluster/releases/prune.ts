import { valueAt } from '../../kubernetes/field-path';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { isWorkload } from '../../kubernetes/pod-template';
import { readLive } from '../api/read-live';
import type { Catalog } from '../plans/catalog';
import { isAskedFor } from '../plans/cleanup';
import { claimsOf, remove, removeLive } from '../plans/delete';
import { whyNotDrained } from '../plans/settle';
import type { StateStore } from '../plans/state';
import { runsOfOneKind, type StepContext } from '../plans/step-context';
import { judgeLeftovers, type Leftover, type PruneRules } from './leftovers';
import { referenceOf } from './record';
import { runsServers } from './stores';
import type { Survey } from './survey';

/** The reverse of the order of applying. But a Valkey's servers stop at once only if their Service has gone before. */
export function inPruneOrder(leftovers: readonly Leftover[]): Leftover[] {
  const doomed = leftovers.filter(({ fate }) => fate === 'prune').toReversed();
  const headless = new Set(
    doomed
      .filter(({ object }) => runsServers(object))
      .map(({ object }) => `${object.metadata?.namespace}/${String(valueAt(object, ['spec', 'serviceName']))}`),
  );
  const goesFirst = ({ object }: Leftover): boolean =>
    groupKindOf(object) === '/Service' && headless.has(`${object.metadata?.namespace}/${object.metadata?.name}`);
  return [...doomed.filter(goesFirst), ...doomed.filter((each) => !goesFirst(each))];
}

/** Time has passed since the user was asked, so each is judged again. Nothing goes that was not shown as going. */
async function judgeAgain({ api }: StepContext, shown: readonly Leftover[], rules: PruneRules): Promise<Leftover[]> {
  const entries = shown.map(({ entry }) => entry);
  const live = await readLive(api, entries.map(referenceOf));
  const shards = judgeLeftovers(entries, live, rules).filter(({ needsDraining }) => needsDraining);
  const answers = shards.map(async ({ object }) => [object.metadata?.uid, await whyNotDrained(api, object)] as const);
  const undrained = new Map(await Promise.all(answers));
  return judgeLeftovers(entries, live, { ...rules, undrained }).map((now, index) =>
    now.fate === 'prune' && shown[index]?.fate !== 'prune' ? (shown[index] ?? now) : now,
  );
}

/** Deletes what has left the program. `onGone` is told of each entry that the inventory no longer needs. */
export async function prune(
  context: StepContext,
  { leftovers: shown, rules }: Survey,
  onGone: (leftover: Leftover) => void,
): Promise<void> {
  const leftovers = await judgeAgain(context, shown, rules);
  leftovers.forEach((leftover, index) => {
    const { fate, object, reason } = leftover;
    if (fate === 'gone' || fate === 'disowned') onGone(leftover);
    if ((fate === 'keep' || fate === 'disowned') && shown[index]?.fate === 'prune')
      context.report(object, { text: `${describeObject(object)} stays: ${reason}` });
  });
  const removeClaims = async (object: KubernetesObject): Promise<unknown> =>
    Promise.all((await claimsOf(context.api, object)).map((claim) => remove(context, claim, false)));
  for (const batch of runsOfOneKind(inPruneOrder(leftovers))) {
    await Promise.all(
      batch.map(async (leftover) => {
        await removeLive(context, leftover.object, isWorkload(leftover.object));
        if (isAskedFor('PersistentVolumeClaim', rules.alsoDelete)) await removeClaims(leftover.object);
        onGone(leftover);
        context.onProgress();
      }),
    );
  }
}

/** If a pruned bundle comes back, it must be deployed afresh, and not upgraded from a version that is gone. */
export async function forgetBundles(state: StateStore, catalog: Catalog, doomed: readonly Leftover[]): Promise<void> {
  const present = new Set(catalog.bundles.map(({ id }) => catalog.labelOf(id)));
  const removed = doomed.flatMap(({ entry: { bundle } }) => (bundle && !present.has(bundle) ? [bundle] : []));
  if (removed.length > 0) await Promise.all((await state.read(removed)).map((record) => state.remove(record)));
}
