import type * as Client from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import type { Connection } from '../connect';

/** One pod, and the clients that reach it. */
export interface PodApi extends Connection {
  readonly core: Client.CoreV1Api;
  readonly authorization: Client.AuthorizationV1Api;
  readonly namespace: string;
  readonly name: string;
}

export function podApi(connection: Connection, namespace: string, name: string): PodApi {
  const { client, config } = connection;
  const core = config.makeApiClient(client.CoreV1Api);
  return { ...connection, core, authorization: config.makeApiClient(client.AuthorizationV1Api), namespace, name };
}

/** The HTTP status of a failed request, if the server answered. */
export function statusOf(error: unknown): number | undefined {
  const { code } = error as { code?: unknown };
  return typeof code === 'number' ? code : undefined;
}

/** The server's own words, without the headers that the client adds. A WebSocket fails with an event, not an Error. */
export function reasonOf(error: unknown): string {
  const { body, message } = error as { body?: unknown; message?: string };
  if (typeof body !== 'string') return message ?? String(error);
  try {
    return (JSON.parse(body) as { message?: string }).message ?? body;
  } catch {
    return body.trim();
  }
}
