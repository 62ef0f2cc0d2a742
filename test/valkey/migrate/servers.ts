import { type ChildProcess, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import Client from 'iovalkey';
import { temporaryFolder } from '../../support/temporary';
import { password, program, until } from '../backup/local';

export type Config = Record<string, string | number>;

export interface Server {
  client: Client;
  port: number;
  child: ChildProcess;
}

/** Servers on this machine. `port` is the one that a Job is given. */
export interface Store {
  primaries: Client[];
  servers: Server[];
  port: number;
  isSharded: boolean;
}

const started: Server[] = [];

function stop({ client, child }: Server) {
  client.disconnect();
  child.kill('SIGKILL');
}

afterAll(() => started.forEach(stop));

export const stopStore = ({ servers }: Store) => servers.forEach(stop);

export const valkey = () => program('valkey-server');

function isFree(port: number) {
  return new Promise<boolean>((resolve) => {
    const server = createServer().on('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}

function isListening(path: string) {
  return new Promise<boolean>((resolve) => {
    const socket = connect(path, () => resolve(Boolean(socket.destroy()))).on('error', () => resolve(false));
  });
}

/** Redis 6.2 has its cluster bus 10,000 above its port. Both lie below those that the kernel hands out. */
export async function freePort() {
  for (;;) {
    const port = randomInt(12_000, 22_000);
    if ((await isFree(port)) && (await isFree(port + 10_000))) return port;
  }
}

/** `tls` is a folder with a certificate. `lines` go into the file as they are. */
export async function startServer(
  path: string,
  { tls, ...config }: Config = {},
  lines: string[] = [],
  flags: string[] = [],
) {
  const port = await freePort();
  const secured = tls && {
    ...{ port: 0, 'tls-port': port, 'tls-cluster': 'yes', 'tls-replication': 'yes' },
    ...{ 'tls-ca-cert-file': `${tls}/ca.crt`, 'tls-cert-file': `${tls}/tls.crt`, 'tls-key-file': `${tls}/tls.key` },
  };
  const data = flags.length === 0 && {
    save: '',
    masterauth: password,
    'repl-diskless-sync-delay': 0,
    'repl-ping-replica-period': 1,
  };
  const all = { port, bind: '127.0.0.1', unixsocket: 'socket', requirepass: password, ...data, ...secured, ...config };
  const text = Object.entries(all).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  const cwd = temporaryFolder({ conf: [...text, ...lines, ''].join('\n') });
  const child = spawn(path, [join(cwd, 'conf'), ...flags], { cwd, stdio: 'ignore' });
  await until(async () => (await isListening(join(cwd, 'socket'))) || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error(`${path} did not start`);
  const client = new Client({
    path: join(cwd, 'socket'),
    password: String(all.requirepass),
    enableReadyCheck: false,
    retryStrategy: null,
    disconnectTimeout: 0,
  });
  const server = { client: client.on('error', () => undefined), port, child };
  started.push(server);
  return server;
}

export async function startSingle(path: string, config: Config = {}): Promise<Store> {
  const server = await startServer(path, config);
  return { primaries: [server.client], servers: [server], port: server.port, isSharded: false };
}

export async function startSharded(path: string, shards: number, config: Config = {}): Promise<Store> {
  const servers: Server[] = [];
  const edge = (index: number) => Math.round((16384 * index) / shards);
  for (let index = 0; index < shards; index++) {
    const server = await startServer(path, { 'cluster-enabled': 'yes', ...config });
    const slots = Array.from({ length: edge(index + 1) - edge(index) }, (_, slot) => edge(index) + slot);
    await server.client.call('CLUSTER', 'SET-CONFIG-EPOCH', index + 1);
    await server.client.call('CLUSTER', ['ADDSLOTS', ...slots]);
    for (const { port } of servers) await server.client.call('CLUSTER', 'MEET', '127.0.0.1', port);
    servers.push(server);
  }
  for (const { client } of servers)
    await until(async () => /cluster_state:ok/.test(await client.call('CLUSTER', 'INFO')));
  return { primaries: servers.map(({ client }) => client), servers, port: servers[0].port, isSharded: true };
}

/** A primary, a replica, and a Sentinel that knows them as `mymaster`. */
export async function startWatched(path: string, config: Config = {}): Promise<Store> {
  const primary = await startServer(path, config);
  const replica = await startServer(path, config, [`replicaof 127.0.0.1 ${primary.port}`]);
  const watching = [
    `sentinel monitor mymaster 127.0.0.1 ${primary.port} 1`,
    `sentinel auth-pass mymaster ${JSON.stringify(password)}`,
  ];
  const sentinel = await startServer(path, config, watching, ['--sentinel']);
  return { primaries: [primary.client], servers: [primary, replica, sentinel], port: sentinel.port, isSharded: false };
}
