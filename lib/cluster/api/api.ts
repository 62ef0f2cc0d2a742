import { groupOf, type KubernetesObject } from '../../kubernetes/object';
import { ApiError, hasCode, ignoring } from './api-error';
import { pause } from './pause';
import type { ApiRequest, Transport } from './transport';

export const fieldManager = 'opsynth';

/** How the requests of one piece of work behave. */
export interface Manner {
  readonly signal?: AbortSignal;
  /** For how long passing errors are retried. */
  readonly retrySeconds: number;
  /** Told of each error that is retried, and with nothing once the request has gone through. */
  readonly onRetry?: (error?: ApiError) => void;
  /** Awaited before each request that changes something. */
  readonly beforeWrite?: () => Promise<void>;
  readonly urgent?: boolean;
}

interface ServedKind {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

type Query = ApiRequest['query'];

/** The server does not serve a kind. */
export class UnknownKindError extends ApiError {
  constructor({ apiVersion, kind }: KubernetesObject) {
    super(`the server has no kind ${kind} in ${apiVersion}; install its CRD first`, false, 404);
  }
}

export function reference(apiVersion: string, kind: string, namespace?: string, name?: string): KubernetesObject {
  return { apiVersion, kind, metadata: { namespace, name } };
}

/** Reads and writes objects of any kind as plain data, which the client's typed classes would not keep whole. */
export class Api {
  constructor(
    readonly transport: Transport,
    readonly manner: Manner = { retrySeconds: 8 },
    private readonly served = new Map<string, Promise<readonly ServedKind[]>>(),
  ) {}

  with(manner: Partial<Manner>): Api {
    return new Api(this.transport, { ...this.manner, ...manner }, this.served);
  }

  /** Where an object that names no namespace goes, as with kubectl. */
  get defaultNamespace(): string {
    const { config } = this.transport.connection;
    return config.getContextObject(config.getCurrentContext())?.namespace || 'default';
  }

  async retrying<T>(attempt: () => Promise<T>): Promise<T> {
    const { signal, retrySeconds, onRetry } = this.manner;
    const deadline = Date.now() + retrySeconds * 1000;
    for (let failures = 0; ; failures++) {
      try {
        const result = await attempt();
        if (failures > 0) onRetry?.();
        return result;
      } catch (error) {
        const isPassing = error instanceof ApiError && error.isPassing;
        // An answer such as 404 ends the outage too.
        if (failures > 0 && error instanceof ApiError && !isPassing) onRetry?.();
        if (!isPassing || Date.now() >= deadline) throw error;
        onRetry?.(error);
        await pause(Math.min(200 * 2 ** failures, 3000) * (0.5 + Math.random() / 2), signal);
      }
    }
  }

  text(request: ApiRequest): Promise<string> {
    const { signal, beforeWrite, urgent } = this.manner;
    const ready = request.method === 'GET' ? undefined : beforeWrite;
    return this.retrying(() => this.transport.send({ ...request, urgent }, signal, ready));
  }

  async json<T>(request: ApiRequest): Promise<T> {
    const text = await this.text(request);
    try {
      return JSON.parse(text) as T;
    } catch {
      throw new ApiError(`${this.transport.server} does not answer as a Kubernetes API server does`, false);
    }
  }

  /** Undefined if there is no such object, or no such kind. */
  async get<T = KubernetesObject>(object: KubernetesObject): Promise<T | undefined> {
    return this.#call<T>(object, { method: 'GET' }).catch(ignoring(404));
  }

  /** The objects of a kind in the reference's namespace. */
  async list<T>({ apiVersion, kind, metadata }: KubernetesObject, query?: Query): Promise<T[]> {
    const collection = reference(apiVersion, kind, metadata?.namespace);
    const { items } = await this.#call<{ items: T[] }>(collection, { method: 'GET', query });
    return items.map((item) => ({ ...item, apiVersion, kind }));
  }

  /** The objects of a kind in all namespaces. */
  async listEverywhere<T>(object: KubernetesObject): Promise<T[]> {
    const { apiVersion, kind } = object;
    const path = `${rootOf(apiVersion)}/${(await this.#findKind(object)).name}`;
    const { items } = await this.json<{ items: T[] }>({ method: 'GET', path });
    return items.map((item) => ({ ...item, apiVersion, kind }));
  }

  /** Strict server-side apply. */
  apply(object: KubernetesObject, options: { force?: boolean; dryRun?: boolean } = {}): Promise<KubernetesObject> {
    const query = {
      fieldManager,
      fieldValidation: 'Strict',
      force: options.force ? 'true' : undefined,
      dryRun: options.dryRun ? 'All' : undefined,
    };
    return this.#call(object, { method: 'PATCH', query, body: object, contentType: 'application/apply-patch+yaml' });
  }

  create<T>(object: KubernetesObject, { dryRun = false } = {}): Promise<T> {
    const collection = reference(object.apiVersion, object.kind, object.metadata?.namespace);
    return this.#call(collection, { method: 'POST', query: { dryRun: dryRun ? 'All' : undefined }, body: object });
  }

  replace<T>(object: KubernetesObject): Promise<T> {
    return this.#call(object, { method: 'PUT', body: object });
  }

  async mergePatch(object: KubernetesObject, body: object): Promise<void> {
    await this.#call(object, { method: 'PATCH', body, contentType: 'application/merge-patch+json' });
  }

  jsonPatch(
    object: KubernetesObject,
    operations: readonly object[],
    { dryRun = false } = {},
  ): Promise<KubernetesObject> {
    const query = { dryRun: dryRun ? 'All' : undefined };
    return this.#call(object, { method: 'PATCH', query, body: operations, contentType: 'application/json-patch+json' });
  }

  /** The object in a version that the server has of its kind: its own if possible. Undefined if there is none. */
  async inServedVersion(object: KubernetesObject): Promise<KubernetesObject | undefined> {
    const isServed = (each: KubernetesObject): Promise<unknown> => this.#findKind(each).catch(ignoring(404));
    if (await isServed(object)) return object;
    const path = `/apis/${groupOf(object.apiVersion)}`;
    const group = await this.json<{ versions?: { groupVersion: string }[] }>({ method: 'GET', path }).catch(
      ignoring(404),
    );
    for (const { groupVersion: apiVersion } of group?.versions ?? []) {
      if (await isServed({ ...object, apiVersion })) return { ...object, apiVersion };
    }
    return undefined;
  }

  /** Starts a deletion; an object that is not there is fine. */
  async delete(object: KubernetesObject, options: object = {}): Promise<void> {
    await this.#call(object, { method: 'DELETE', body: options }).catch(ignoring(404));
  }

  async #call<T>(object: KubernetesObject, request: Omit<ApiRequest, 'path'>): Promise<T> {
    const { name, namespace = this.defaultNamespace } = object.metadata ?? {};
    const served = await this.#findKind(object);
    const parts = [...(served.namespaced ? ['namespaces', namespace] : []), served.name, ...(name ? [name] : [])];
    return this.json({ ...request, path: [rootOf(object.apiVersion), ...parts.map(encodeURIComponent)].join('/') });
  }

  async #findKind(object: KubernetesObject): Promise<ServedKind> {
    const { apiVersion, kind } = object;
    const find = async (): Promise<ServedKind | undefined> => {
      const kinds = this.#kindsOf(apiVersion);
      let found;
      try {
        found = (await kinds).find((each) => each.kind === kind && !each.name.includes('/'));
      } finally {
        // Its CRD may come later, so only answers that have the kind are kept.
        if (!found && this.served.get(apiVersion) === kinds) this.served.delete(apiVersion);
      }
      return found;
    };
    const wasKept = this.served.has(apiVersion);
    const served = (await this.retrying(find)) ?? (wasKept ? await this.retrying(find) : undefined);
    if (!served) throw new UnknownKindError(object);
    return served;
  }

  /** Shared by all who ask at once, and so sent without any one's signal. */
  #kindsOf(apiVersion: string): Promise<readonly ServedKind[]> {
    let kinds = this.served.get(apiVersion);
    if (!kinds) {
      kinds = new Api(this.transport, { retrySeconds: 0 })
        .json<{ resources?: ServedKind[] }>({ method: 'GET', path: rootOf(apiVersion) })
        .then(
          ({ resources = [] }) => resources,
          (error: unknown) => (hasCode(error, 404) ? [] : Promise.reject(error)),
        );
      this.served.set(apiVersion, kinds);
    }
    return kinds;
  }
}

function rootOf(apiVersion: string): string {
  return `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`;
}
