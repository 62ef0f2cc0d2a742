import { Agent, get } from 'node:https';
import { text } from 'node:stream/consumers';
import { kubectl } from './kubectl';

let server: ReturnType<typeof connect> | undefined;

function connect() {
  const config = JSON.parse(kubectl(['config', 'view', '--raw', '--minify', '--flatten', '-o', 'json']));
  const [{ cluster }, { user }] = [config.clusters[0], config.users[0]];
  const decoded = (data?: string) => data && Buffer.from(data, 'base64');
  const agent = new Agent({
    keepAlive: true,
    ca: decoded(cluster['certificate-authority-data']),
    cert: decoded(user['client-certificate-data']),
    key: decoded(user['client-key-data']),
  });
  return { url: cluster.server, agent, headers: user.token ? { authorization: `Bearer ${user.token}` } : {} };
}

/** For polling. Starting kubectl every second would take more of the processor than the pods under test do. */
export function readFromServer(path: string) {
  const { url, ...options } = (server ??= connect());
  return new Promise<string>((resolve, reject) => {
    get(url + path, options, (answer) =>
      text(answer).then((body) => (answer.statusCode === 200 ? resolve(body) : reject(new Error(body))), reject),
    ).on('error', reject);
  }).then(JSON.parse);
}

/** For a `Transport` within a test, where the Kubernetes client cannot be loaded. */
export function connectionToServer() {
  const { url, agent, headers } = (server ??= connect());
  const config = {
    getCurrentCluster: () => ({ server: url }),
    applyToHTTPSOptions: async (options: { headers?: object }) =>
      void Object.assign(options, { agent, headers: { ...options.headers, ...headers } }),
  };
  return { config, forgetCredentials() {} } as never;
}
