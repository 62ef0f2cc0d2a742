import { existsSync } from 'node:fs';
import type * as Client from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { suggestName } from '../kubernetes/suggest';

/** kubectl's flags for choosing a cluster. */
export interface ClusterFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
}

export interface Connection {
  readonly client: typeof Client;
  readonly config: Client.KubeConfig;
}

/** Reads the kubeconfig; nothing is sent yet. The client is an ES module and slow to load, so it is loaded only here. */
export async function connect({ kubeconfig, context }: ClusterFlags): Promise<Connection> {
  const client = await import('@kubernetes/client-node');
  const config = new client.KubeConfig();
  if (kubeconfig !== undefined && !existsSync(kubeconfig))
    throw new Error(`--kubeconfig: there is no file ${kubeconfig}`);
  try {
    if (kubeconfig === undefined) config.loadFromDefault();
    else config.loadFromFile(kubeconfig);
  } catch (error) {
    // The parser quotes the lines around a mistake, and those may hold a token.
    const [reason] = (error as Error).message.split('\n');
    throw new Error(`cannot read the kubeconfig${kubeconfig === undefined ? '' : ` ${kubeconfig}`}: ${reason}`, {
      cause: error,
    });
  }
  // With no kubeconfig at all, the client makes up a context for localhost:8080.
  if (
    config.getCurrentContext() === 'loaded-context' &&
    config.getCurrentCluster()?.server === 'http://localhost:8080'
  ) {
    throw new Error('no kubeconfig was found; pass --kubeconfig or set KUBECONFIG');
  }
  const name = context ?? config.getCurrentContext();
  const names = config.getContexts().map((each) => each.name);
  if (!name) throw new Error(`the kubeconfig has no current context; pass --context with one of: ${names.join(', ')}`);
  if (!names.includes(name)) throw new Error(`the kubeconfig has no context '${name}'; ${suggestName(name, names)}`);
  config.setCurrentContext(name);
  return { client, config };
}
