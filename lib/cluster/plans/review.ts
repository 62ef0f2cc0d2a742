import { canonicalForm } from '../../diff/canonical';
import { compareObjects, rolloutRefusals } from '../../diff/compare';
import { dangerLines } from '../../diff/format';
import type { Danger, ObjectChange } from '../../diff/model';
import { tryOwnedPart } from '../../diff/owned';
import { dangerOfClaimChange, isValkeySet, tryClaimChange } from '../../diff/valkey';
import { valueAt } from '../../kubernetes/field-path';
import { equalJson } from '../../kubernetes/json';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import type { StatefulSet } from '../../kubernetes/types';
import { defaultKubernetesVersion } from '../../kubernetes/versions';
import { healthOf } from '../../plan/health';
import { valkeyCrds } from '../../valkey/operator/release';
import { type Api, fieldManager, reference } from '../api/api';
import { ApiError, hasCode, ignoring } from '../api/api-error';
import { whyClaimsStay } from '../valkey/claims';
import { lacksClaims } from '../valkey/onto-claims';
import { isJob } from './apply';
import { explainRefusal, isImmutableError, isWebhookDown } from './apply-errors';
import { comparable } from './object-diff';
import type { PreparedRun } from './prepare';
import { nodesOf } from './tree';

/** An object before and after an apply, in forms that can be compared. */
interface Trial {
  readonly live?: KubernetesObject;
  readonly wanted: KubernetesObject;
  readonly before?: KubernetesObject;
  readonly after: KubernetesObject;
  /** The server's answer, if it found the update invalid. */
  readonly refusal?: ApiError;
}

interface Review {
  readonly trials: readonly Trial[];
  readonly isRollback: boolean;
}

async function tryApply(api: Api, wanted: KubernetesObject, live: KubernetesObject | undefined): Promise<Trial> {
  if (!live) return { wanted, after: wanted };
  const owned = tryOwnedPart(live, fieldManager);
  if (owned && (equalJson(owned, wanted) || equalJson(canonicalForm(owned), canonicalForm(wanted))))
    return { live, wanted, before: wanted, after: wanted };
  try {
    // The answer has the same defaults, and the same fields of other managers, as the live object.
    const result = await api.apply(wanted, { dryRun: true, force: true });
    return { live, wanted, before: comparable(live), after: comparable(result) };
  } catch (error) {
    if (!(error instanceof ApiError) || error.code === undefined) throw error;
    // The run may be what mends the operator behind that webhook.
    if (error.isPassing && !isWebhookDown(error)) throw error;
    // The runner replaces a Job that has changed.
    const refusal = hasCode(error, 422) && !isJob(wanted) ? error : undefined;
    return { live, wanted, before: owned ?? comparable(live), after: wanted, refusal };
  }
}

function isRolledOut({ status }: StatefulSet): boolean {
  return status?.currentRevision === status?.updateRevision;
}

/** Whether the pods last ran to the end of a rollout in a form from which they can get to the wanted one. */
async function leadsBack(api: Api, live: StatefulSet, wanted: KubernetesObject): Promise<boolean> {
  if (isRolledOut(live)) return false;
  const { namespace } = live.metadata ?? {};
  const name = live.status?.currentRevision;
  const revision = await api.get(reference('apps/v1', 'ControllerRevision', namespace, name)).catch(ignoring(403));
  const template = valueAt(revision, ['data', 'spec', 'template']);
  // Where it cannot be known, the way back stays open.
  return !template || rolloutRefusals({ ...wanted, spec: { ...live.spec, template } }, wanted).length === 0;
}

/** The StatefulSets of the store that an object belongs to, if they are there already. */
function serversBeside(object: KubernetesObject, trials: readonly Trial[]): Trial[] {
  const storeOf = ({ metadata }: KubernetesObject): string =>
    `${metadata?.namespace}/${metadata?.labels?.['app.kubernetes.io/instance']}`;
  return trials.filter((each) => each.live && isValkeySet(each.wanted) && storeOf(each.wanted) === storeOf(object));
}

/** Whether the change takes back a rollout that has not ended, and so can be made although its reverse could not. */
async function goesBack(api: Api, { live, wanted }: Trial, trials: readonly Trial[]): Promise<boolean> {
  const { namespace, uid } = live?.metadata ?? {};
  const servers = serversBeside(wanted, trials);
  // The store changes back to the construct whose servers are still there.
  if (wanted.kind === 'ConfigMap') return servers.length > 0;
  if (!isValkeySet(wanted)) {
    const sets = await api.list<KubernetesObject>(reference('apps/v1', 'StatefulSet', namespace)).catch(ignoring(403));
    const made = sets?.filter(({ metadata }) => metadata?.ownerReferences?.some((owner) => owner.uid === uid));
    return !made?.length || made.some((set) => healthOf(set).state !== 'healthy');
  }
  // A shard that the bad rollout has added, or has finished with, goes back with the others.
  for (const other of servers) if (await leadsBack(api, other.live as StatefulSet, other.wanted)) return true;
  return false;
}

/** Less storage is only for going back: in a rollback, or from a rollout that has not ended. */
async function claimDangers(api: Api, { live, wanted }: Trial, { trials, isRollback }: Review): Promise<Danger[]> {
  const change = live && tryClaimChange(live, wanted);
  if (!live || !change) return [];
  if ((change === 'shrink' || change === 'drop') && !isRollback) {
    const sets = serversBeside(wanted, trials).map((each) => each.live as StatefulSet);
    const isUnfinished = async (set: StatefulSet): Promise<boolean> =>
      change === 'drop' ? lacksClaims(api, set as KubernetesObject) : !isRolledOut(set);
    if (!(await Promise.all(sets.map(isUnfinished))).includes(true)) return [dangerOfClaimChange(change)];
  }
  const reasons = await whyClaimsStay(api, live, wanted);
  return reasons.map((message) => ({ kind: 'impossible', message, stoppedBy: 'claims' }));
}

/** The server has the last word on what it refuses, and a store's state on what its pods can do. */
async function confirmed(api: Api, found: readonly Danger[], trial: Trial, review: Review): Promise<Danger[]> {
  const { refusal, wanted, live } = trial;
  const dangers = found.filter(({ stoppedBy }) => stoppedBy === undefined || (stoppedBy === 'server' && refusal));
  if (refusal && isImmutableError(refusal) && !found.some(({ stoppedBy }) => stoppedBy === 'server'))
    dangers.unshift({ kind: 'impossible', message: explainRefusal(wanted, refusal), stoppedBy: 'server' });
  dangers.unshift(...(await claimDangers(api, trial, review)));
  const stuck = live ? rolloutRefusals(live, wanted) : [];
  if (stuck.length === 0 || (await goesBack(api, trial, review.trials))) return dangers;
  return [...stuck.map((message): Danger => ({ kind: 'impossible', message, stoppedBy: 'rollout' })), ...dangers];
}

/**
 * What `diff` would say of applying the wanted objects over the live ones. A live object that is not wanted counts as
 * removed. It changes nothing: it asks the server for a dry run of each object that differs.
 */
export async function reviewChanges(
  api: Api,
  wanted: readonly KubernetesObject[],
  live: readonly KubernetesObject[],
  isRollback: boolean,
): Promise<ObjectChange[]> {
  const left = new Map(live.map((object) => [identityOf(object), object]));
  const takeLive = (object: KubernetesObject): KubernetesObject | undefined => {
    const inNamespace = { ...object, metadata: { namespace: api.defaultNamespace, ...object.metadata } };
    const found = left.get(identityOf(object)) ?? left.get(identityOf(inNamespace));
    if (found) left.delete(identityOf(found));
    return found;
  };
  const trials = await Promise.all(
    wanted.map((object) => {
      const found = takeLive(object);
      const metadata = { ...object.metadata, namespace: (found ?? object).metadata?.namespace };
      return tryApply(api, { ...object, metadata }, found);
    }),
  );
  const changes = compareObjects(
    [...trials.flatMap(({ before }) => before ?? []), ...left.values()],
    trials.map(({ after }) => after),
    {
      kubernetesVersion: defaultKubernetesVersion,
      crds: trials.some(({ refusal }) => refusal) ? valkeyCrds() : [],
      written: wanted,
    },
  );
  const byIdentity = new Map(trials.map((trial) => [identityOf(trial.after), trial]));
  return Promise.all(
    changes.map(async (change) => {
      const trial = byIdentity.get(identityOf(change.reference));
      return trial
        ? { ...change, dangers: await confirmed(api, change.dangers, trial, { trials, isRollback }) }
        : change;
    }),
  );
}

/** The objects that a run would apply over what is there: the first form of each, unless the run deletes it first. */
export function updatedBy({ tree, objectOf }: PreparedRun): KubernetesObject[] {
  const firstWords = new Map<string, KubernetesObject | undefined>();
  for (const { work, state } of nodesOf(tree)) {
    for (const key of work && state !== 'complete' ? [...work.delete, ...work.apply] : []) {
      const object = objectOf(key);
      if (!firstWords.has(identityOf(object)))
        firstWords.set(identityOf(object), work?.delete.includes(key) ? undefined : object);
    }
  }
  return [...firstWords.values()].filter((object) => object !== undefined);
}

export function refuseImpossible(changes: readonly ObjectChange[]): void {
  const lines = dangerLines(changes, ['impossible']);
  if (lines.length > 0) throw new Error(['the change cannot be made, so nothing was changed', ...lines].join('\n'));
}
