import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { knownProviders, providerOf } from '../../../lib/valkey/backup/providers';
import { describeWith, setting } from '../../support/settings';

const rclone = (args: string[], env = {}) =>
  promisify(execFile)(setting('OPSYNTH_TEST_RCLONE'), ['--config', '/dev/null', ...args], { env, maxBuffer: 1e8 });

/** What rclone sends in order to delete a file, to a server that has every file. */
async function requestAs(provider: string) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response.writeHead(200, { 'Content-Length': 0, 'Last-Modified': new Date().toUTCString() }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const remote = {
    ...{ TYPE: 's3', PROVIDER: provider, ACCESS_KEY_ID: 'a', SECRET_ACCESS_KEY: 'b' },
    ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  };
  const env = Object.fromEntries(Object.entries(remote).map(([key, value]) => [`RCLONE_CONFIG_STORE_${key}`, value]));
  await rclone(['deletefile', 'store:backups/file'], env).finally(() => server.close());
  const { url, headers } = requests.find(({ method }) => method === 'DELETE');
  return { namesOperation: url.includes('x-id='), signsEncoding: headers.authorization.includes('accept-encoding') };
}

describeWith(['OPSYNTH_TEST_RCLONE'], "rclone of the default image's version", () => {
  test('knows the providers that we know', async () => {
    const backends = JSON.parse((await rclone(['config', 'providers'])).stdout);
    const { Examples } = backends.find(({ Name }) => Name === 's3').Options.find(({ Name }) => Name === 'provider');
    expect(knownProviders().sort()).toEqual(Examples.map(({ Value }) => Value).sort());
  });

  // Google refuses that parameter, and changes that header before it checks the signature.
  test("leaves out what Google refuses, but only under the provider that we choose for Google's endpoint", async () => {
    const provider = providerOf({ bucket: 'backups', endpoint: 'https://storage.googleapis.com' });
    expect(await requestAs(provider)).toEqual({ namesOperation: false, signsEncoding: false });
    expect(await requestAs('Gcs')).toEqual({ namesOperation: true, signsEncoding: true });
  });
});
