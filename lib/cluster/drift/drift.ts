import { canonicalForm } from '../../diff/canonical';
import { fieldChanges } from '../../diff/field-changes';
import type { FieldChange } from '../../diff/model';
import { formatPath, valueAt } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import type { SynthesizedFolder } from '../../output/synthesized-folder';
import { type Bundle, isWithin } from '../../plan/program';
import { type Api, fieldManager } from '../api/api';
import { ApiError } from '../api/api-error';
import { fieldsOf, type Manager, managersOf, unionOf } from '../api/managed-fields';
import { isJob, lingering } from '../plans/apply';
import { explainRefusal, isWebhookDown } from '../plans/apply-errors';
import type { Catalog } from '../plans/catalog';
import { comparable } from '../plans/object-diff';
import { isSecret } from '../plans/secrets';
import type { StateStore } from '../plans/state';
import { findRelease } from '../releases/find-release';
import { describeOwner, ownerAnnotation, withMark } from '../releases/owner';
import { Survey } from '../releases/survey';
import { addedPaths, withoutDefaults } from './additions';
import { autoscalerFinder, hasKeysOfMany, isController, isLeftToOthers } from './expected';

/** `before` is the folder's value, and `after` the cluster's. */
export interface DriftedField extends FieldChange {
  /** Who has set the cluster's value. The server does not record who has removed a field. */
  readonly managers: readonly Pick<Manager, 'manager' | 'time'>[];
}

export interface Drift {
  readonly object: KubernetesObject;
  /** `prunable` and `kept` have left the program. Only `kept` is no mismatch. */
  readonly state: 'changed' | 'missing' | 'unchecked' | 'prunable' | 'kept';
  readonly notes: readonly string[];
  readonly fields: readonly DriftedField[];
}

export interface DriftReport {
  /** How many objects the folder has. */
  readonly compared: number;
  readonly drifts: readonly Drift[];
}

export interface DriftRequest {
  readonly folder: SynthesizedFolder;
  readonly catalog: Catalog;
  readonly scope: Bundle;
  /** Field managers whose changes are no drift. */
  readonly ignoredManagers: readonly string[];
}

const outageSeconds = 120;

/** Such an answer says nothing about the object. */
function isOutage(error: unknown): boolean {
  return error instanceof ApiError && error.isPassing && !isWebhookDown(error);
}

/** A mapping that one side lacks, taken key by key, since each key has a manager of its own. */
function keyByKey(change: FieldChange): FieldChange[] {
  const { path, before, after } = change;
  const isMap = hasKeysOfMany(path) && isRecord(before ?? after);
  return isMap ? fieldChanges(before ?? {}, after ?? {}, path) : [change];
}

class Comparison {
  readonly #hasAutoscaler: (live: KubernetesObject) => Promise<boolean>;

  constructor(
    private readonly api: Api,
    private readonly request: DriftRequest,
  ) {
    this.#hasAutoscaler = autoscalerFinder(
      api,
      request.folder.deployed.map(({ object }) => object),
    );
  }

  async compare(object: KubernetesObject, live: KubernetesObject): Promise<Pick<Drift, 'fields' | 'notes'>> {
    const wanted = withMark(isJob(object) ? lingering(object) : object, live.metadata?.annotations?.[ownerAnnotation]);
    try {
      const applied = await this.#dryRun(wanted);
      const changes = [
        ...fieldChanges(comparable(applied), comparable(live)),
        ...(await this.#additions(live, applied)),
      ];
      return { fields: await this.#attribute(changes, wanted, live), notes: [] };
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === undefined || error.code === 401 || isOutage(error))
        throw error;
      const stated = fieldChanges(canonicalForm(wanted), canonicalForm(comparable(live))).filter(
        ({ before }) => before !== undefined,
      );
      const refusal = explainRefusal(wanted, error).slice(describeObject(wanted).length + 2);
      return {
        fields: await this.#attribute(stated, wanted, live),
        notes: [`the server refuses the folder's form: ${refusal}`],
      };
    }
  }

  /** A busy server can take longer over one large CRD than requests are usually retried for. */
  #dryRun(object: KubernetesObject): Promise<KubernetesObject> {
    const send = (retrySeconds: number): Promise<KubernetesObject> =>
      this.api.with({ retrySeconds }).apply(object, { dryRun: true, force: true });
    return send(0).catch((error: unknown) => (isOutage(error) ? send(outageSeconds) : Promise.reject(error)));
  }

  #isIgnored({ manager = '' }: Manager): boolean {
    return this.request.ignoredManagers.includes(manager);
  }

  #additions(live: KubernetesObject, applied: KubernetesObject): Promise<FieldChange[]> {
    const ours = applied.metadata?.managedFields?.find(({ manager }) => manager === fieldManager);
    const others = (live.metadata?.managedFields ?? [])
      .filter((each) => each.manager !== fieldManager && each.subresource !== 'status')
      .filter((each) => !isController(each, live) && !this.#isIgnored(each));
    if (others.length === 0) return Promise.resolve([]);
    // The server records a Secret's stringData under that name, and stores it as data.
    const stringData = { 'f:data': valueAt(ours?.fieldsV1, ['f:stringData']) };
    const owned = [ours && fieldsOf(ours), isSecret(live) && stringData['f:data'] ? stringData : undefined].filter(
      (each) => each !== undefined,
    );
    const paths = addedPaths(
      live,
      owned.length > 0 ? owned.reduce(unionOf) : undefined,
      others.map(fieldsOf).reduce(unionOf),
    );
    return withoutDefaults(this.api, live, paths);
  }

  async #attribute(
    changes: readonly FieldChange[],
    wanted: KubernetesObject,
    live: KubernetesObject,
  ): Promise<DriftedField[]> {
    const fields = new Map<string, DriftedField>();
    for (const change of changes.flatMap(keyByKey)) {
      const all = managersOf(live, change.path);
      const others = all.filter(({ manager }) => manager !== fieldManager);
      if (others.length > 0 && others.every((each) => this.#isIgnored(each))) continue;
      if (fields.has(formatPath(change.path))) continue;
      if (await isLeftToOthers(change, all, wanted, live, this.#hasAutoscaler)) continue;
      const managers = (others.length > 0 ? others : all).map(({ manager, time }) => ({ manager, time }));
      // An annotation such as kapp's `original` holds a copy of the whole Secret.
      const isHidden = isSecret(live) && !(change.path[0] === 'metadata' && change.path[1] === 'labels');
      fields.set(formatPath(change.path), { ...change, isHidden, managers });
    }
    return [...fields.values()];
  }
}

/** How the cluster differs from the folder. It sends only reads and dry runs. */
export async function findDrift(store: StateStore, request: DriftRequest): Promise<DriftReport> {
  const { folder, catalog, scope } = request;
  const survey = await Survey.take(store, await findRelease(store, catalog), { folder, catalog, scope });
  const objects = folder.deployed.filter(({ bundle }) => isWithin(bundle, scope.id)).map(({ object }) => object);
  const owners = new Map(survey.foreignAmong(objects).map(({ live, owner }) => [live, owner]));
  const comparison = new Comparison(store.api, request);

  async function driftOf(object: KubernetesObject): Promise<Drift[]> {
    const live = survey.live.of(object);
    if (survey.live.isUnreadable(object))
      return [{ object, state: 'unchecked', notes: ['you may not read it'], fields: [] }];
    const expires = isJob(object) && valueAt(object, ['spec', 'ttlSecondsAfterFinished']) !== undefined;
    if (!live) return expires ? [] : [{ object, state: 'missing', notes: [], fields: [] }];
    if (live.metadata?.deletionTimestamp)
      return [{ object, state: 'missing', notes: ['it is being deleted'], fields: [] }];
    const { fields, notes } = await comparison.compare(object, live);
    const owner = owners.get(live);
    if (owner)
      return [{ object, state: 'changed', notes: [`it belongs to ${describeOwner(owner)}`, ...notes], fields }];
    return fields.length + notes.length > 0
      ? [{ object, state: fields.length > 0 ? 'changed' : 'unchecked', notes, fields }]
      : [];
  }

  const leftovers = survey.leftovers.flatMap(({ object, fate, reason }): Drift[] =>
    fate === 'prune' || fate === 'keep'
      ? [{ object, state: fate === 'prune' ? 'prunable' : 'kept', notes: reason ? [reason] : [], fields: [] }]
      : [],
  );
  return { compared: objects.length, drifts: [...(await Promise.all(objects.map(driftOf))).flat(), ...leftovers] };
}
