import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { suggestName } from '../../kubernetes/suggest';
import { readKubeconfig } from './files';
import type { ClusterEntry, UserEntry } from './model';

/** kubectl's flags for choosing a cluster. */
export interface ClusterFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
}

export interface ChosenContext {
  readonly name: string;
  readonly server: URL;
  readonly namespace?: string;
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
}

const accountFolder = '/var/run/secrets/kubernetes.io/serviceaccount';

/** In a pod, its ServiceAccount. */
function tryInCluster(): ChosenContext | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port, POD_NAMESPACE } = process.env;
  const [tokenFile, namespaceFile] = [`${accountFolder}/token`, `${accountFolder}/namespace`];
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  return {
    name: 'in-cluster',
    server: new URL(`https://${isIPv6(host) ? `[${host}]` : host}:${port}`),
    namespace: POD_NAMESPACE || (existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : undefined),
    cluster: { 'certificate-authority': `${accountFolder}/ca.crt` },
    user: { tokenFile },
  };
}

/** A server without a scheme is reached by TLS if the cluster says anything about certificates. */
function tryServerOf(cluster: ClusterEntry): URL | undefined {
  const { server = '' } = cluster;
  const usesTls =
    cluster['certificate-authority'] ?? cluster['certificate-authority-data'] ?? cluster['insecure-skip-tls-verify'];
  const url = server.includes('://') ? server : `${usesTls ? 'https' : 'http'}://${server}`;
  return URL.canParse(url) && /^https?:/i.test(url) ? new URL(url) : undefined;
}

/** The context that kubectl would use. Where kubectl would fall back on localhost:8080, this throws. */
export function chooseContext(flags: ClusterFlags): ChosenContext {
  const config = readKubeconfig(flags.kubeconfig);
  const name = flags.context || config.currentContext;
  const names = [...config.context.keys()];
  if (!name) {
    const inCluster = flags.kubeconfig ? undefined : tryInCluster();
    if (inCluster) return inCluster;
    if (names.length > 0)
      throw new Error(`the kubeconfig has no current context; pass --context with one of: ${names.join(', ')}`);
    throw new Error('no kubeconfig was found that has a context; pass --kubeconfig or set KUBECONFIG');
  }
  const context = config.context.get(name);
  if (!context) throw new Error(`the kubeconfig has no context '${name}'; ${suggestName(name, names)}`);
  const cluster = config.cluster.get(context.cluster ?? '');
  if (!cluster) throw new Error(`the context '${name}' names no cluster of the kubeconfig`);
  const server = tryServerOf(cluster);
  if (!server) throw new Error(`the kubeconfig's cluster '${context.cluster}' has no server such as https://HOST:PORT`);
  if (cluster['proxy-url'] && !URL.canParse(cluster['proxy-url']))
    throw new Error(
      `the proxy-url of the kubeconfig's cluster '${context.cluster}' is no URL such as http://HOST:PORT`,
    );
  const user = config.user.get(context.user ?? '');
  // Plain HTTP takes no credentials, so there the user does not matter.
  if (context.user && !user && server.protocol === 'https:') {
    const advice = suggestName(context.user, [...config.user.keys()]);
    throw new Error(`the context '${name}' names the user '${context.user}', which the kubeconfig lacks; ${advice}`);
  }
  return { name, server, namespace: context.namespace, cluster, user: user ?? {} };
}
