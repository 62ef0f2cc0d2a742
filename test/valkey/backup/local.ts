import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Valkey from 'iovalkey';
import { jobScripts } from '../../../lib/valkey/backup/scripts';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';

export const password = `p"a s$s'\\word`;
export type Env = Record<string, string>;

const children: ChildProcess[] = [];
const clients: Valkey[] = [];
afterAll(() => {
  clients.forEach((client) => client.disconnect());
  children.forEach((child) => child.kill('SIGKILL'));
});

export const program = (name: string) => join(setting('OPSYNTH_TEST_VALKEY'), name);

export async function until(check: () => Promise<boolean> | boolean) {
  for (const deadline = Date.now() + 100_000; !(await check()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`still not true: ${check}`);
  }
}

export async function freePort() {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export function certificateFolder() {
  const cwd = temporaryFolder();
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a -keyout tls.key -out tls.crt';
  execFileSync('openssl', request.split(' '), { cwd, stdio: 'pipe' });
  copyFileSync(join(cwd, 'tls.crt'), join(cwd, 'ca.crt'));
  return cwd;
}

async function startNode(tlsFolder?: string) {
  const [port, bus] = [await freePort(), await freePort()];
  const dir = temporaryFolder();
  const path = join(dir, 'socket');
  const tls = tlsFolder && {
    port: 0,
    'tls-port': port,
    'tls-cluster': 'yes',
    'tls-replication': 'yes',
    'tls-ca-cert-file': join(tlsFolder, 'ca.crt'),
    'tls-cert-file': join(tlsFolder, 'tls.crt'),
    'tls-key-file': join(tlsFolder, 'tls.key'),
  };
  const config = {
    ...{ port, dir, bind: '127.0.0.1', unixsocket: path, save: '', requirepass: password, primaryauth: password },
    ...{ 'cluster-enabled': 'yes', 'cluster-port': bus, 'cluster-databases': 2, 'repl-diskless-sync-delay': 0 },
    ...tls,
  };
  const args = Object.entries(config).flatMap(([key, value]) => [`--${key}`, String(value)]);
  children.push(spawn(program('valkey-server'), args, { stdio: 'ignore' }));
  await until(() => existsSync(path));
  const client = new Valkey({ path, password }).on('error', () => undefined);
  clients.push(client);
  return { client, port, bus, id: String(await client.call('CLUSTER', 'MYID')) };
}

/** Servers on this machine, of which the last `replicas` follow the first. `env` leads a Job to them. */
export async function startCluster(shards: number, { replicas = 0, tlsFolder = undefined as string | undefined } = {}) {
  const nodes = [];
  for (let index = 0; index < shards + replicas; index++) nodes.push(await startNode(tlsFolder));
  const edge = (index: number) => Math.round((16384 * index) / shards);
  for (const [index, { client }] of nodes.entries()) {
    await client.call('CLUSTER', 'SET-CONFIG-EPOCH', index + 1);
    if (index < shards) await client.call('CLUSTER', 'ADDSLOTSRANGE', edge(index), edge(index + 1) - 1);
    for (const { port, bus } of nodes.slice(0, index)) await client.call('CLUSTER', 'MEET', '127.0.0.1', port, bus);
  }
  for (const { client } of nodes)
    await until(async () => /cluster_state:ok/.test(await client.call('CLUSTER', 'INFO')));
  for (const { client } of nodes.slice(shards)) {
    await client.call('CLUSTER', 'REPLICATE', nodes[0].id);
    await until(async () => /master_link_status:up/.test(await client.info('replication')));
  }
  const env = {
    VALKEY_HOST: '127.0.0.1',
    VALKEY_PORT: String(nodes[0].port),
    VALKEYCLI_AUTH: password,
    ...(tlsFolder && { VALKEY_TLS_DIR: tlsFolder }),
  };
  return { nodes, primaries: nodes.slice(0, shards).map(({ client }) => client), env };
}

/** The PATH of an image that has only busybox, or of one like Debian's. */
export function imagePath(kind: 'busybox' | 'dash') {
  const folder = temporaryFolder();
  const shell = execFileSync('sh', ['-c', `command -v ${kind}`], { encoding: 'utf8' }).trim();
  const applets = kind === 'dash' ? ['sh'] : execFileSync(shell, ['--list'], { encoding: 'utf8' }).trim().split('\n');
  for (const applet of applets) symlinkSync(shell, join(folder, applet));
  for (const name of ['valkey-server', 'valkey-cli']) symlinkSync(program(name), join(folder, name));
  return kind === 'dash' ? `${folder}:/usr/bin:/bin` : folder;
}

let scriptsFolder: string | undefined;
let pods = 0;

/** Runs a script as the ConfigMap has it. `result` is the termination message. */
export function startJob(script: string, env: Env) {
  scriptsFolder ??= temporaryFolder(jobScripts());
  const work = temporaryFolder({ result: '' });
  const defaults = {
    ...{ WORK_DIR: work, RESULT_FILE: join(work, 'result'), POD_NAME: `pod-${++pods}`, POLL_SECONDS: '0.1' },
    ...{ CLUSTER: 'shop/cache', REASON: 'manual', KEEP: '7', BACKUP: 'latest', FROM: '', EXISTING: 'refuse' },
  };
  const child = spawn('sh', [join(scriptsFolder, `${script}.sh`)], { env: { ...defaults, ...env } });
  children.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = new Promise<{ code: number | null; result: string; output: string }>((resolve) =>
    child.on('close', (code) => resolve({ code, output, result: readFileSync(join(work, 'result'), 'utf8').trim() })),
  );
  return { ended, prints: (text: string) => until(() => output.includes(text)) };
}

/** Gives the termination message of a Job that exits as expected. */
export async function runJob(script: string, env: Env, expectedCode = 0) {
  const { code, result, output } = await startJob(script, env).ended;
  if (code !== expectedCode) throw new Error(`${script} exited with ${code}:\n${output}`);
  expect(output).not.toContain(password);
  return result;
}
