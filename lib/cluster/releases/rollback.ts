import { valueAt } from '../../kubernetes/field-path';
import { append } from '../../kubernetes/json';
import { describeObject, identityOf, type KubernetesObject } from '../../kubernetes/object';
import { isCustom } from '../../kubernetes/scope';
import { folderOf, type SynthesizedFolder } from '../../output/synthesized-folder';
import type { Api } from '../api/api';
import { ApiError } from '../api/api-error';
import { type LiveObjects, readLive } from '../api/read-live';
import { isJob } from '../plans/apply';
import { explainRefusal } from '../plans/apply-errors';
import { isSecret } from '../plans/secrets';
import type { StateStore } from '../plans/state';
import { changesClaims } from '../valkey/claims';
import { mapObjects, mapSecretValues } from './contents';
import type { ReleaseRecord, Revision } from './record';
import { ReleaseStore } from './store';

/** A revision as a folder that can be deployed. */
export interface RestoredFolder {
  readonly folder: SynthesizedFolder;
  /** The keys of its Secrets that the cluster has no value for, by identity. */
  readonly lostKeys: ReadonlyMap<string, readonly string[]>;
}

/** Secrets get their values from `earlier`, what was there before a deploy that has just failed, or else from the cluster. */
export async function restoreFolder(
  store: StateStore,
  record: ReleaseRecord,
  revision: Revision,
  earlier?: LiveObjects,
): Promise<RestoredFolder> {
  const source = `revision ${revision.number}`;
  const stored = await new ReleaseStore(store).readContents(record.id, revision);
  if (!stored) throw new Error(`the contents of ${source} are missing or damaged; choose another with --to`);
  const onDemand = stored.planFile.bundles.flatMap((bundle) => Object.values(bundle.onDemand ?? {}));
  const live = await readLive(store.api, [...stored.objects, ...onDemand].filter(isSecret));
  const lostKeys = new Map<string, string[]>();
  const refill = (object: KubernetesObject): KubernetesObject =>
    mapSecretValues(object, (field, key) => {
      const value = valueAt(earlier?.of(object), ['data', key]) ?? valueAt(live.of(object), ['data', key]);
      if (value === undefined) append(lostKeys, identityOf(object), key);
      return field === 'data' ? String(value ?? '') : Buffer.from(String(value ?? ''), 'base64').toString();
    });
  const { planFile, objects } = mapObjects(stored, refill);
  // The app may have moved since.
  const { name, namespace } = record;
  const bundles = planFile.bundles.map((bundle, index) => (index === 0 ? { ...bundle, name, namespace } : bundle));
  const manifests = objects.map((object) => ({ object, file: source, lineOf: () => 1 }));
  return { folder: folderOf({ ...planFile, bundles }, manifests, source), lostKeys };
}

/** Throws if one of the objects that the rollback applies is a Secret without its values. */
export function refuseLostValues({ lostKeys }: RestoredFolder, applied: readonly KubernetesObject[]): void {
  const lost = applied.flatMap((object) => {
    const keys = lostKeys.get(identityOf(object));
    return keys ? [`${describeObject(object)} (${keys.join(', ')})`] : [];
  });
  if (lost.length === 0) return;
  throw new Error(
    `the revision needs values that the cluster no longer has: ${lost.join(', ')}; the history holds no Secret's values, so put them back first, or deploy the old folder`,
  );
}

/**
 * Throws if the server would stop the rollback halfway, as for a field that another manages by now or a CRD's stored
 * version. Custom resources are not asked about, since their CRDs and webhooks may go back first.
 */
export async function refuseHalfway(
  api: Api,
  changed: readonly KubernetesObject[],
  forces: (object: KubernetesObject) => boolean,
): Promise<void> {
  const refusalOf = async (object: KubernetesObject): Promise<string[]> => {
    try {
      await api.with({ retrySeconds: 0 }).apply(object, { dryRun: true, force: forces(object) });
      return [];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === 422 && (await changesClaims(api, object))) return [];
      return error.code === 409 || error.code === 422 ? [explainRefusal(object, error)] : [];
    }
  };
  const asked = changed.filter((object) => !isCustom(object) && !isJob(object));
  const refusals = (await Promise.all(asked.map(refusalOf))).flat();
  if (refusals.length > 0) throw new Error(['the app cannot go back, so nothing was changed', ...refusals].join('\n'));
}
