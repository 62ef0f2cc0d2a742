// Times the Job of the plan migrate beside `valkey-cli --pipe`, on servers of its own on this machine.
// Needs valkey-server and valkey-cli, on PATH or in the folder OPSYNTH_TEST_VALKEY.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { loadavg, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { migrationScripts } from '../lib/valkey/migrate/scripts';
import { compare, type Cost, judge } from './compare';

interface Server {
  readonly port: string;
  readonly bus: string;
}

const keyCount = 1_000_000;
const rounds = Number(process.env.ROUNDS ?? 3);
const folder = mkdtempSync(join(tmpdir(), 'opsynth-bench-'));
const PATH = [process.env.OPSYNTH_TEST_VALKEY, process.env.PATH].filter(Boolean).join(delimiter);
const children: ChildProcess[] = [];

function ask({ port }: Server, args: readonly (string | number)[], input?: Buffer): string {
  const all = ['-e', '-p', port, ...args.map(String)];
  return execFileSync('valkey-cli', all, { env: { PATH }, input, encoding: 'utf8', stdio: 'pipe' });
}

async function until(server: Server, command: readonly string[], answer: string): Promise<void> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
    try {
      if (ask(server, command).includes(answer)) return;
    } catch {
      // It is still starting.
    }
  }
  throw new Error(`the server at port ${server.port} does not answer ${answer}`);
}

async function freePort(): Promise<string> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return String(port);
}

async function startServer(clustered: 'yes' | 'no'): Promise<Server> {
  const server = { port: await freePort(), bus: await freePort() };
  const config = {
    port: server.port,
    bind: '127.0.0.1',
    save: '',
    'cluster-enabled': clustered,
    'cluster-port': server.bus,
  };
  const args = Object.entries(config).flatMap(([name, value]) => [`--${name}`, value]);
  children.push(
    spawn('valkey-server', args, { cwd: mkdtempSync(join(folder, 'server')), env: { PATH }, stdio: 'ignore' }),
  );
  await until(server, ['PING'], 'PONG');
  return server;
}

async function startCluster(shards: number): Promise<Server[]> {
  const servers: Server[] = [];
  const edge = (index: number): number => Math.round((16384 * index) / shards);
  for (let index = 0; index < shards; index++) {
    const server = await startServer('yes');
    ask(server, ['CLUSTER', 'SET-CONFIG-EPOCH', index + 1]);
    ask(server, ['CLUSTER', 'ADDSLOTSRANGE', edge(index), edge(index + 1) - 1]);
    for (const { port, bus } of servers) ask(server, ['CLUSTER', 'MEET', '127.0.0.1', port, bus]);
    servers.push(server);
  }
  for (const server of servers) await until(server, ['CLUSTER', 'INFO'], 'cluster_state:ok');
  return servers;
}

/** Times `load` on empty servers, and checks that all keys have arrived. */
function timed(servers: readonly Server[], load: () => void): Cost {
  for (const server of servers) ask(server, ['FLUSHALL', 'SYNC']);
  const start = performance.now();
  load();
  const seconds = (performance.now() - start) / 1000;
  const found = servers.reduce((sum, server) => sum + Number(ask(server, ['DBSIZE'])), 0);
  if (found !== keyCount) throw new Error(`${found} keys have arrived`);
  return { seconds, megabytes: 0 };
}

function move(source: Server, targets: readonly Server[]): Cost {
  const work = mkdtempSync(join(folder, 'work'));
  const env = {
    ...{
      PATH,
      WORK_DIR: work,
      RESULT_FILE: join(work, 'result'),
      EXISTING: 'refuse',
      UNMOVABLE: 'refuse',
      FOLLOW: 'false',
    },
    ...{ SOURCE_HOST: '127.0.0.1', SOURCE_PORT: source.port },
    ...{ VALKEY_HOST: '127.0.0.1', VALKEY_PORT: targets[0]?.port, SHARDED: String(targets.length > 1) },
  };
  const cost = timed(targets, () => execFileSync('sh', [join(folder, 'migrate.sh')], { env }));
  const result = readFileSync(env.RESULT_FILE, 'utf8');
  if (!result.startsWith(`Moved and verified ${keyCount} keys`)) throw new Error(result);
  return cost;
}

async function main(): Promise<void> {
  for (const [name, text] of Object.entries(migrationScripts())) writeFileSync(join(folder, name), text);
  const bulk = (text: string): string => `$${text.length}\r\n${text}\r\n`;
  const set = (_: unknown, index: number): string =>
    `*3\r\n${bulk('SET')}${bulk(`key:${index}`)}${bulk(`value:${index}`)}`;
  const commands = Buffer.from(Array.from({ length: keyCount }, set).join(''));
  const [source, single, cluster] = [await startServer('no'), await startServer('no'), await startCluster(3)];
  const costs = compare(rounds, {
    'valkey-cli --pipe': () => timed([source], () => ask(source, ['--pipe'], commands)),
    'A move into one server': () => move(source, [single]),
    'A move into three shards': () => move(source, cluster),
  });
  for (const name of ['A move into one server', 'A move into three shards'] as const) {
    judge(`${name} / --pipe`, costs[name].seconds / costs['valkey-cli --pipe'].seconds, 10);
  }
  const perCall = /cmdstat_eval_ro:.*usec_per_call=([\d.]+)/.exec(ask(source, ['INFO', 'commandstats']))?.[1];
  console.log(`A read held the source up for ${(Number(perCall) / 1000).toFixed(0)} ms on average.`);
  console.log(`The load was ${loadavg()[0]?.toFixed(1)}.`);
}

void main().finally(() => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true });
});
