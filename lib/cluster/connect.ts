import type { Agent, ClientRequest } from 'node:http';
import type { RequestOptions } from 'node:https';
import type * as Client from '@kubernetes/client-node' with { 'resolution-mode': 'import' };
import { type ChosenContext, chooseContext, type ClusterFlags } from './kubeconfig/context';
import { type Headers, impersonationHeaders, Login } from './kubeconfig/login';
import { proxyFor } from './kubeconfig/proxy';

export type { ClusterFlags };

export interface Connection {
  readonly client: typeof Client;
  /** It has the chosen context alone. */
  readonly config: Client.KubeConfig;
  /** Such as `staging at https://10.0.0.1:6443`, to be shown before anything is changed. */
  readonly description: string;
  /** Makes the next request log in anew. */
  readonly forgetCredentials: () => void;
}

function configOf(client: typeof Client, chosen: ChosenContext, authProvider?: object): Client.KubeConfig {
  const { name, server, namespace, cluster } = chosen;
  const caData = cluster['certificate-authority-data'];
  const config = new client.KubeConfig();
  config.loadFromOptions({
    currentContext: name,
    contexts: [{ name, cluster: name, user: name, namespace }],
    users: [{ name, authProvider }],
    clusters: [
      {
        name,
        server: server.origin + server.pathname.replace(/\/$/, ''),
        caData,
        caFile: caData ? undefined : cluster['certificate-authority'],
        // Without this the client refuses plain HTTP, such as that of `kubectl proxy`.
        skipTLSVerify: cluster['insecure-skip-tls-verify'] === true || server.protocol === 'http:',
        tlsServerName: cluster['tls-server-name'],
        proxyUrl: cluster['proxy-url'] ?? proxyFor(server, process.env),
      },
    ],
  });
  return config;
}

/** The client's typed calls join a repeated header with commas, which the server would read as one group's name. */
function keepRepeated(config: Client.KubeConfig, headers: Headers): void {
  const authenticate = config.applySecurityAuthentication.bind(config);
  config.applySecurityAuthentication = async (context) => {
    await authenticate(context);
    const agent = context.getAgent() as Agent & { addRequest(request: ClientRequest, options: object): void };
    const addRequest = agent.addRequest.bind(agent);
    agent.addRequest = (request, options) => {
      for (const [name, values] of Object.entries(headers)) request.setHeader(name, values);
      addRequest(request, options);
    };
  };
}

/**
 * Reads the kubeconfig; nothing is sent yet. The client's own reader and logins differ from kubectl's, so it gets only
 * their results. It is an ES module and slow to load, so it is loaded only here.
 */
export async function connect(flags: ClusterFlags): Promise<Connection> {
  const chosen = chooseContext(flags);
  const { name, server, cluster, user } = chosen;
  const impersonation = impersonationHeaders(user);
  const client = await import('@kubernetes/client-node');
  const config = configOf(client, chosen);
  const provider = user['auth-provider'] && configOf(client, chosen, user['auth-provider']);
  const login = new Login(user, cluster);

  async function applyAuthentication(_: unknown, options: RequestOptions): Promise<void> {
    const provided: RequestOptions = {};
    // Like kubectl, this sends no credentials in the clear.
    const isSecure = server.protocol === 'https:';
    if (isSecure) await provider?.applyToHTTPSOptions(provided);
    const { headers, ...certificate } = isSecure ? await login.credentials() : { headers: {} };
    Object.assign(options, certificate, { headers: { ...provided.headers, ...headers, ...impersonation } });
  }
  config.addAuthenticator({ isAuthProvider: () => true, applyAuthentication });
  keepRepeated(config, impersonation);
  const description = `${name} at ${config.getCurrentCluster()?.server}${user.as ? ` as ${user.as}` : ''}`;
  return { client, config, description, forgetCredentials: () => login.forget() };
}
