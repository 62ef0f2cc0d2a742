import { Agent, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { Api } from '../../lib/cluster/api/api';
import { Transport } from '../../lib/cluster/api/transport';
import { isAbandoned, machineId } from '../../lib/cluster/plans/lease';

const codes: number[] = [];
const server = createServer((_, answer) => answer.writeHead(codes.shift() ?? 200, { connection: 'close' }).end('{}'));
beforeAll(() => new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve)));
afterAll(() => void server.close());

/** `logins` says, for each time that credentials are asked for, whether they can be had. */
function apiWith(logins: boolean[] = []) {
  const config = {
    getCurrentCluster: () => ({ server: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }),
    async applyToHTTPSOptions(options: object) {
      if (logins.shift() === false) throw new Error('the token service does not answer');
      Object.assign(options, { agent: new Agent() });
    },
  };
  const told: (string | undefined)[] = [];
  const api = new Api(new Transport({ config, forgetCredentials() {} } as never), {
    retrySeconds: 30,
    onRetry: (e) => told.push(e?.message),
  });
  return { api, told, ask: () => api.text({ method: 'GET', path: '/version' }) };
}

test('an outage is over once the server answers, even with a refusal', async () => {
  const { ask, told } = apiWith();
  codes.push(503, 404);
  await expect(ask()).rejects.toMatchObject({ code: 404 });
  expect(told).toEqual(['the server answered 503', undefined]);
});

test('credentials that fail in mid-plan are asked for again', async () => {
  const { ask, told } = apiWith([true, false, true]);
  codes.push(401);
  expect(await ask()).toBe('{}');
  expect(told).toEqual([expect.stringContaining('the token service does not answer'), undefined]);
});

test('credentials that have never worked are not waited for', async () => {
  await expect(apiWith([false, true]).ask()).rejects.toThrow("cannot get the kubeconfig's credentials");
});

test('a fresh Lease is abandoned only if its process has exited on this very machine', () => {
  const leaseFrom = (machine: string | undefined) => ({
    metadata: { annotations: { 'opsynth.dev/machine': machine ?? '' } },
    // No system has a process id this high.
    spec: { holderIdentity: `${hostname()} pid ${2 ** 30} (a)`, renewTime: new Date().toISOString() },
  });
  const { api } = apiWith();
  expect(isAbandoned(api, leaseFrom(machineId()))).toBe(process.platform === 'linux');
  expect(isAbandoned(api, leaseFrom(hostname()))).toBe(false);
});
