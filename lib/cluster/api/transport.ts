import { type Agent, request as httpRequest } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';
import type { Connection } from '../connect';
import { ApiError, errorOfAnswer, errorOfNetwork, hasCode } from './api-error';

export interface ApiRequest {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly body?: unknown;
  /** @default 'application/json' */
  readonly contentType?: string;
  /** It skips the queue and gives up sooner, as the renewal of a Lease must. */
  readonly urgent?: boolean;
}

export const maxRequestsInFlight = 16;
const silenceSeconds = { usual: 35, urgent: 8 };
const credentialsLifeMs = 60_000;

/** Sends single requests over kept connections, a bounded number at a time. */
export class Transport {
  readonly server: string;
  #clockOffsetMs?: number;
  #options?: { readonly value: Promise<RequestOptions>; readonly until: number };
  #hadCredentials = false;
  #inFlight = 0;
  readonly #queue = new Set<() => void>();

  constructor(
    readonly connection: Connection,
    private readonly onWarning: (text: string) => void = () => {},
  ) {
    this.server = connection.config.getCurrentCluster()?.server ?? '';
  }

  /** The time by the server's clock, to about a second. */
  serverNow(): number {
    return Date.now() + (this.#clockOffsetMs ?? 0);
  }

  /** The body of the answer. `ready` is awaited once the request's turn has come. */
  send(request: ApiRequest, signal?: AbortSignal, ready?: () => Promise<void>): Promise<string> {
    if (request.urgent) return this.#sendAuthenticated(request, signal);
    return this.inTurn(async () => {
      await ready?.();
      return this.#sendAuthenticated(request, signal);
    }, signal);
  }

  /** Starts a request once few enough others are in flight. */
  async inTurn<T>(request: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    if (this.#inFlight < maxRequestsInFlight) this.#inFlight++;
    else await new Promise<void>((resolve) => this.#queue.add(resolve));
    try {
      signal?.throwIfAborted();
      return await request();
    } finally {
      const [next] = this.#queue;
      if (next && this.#queue.delete(next)) next();
      else this.#inFlight--;
    }
  }

  async #sendAuthenticated(request: ApiRequest, signal?: AbortSignal): Promise<string> {
    const credentials = this.#credentials();
    try {
      return await this.#sendOnce(request, await credentials, signal);
    } catch (error) {
      if (!hasCode(error, 401)) throw error;
      // A token may have expired in mid-plan. Of the requests that it fails, the first renews it.
      if (this.#options?.value === credentials) {
        this.#options = undefined;
        this.connection.forgetCredentials();
      }
      return this.#sendOnce(request, await this.#credentials(), signal);
    }
  }

  #credentials(): Promise<RequestOptions> {
    const load = async (): Promise<RequestOptions> => {
      const options: RequestOptions = {};
      try {
        await this.connection.config.applyToHTTPSOptions(options);
      } catch (error) {
        this.#options = undefined;
        // A plugin that asks a cloud for its token fails in the same outages as the requests do.
        const reason = (error as Error).message.trim();
        throw new ApiError(`cannot get the kubeconfig's credentials: ${reason}`, this.#hadCredentials);
      }
      this.#hadCredentials = true;
      // The client's agent would open a connection for each request.
      Object.assign(options.agent as Agent, { keepAlive: true });
      return options;
    };
    if (!this.#options || this.#options.until < Date.now()) {
      this.#options = { value: load(), until: Date.now() + credentialsLifeMs };
    }
    return this.#options.value;
  }

  #sendOnce(request: ApiRequest, options: RequestOptions, signal?: AbortSignal): Promise<string> {
    const { method, path, query = {}, body, contentType = 'application/json', urgent } = request;
    const url = new URL(this.server + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, value);
    const text = body === undefined ? undefined : JSON.stringify(body);
    const headers = {
      ...options.headers,
      accept: 'application/json, */*',
      'user-agent': 'opsynth',
      ...(text !== undefined && { 'content-type': contentType, 'content-length': Buffer.byteLength(text) }),
    };
    const seconds = urgent ? silenceSeconds.urgent : silenceSeconds.usual;
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => reject(signal?.aborted ? signal.reason : errorOfNetwork(this.server, error));
      const open = url.protocol === 'http:' ? httpRequest : httpsRequest;
      const outgoing = open(url, { ...options, method, headers, signal, timeout: seconds * 1000 }, (answer) => {
        const chunks: Buffer[] = [];
        // The header is rounded down and arrives late, so the highest reading is the best.
        const offset = Date.parse(answer.headers.date ?? '') - Date.now();
        if (offset > (this.#clockOffsetMs ?? -Infinity)) this.#clockOffsetMs = offset;
        for (const warning of answer.headersDistinct.warning ?? []) {
          this.onWarning(warning.replace(/^299 - "(.*)"$/, '$1').replaceAll('\\"', '"'));
        }
        answer.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', fail);
        answer.on('end', () => {
          const [code, received] = [answer.statusCode ?? 0, Buffer.concat(chunks).toString()];
          if (code >= 200 && code < 300) resolve(received);
          else reject(errorOfAnswer(code, received));
        });
      });
      outgoing.on('timeout', () => outgoing.destroy(new Error(`no answer in ${seconds} s`)));
      outgoing.on('error', fail).end(text);
    });
  }
}
