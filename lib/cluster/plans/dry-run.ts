import { tryOwnedPart } from '../../diff/owned';
import { tryClaimChange } from '../../diff/valkey';
import { definedGroupKind, isCrd } from '../../kubernetes/crd';
import { describeObject, groupKindOf, identityOf, type KubernetesObject } from '../../kubernetes/object';
import { healthOf } from '../../plan/health';
import { type Api, fieldManager } from '../api/api';
import { ApiError, hasCode } from '../api/api-error';
import { isJob, lingering, runsAgain } from './apply';
import { explainRefusal, isImmutableError } from './apply-errors';
import { claimsOf, pipedObjects } from './delete';
import { diffObjects } from './object-diff';
import { readerPod } from './pipe';
import type { PreparedRun } from './prepare';
import { batchesOf } from './step-context';
import { pathsOf, type Work } from './tree';

export type Verb = 'create' | 'change' | 'replace' | 'delete' | 'store' | 'unchanged' | 'refused';

/** What would happen to one object. */
export interface Effect {
  readonly verb: Verb;
  readonly object: string;
  readonly note?: string;
  readonly diff?: readonly string[];
}

class DryRun {
  /** What earlier steps would have made or deleted. The server knows of neither. */
  readonly #made = new Set<string>();
  readonly #deleted = new Set<string>();

  constructor(
    private readonly api: Api,
    private readonly run: PreparedRun,
    private readonly forces: (object: KubernetesObject) => boolean,
  ) {}

  async effectsOf(work: Work): Promise<Effect[]> {
    const { run } = this;
    const effects: Effect[] = [];
    for (const batch of batchesOf(run, work.apply)) {
      effects.push(
        ...(await Promise.all(batch.map(({ key, object }) => this.#apply(object, runsAgain(run, work, key))))),
      );
    }
    for (const { pod } of work.pipes) effects.push(await this.#apply(readerPod(run.objectOf(pod)), true));
    for (const each of pipedObjects(work.pipes, run.objectOf)) {
      effects.push({ verb: 'store', object: describeObject(each), note: "from the pod's files" });
    }
    const doomed = [
      ...work.delete.map(run.objectOf),
      ...pipedObjects(work.unpipes, run.objectOf),
      ...(work.prune ?? []),
    ];
    const claims = work.deletesClaims ? await Promise.all(doomed.map((each) => claimsOf(this.api, each))) : [];
    return [...effects, ...(await Promise.all([...doomed, ...claims.flat()].map((each) => this.#delete(each))))];
  }

  async #delete(object: KubernetesObject): Promise<Effect> {
    const identity = identityOf(object);
    const exists = this.#made.delete(identity) || (!this.#deleted.has(identity) && (await this.api.get(object)));
    this.#deleted.add(identity);
    return { verb: exists ? 'delete' : 'unchanged', object: describeObject(object) };
  }

  async #apply(given: KubernetesObject, again: boolean): Promise<Effect> {
    const object = isJob(given) ? lingering(given) : given;
    const name = describeObject(object);
    let live: KubernetesObject | undefined;
    try {
      live = await this.api.get(object);
      if (live && this.#deleted.delete(identityOf(object)))
        return { verb: 'create', object: name, diff: diffObjects(undefined, object) };
      if (live && isJob(object) && (again || healthOf(live).state === 'failed'))
        return { verb: 'replace', object: name, note: 'it runs again' };
      const diff = diffObjects(live, await this.api.apply(object, { dryRun: true, force: this.forces(object) }));
      if (diff.length > 0) this.#noteMade(object);
      return { verb: !live ? 'create' : diff.length > 0 ? 'change' : 'unchanged', object: name, diff };
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === undefined) throw error;
      if (isJob(object) && isImmutableError(error))
        return { verb: 'replace', object: name, note: 'it has changed, and so runs again' };
      if (live && hasCode(error, 422) && tryClaimChange(live, object)) {
        const diff = diffObjects(tryOwnedPart(live, fieldManager) ?? live, object);
        return { verb: 'replace', object: name, note: 'its claims change, and its pods stay meanwhile', diff };
      }
      const need = this.#unmetNeed(object, error);
      if (!need) return { verb: 'refused', object: name, note: explainRefusal(object, error).slice(name.length + 2) };
      this.#noteMade(object);
      const note = `the server can check it only once ${need} is applied`;
      return live
        ? { verb: 'change', object: name, note }
        : { verb: 'create', object: name, note, diff: diffObjects(undefined, object) };
    }
  }

  #noteMade(object: KubernetesObject): void {
    this.#made.add(identityOf(object));
    if (isCrd(object)) this.#made.add(definedGroupKind(object));
  }

  /** What the server misses only because this run has changed nothing. */
  #unmetNeed(object: KubernetesObject, error: ApiError): string | undefined {
    if (this.#made.has(groupKindOf(object)) && !hasCode(error, 403, 409)) return 'its CRD';
    const namespace = object.metadata?.namespace ?? this.api.defaultNamespace;
    if (hasCode(error, 404) && /^namespaces /.test(error.message) && this.#made.has(`/Namespace//${namespace}`))
      return 'its Namespace';
    const [, account] = /serviceaccount "(.*?)" not found/.exec(error.message) ?? [];
    return account && this.#made.has(`/ServiceAccount/${namespace}/${account}`) ? 'its ServiceAccount' : undefined;
  }
}

/** Asks the server what each unfinished step would do. It changes nothing, the state included. */
export async function* dryRun(
  api: Api,
  run: PreparedRun,
  forces: (object: KubernetesObject) => boolean,
): AsyncGenerator<{ path: string; effects: Effect[] }> {
  const dry = new DryRun(api, run, forces);
  for (const [{ work, state }, path] of pathsOf(run.tree)) {
    if (work && state !== 'complete') yield { path, effects: await dry.effectsOf(work) };
  }
}
