import { Agent, request } from 'node:https';
import type { KubernetesObject } from '../../../lib/kubernetes/object';
import { kubernetesApi } from '../../../lib/kubernetes/schema';
import { targetOf } from '../../../lib/kubernetes/versions';
import { kubectl } from '../../support/kubectl';

/** Dry runs against the test cluster, over connections that stay open. */
export function connectForDryRuns() {
  const config = JSON.parse(kubectl(['config', 'view', '--raw', '--minify', '--flatten', '-o', 'json']));
  const [{ cluster }] = config.clusters;
  const [{ user }] = config.users;
  const decode = (data?: string) => (data === undefined ? undefined : Buffer.from(data, 'base64'));
  const agent = new Agent({
    keepAlive: true,
    ca: decode(cluster['certificate-authority-data']),
    cert: decode(user['client-certificate-data']),
    key: decode(user['client-key-data']),
  });
  const headers = {
    'content-type': 'application/apply-patch+yaml',
    ...(user.token && { authorization: `Bearer ${user.token}` }),
  };
  const version = targetOf(JSON.parse(kubectl(['get', '--raw', '/version'])).gitVersion);

  function dryRun(object: KubernetesObject, namespace: string) {
    const { apiVersion, kind, metadata } = object;
    // Without a name there is no address to apply to.
    if (typeof metadata?.name !== 'string' || metadata.name === '') return Promise.resolve('no name');
    // The custom resources of tests are namespaced, with a regular plural.
    const { plural, namespaced } = kubernetesApi(version).kinds[`${apiVersion}/${kind}`] ?? {
      plural: `${kind.toLowerCase()}s`,
      namespaced: true,
    };
    const collection = `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespaced ? `/namespaces/${metadata.namespace ?? namespace}` : ''}/${plural}`;
    const path = `${collection}/${encodeURIComponent(metadata.name)}?dryRun=All&fieldValidation=Strict&fieldManager=differential&force=true`;
    return new Promise<string | undefined>((resolve, reject) => {
      const call = request(cluster.server, { agent, headers, path, method: 'PATCH' }, (response) => {
        let body = '';
        response.setEncoding('utf8').on('data', (chunk) => (body += chunk));
        response.on('end', () => {
          const status = response.statusCode ?? 0;
          if ([401, 429, 503, 504].includes(status)) reject(new Error(`the server gave no verdict: ${body}`));
          else resolve(status < 300 ? undefined : body.startsWith('{') ? JSON.parse(body).message : `status ${status}`);
        });
      });
      call.on('error', reject).end(JSON.stringify(object));
    });
  }

  /** Why a strict server-side apply refuses the object; undefined if it accepts it. */
  async function refusalOf(object: KubernetesObject, namespace: string) {
    // One reset may be an idle connection that closed. Every time, it is a request that the server cannot handle.
    for (let attempt = 0; attempt < 3; attempt++) {
      try {
        return await dryRun(object, namespace);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ECONNRESET') throw error;
      }
    }
    return 'the server hangs up';
  }

  return { version, refusalOf, close: () => agent.destroy() };
}

export type Server = ReturnType<typeof connectForDryRuns>;
