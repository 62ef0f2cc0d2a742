import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Probe } from '../../lib/kubernetes/types';
import { Probes } from '../../lib/store';
import { describeWith, setting } from '../support/settings';
import { temporaryFolder } from '../support/temporary';
import { makeCertificate, program, type Server, startServer, stopServers, until } from './servers';

type Env = Record<string, string>;

const which = (name: string) => execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();

/** A folder to use as the whole PATH: one shell, its tools, and one client. */
function image(shell: 'busybox' | 'dash', client?: string, files: Env = {}) {
  const folder = temporaryFolder(files);
  symlinkSync(which(shell), join(folder, 'sh'));
  for (const tool of ['sed', 'grep', 'tr', 'cut']) {
    symlinkSync(which(shell === 'busybox' ? 'busybox' : tool), join(folder, tool));
  }
  if (client) symlinkSync(program('valkey-cli'), join(folder, client));
  return folder;
}

function run(path: string, probe: Probe, env: Env) {
  const [shell, ...args] = probe.exec.command;
  return spawnSync(join(path, shell), args, { env: { PATH: path, ...env }, encoding: 'utf8', timeout: 30_000 });
}

describeWith(['OPSYNTH_TEST_VALKEY'], 'the store checks, under busybox and dash against real servers', () => {
  const checks = {
    live: Probes.storeLiveness(),
    ready: Probes.storeReadiness(),
    clusterState: Probes.storeReadiness({ clusterState: true }),
    slots: Probes.storeReadiness({ slots: true }),
    leaderLink: Probes.storeReadiness({ leaderLink: true }),
    minFollowers: Probes.storeReadiness({ minFollowers: 1 }),
  };
  const all = Object.keys(checks);
  const allBut = (...names: string[]) => all.filter((name) => !names.includes(name));
  const outsideClusters = allBut('clusterState', 'slots');
  const images = [image('busybox', 'redis-cli'), image('dash', 'valkey-cli')];

  /** The verdict, on which both shells must agree. */
  function passes(probe: Probe, env: Env) {
    const [busybox, dash] = images.map((path) => run(path, probe, env));
    expect([dash.status, dash.stderr, busybox.stderr]).toEqual([busybox.status, '', '']);
    // A failure says why, in the pod's events.
    expect(busybox.stdout.trim() === '').toBe(busybox.status === 0);
    return busybox.status === 0;
  }
  const at = (server: Server) => ({ REDIS_PORT: `${server.port}` });
  const passing = (env: Env) => all.filter((name) => passes(checks[name], env));
  const shows = (server: Server, command: string, text: string) =>
    until(`${command} shows ${text}`, () => server.send(...command.split(' ')).includes(text));
  const startNode = (settings = {}) =>
    startServer({ settings: { 'cluster-enabled': 'yes', 'cluster-node-timeout': 1500, ...settings } });
  const meet = (server: Server, other: Server) =>
    server.send('CLUSTER', 'MEET', '127.0.0.1', other.port, other.busPort);

  afterEach(stopServers);

  test('a cluster node from fresh, through joined without slots and healthy, to cut off', async () => {
    const [leader, other, follower] = [await startNode(), await startNode(), await startNode()];
    expect(leader.send('CLUSTER', 'INFO')).toContain('cluster_state:fail');
    expect({ fresh: passing(at(leader)) }).toEqual({ fresh: all });

    leader.send('CLUSTER', 'ADDSLOTSRANGE', 0, 8000);
    expect({ halfCovered: passing(at(leader)) }).toEqual({ halfCovered: allBut('clusterState', 'minFollowers') });

    other.send('CLUSTER', 'ADDSLOTSRANGE', 8001, 16383);
    meet(leader, other);
    meet(follower, leader);
    await shows(follower, 'CLUSTER INFO', 'cluster_slots_assigned:16384');
    expect({ joined: passing(at(follower)) }).toEqual({ joined: all });

    follower.send('CLUSTER', 'REPLICATE', leader.send('CLUSTER', 'MYID').trim());
    await shows(follower, 'INFO', 'master_link_status:up');
    await shows(leader, 'INFO', 'state=online');
    for (const node of [leader, other, follower]) await shows(node, 'CLUSTER INFO', 'cluster_state:ok');
    expect([leader, follower, other].map(at).map(passing)).toEqual([all, all, allBut('minFollowers')]);

    await Promise.all([leader.stop(), other.stop()]);
    await shows(follower, 'CLUSTER INFO', 'cluster_slots_ok:0');
    await shows(follower, 'CLUSTER INFO', 'cluster_state:fail');
    expect({ cutOff: passing(at(follower)) }).toEqual({ cutOff: ['live', 'ready', 'minFollowers'] });

    const conditions = { clusterState: true, slots: true, leaderLink: true };
    expect(passes(Probes.storeReadiness({ ...conditions, giveUpAfterSeconds: 3600 }), at(follower))).toBe(false);
    expect(passes(Probes.storeReadiness({ ...conditions, giveUpAfterSeconds: 1 }), at(follower))).toBe(true);
  });

  test('a loading server is alive and not ready', async () => {
    const first = await startServer({ settings: { 'enable-debug-command': 'yes', rdbcompression: 'no' } });
    first.send('DEBUG', 'POPULATE', 20000, 'key', 1100);
    first.send('SAVE');
    await first.stop();
    const settings = { 'key-load-delay': 10_000, 'loading-process-events-interval-bytes': 1024 };
    const server = await startServer({ settings, folder: first.folder });
    expect(passing(at(server))).toEqual(['live']);
    expect(server.send('PING')).toContain('LOADING');
  });

  test.each([
    { stage: 'waits for the snapshot', settings: { 'repl-diskless-sync-delay': 300 }, state: 'handshake' },
    { stage: 'receives the snapshot', settings: { 'rdb-key-save-delay': 1_000_000 }, state: 'sync' },
  ])('a follower in mid-sync that $stage is not ready, even past the time limit', async ({ settings, state }) => {
    const leader = await startServer({ settings: { 'enable-debug-command': 'yes', ...settings } });
    leader.send('DEBUG', 'POPULATE', 60);
    const follower = await startServer({ settings: { replicaof: `127.0.0.1 ${leader.port}` } });
    await shows(follower, 'ROLE', state);
    await until('it has run for a second', () => !follower.send('INFO').includes('uptime_in_seconds:0'));
    expect(follower.send('PING')).toBe('PONG\n');
    expect(passing(at(follower))).toEqual(['live']);
    expect(passes(Probes.storeReadiness({ leaderLink: true, giveUpAfterSeconds: 1 }), at(follower))).toBe(false);
    expect(passing(at(leader))).toEqual(['live', 'ready', 'leaderLink']);
  });

  test('a leader and follower without a cluster: healthy, cut off, and gone', async () => {
    const leader = await startServer();
    const follower = await startServer({ settings: { replicaof: `127.0.0.1 ${leader.port}` } });
    await shows(follower, 'INFO', 'master_link_status:up');
    await shows(leader, 'INFO', 'state=online');
    expect([leader, follower].map(at).map(passing)).toEqual([outsideClusters, outsideClusters]);
    expect(passes(Probes.storeReadiness({ minFollowers: 2 }), at(leader))).toBe(false);

    await leader.stop();
    await shows(follower, 'INFO', 'master_link_status:down');
    expect(passing(at(follower))).toEqual(['live', 'ready', 'minFollowers']);
    follower.send('CONFIG', 'SET', 'replica-serve-stale-data', 'no');
    expect(passing(at(follower))).toEqual(['live']);
    expect(passing(at(leader))).toEqual([]);
  });

  test('a server that runs a long script is alive and not ready', async () => {
    const server = await startServer({ settings: { 'busy-reply-threshold': 10 } });
    const args = ['-h', '127.0.0.1', '-p', `${server.port}`, 'EVAL', 'while true do end', '0'];
    spawn(program('valkey-cli'), args, { stdio: 'ignore' });
    await shows(server, 'PING', 'BUSY');
    expect(passing(at(server))).toEqual(['live']);
  });

  test('the password comes from any of the usual variables, and a wrong one fails', async () => {
    const password = `two words $HOME * '`;
    const server = await startServer({ settings: { requirepass: `"${password}"` } });
    const verdicts = (env: Env) => [checks.live, checks.ready].map((probe) => passes(probe, { ...at(server), ...env }));
    for (const name of ['REDIS_PASSWORD', 'REDISCLI_AUTH', 'VALKEYCLI_AUTH', 'VALKEY_PASSWORD']) {
      expect([name, verdicts({ [name]: password })]).toEqual([name, [true, true]]);
    }
    expect(verdicts({ REDIS_PASSWORD: `${password}\n` })).toEqual([true, true]);
    expect(verdicts({})).toEqual([false, false]);
    expect(passing({ ...at(server), REDIS_PASSWORD: 'wrong' })).toEqual([]);
  });

  test("the Valkey operator's user is enough, and a failed login does not pass as the open default user", async () => {
    const lines = ['user _operator on >right +@connection +info +role +cluster|info +cluster|nodes'];
    const server = await startServer({ settings: { 'cluster-enabled': 'yes' }, lines });
    server.send('CLUSTER', 'ADDSLOTSRANGE', 0, 16383);
    await shows(server, 'CLUSTER INFO', 'cluster_state:ok');
    const env = { ...at(server), VALKEY_USER: '_operator' };
    expect(passing({ ...env, VALKEYCLI_AUTH: 'right' })).toEqual(allBut('minFollowers'));
    expect(passing({ ...env, VALKEYCLI_AUTH: 'wrong' })).toEqual([]);
  });

  test("on TLS, with either operator's variables", async () => {
    const { cert, key } = makeCertificate();
    const settings = { 'tls-cert-file': cert, 'tls-key-file': key, 'tls-ca-cert-file': cert, requirepass: 'right' };
    const server = await startServer({ settings });
    const plain = { REDIS_PORT: `${server.tlsPort}`, REDIS_PASSWORD: 'right' };
    const redis = { ...plain, TLS_MODE: 'true', REDIS_TLS_CERT: cert, REDIS_TLS_CERT_KEY: key };
    const valkey = { ...plain, VALKEY_TLS_ARGS: `--tls --cacert ${cert} --cert ${cert} --key ${key}` };
    for (const env of [redis, { ...redis, REDIS_TLS_CA_CERT: cert }, valkey]) {
      expect(passing(env)).toEqual(['live', 'ready', 'leaderLink']);
    }
    expect(passing(plain)).toEqual([]);
    expect(passing({ ...redis, REDIS_TLS_CA_CERT: makeCertificate().cert })).toEqual([]);
  });

  test("a sentinel passes, on its own port or the probe's, whatever a Service puts in the environment", async () => {
    const { port } = await startServer({ sentinel: true });
    expect(passing({ SENTINEL_PORT: `${port}` })).toEqual(outsideClusters);
    expect(passes(checks.ready, { REDIS_PORT: 'tcp://127.0.0.1:1', VALKEY_PORT: `${port}` })).toBe(true);
    expect(passes(Probes.storeReadiness({ port }), { REDIS_PORT: 'tcp://127.0.0.1:1' })).toBe(true);
  });

  test.each(['busybox', 'dash'] as const)('under %s, the password is in no argument and no output', (shell) => {
    const path = image(shell, undefined, { 'redis-cli': '#!/bin/sh\necho "$@" >>"$LOG"; echo PONG' });
    chmodSync(join(path, 'redis-cli'), 0o755);
    const log = join(path, 'log');
    const { stdout } = run(path, checks.ready, { LOG: log, REDIS_PASSWORD: 'hunter2' });
    expect(readFileSync(log, 'utf8')).toBe('-h 127.0.0.1 -p 6379 PING\n-h 127.0.0.1 -p 6379 INFO\n');
    expect(stdout).toBe('INFO: PONG\n');
    expect(run(image(shell), checks.live, {})).toMatchObject({ status: 1, stdout: expect.stringMatching('neither') });
  });
});

describeWith(['OPSYNTH_TEST_SHELLCHECK'], 'the scripts of the store checks', () => {
  test('pass shellcheck', () => {
    const folder = join(__dirname, '../../lib/store/scripts');
    const result = spawnSync(setting('OPSYNTH_TEST_SHELLCHECK'), readdirSync(folder), {
      cwd: folder,
      encoding: 'utf8',
    });
    expect(result).toMatchObject({ status: 0, stdout: '' });
  });
});
