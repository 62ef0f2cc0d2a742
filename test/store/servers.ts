import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setting } from '../support/settings';
import { temporaryFolder } from '../support/temporary';

export const program = (name: string) => join(setting('OPSYNTH_TEST_VALKEY'), name);

const running = new Set<ChildProcess>();

async function kill(child: ChildProcess) {
  running.delete(child);
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

export const stopServers = () => Promise.all([...running].map(kill));

export async function freePorts(count: number) {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map((listener) => new Promise((done) => listener.close(done))));
  return ports;
}

export async function until(what: string, holds: () => boolean) {
  const deadline = Date.now() + 60_000;
  while (!holds()) {
    if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
    await sleep(100);
  }
}

interface ServerOptions {
  settings?: Record<string, string | number>;
  /** Lines of the configuration file. */
  lines?: string[];
  sentinel?: boolean;
  folder?: string;
}

/** A real server on loopback. It has a plain port, and a TLS port too if it has a certificate. */
export async function startServer({ settings = {}, lines = [], sentinel, folder }: ServerOptions = {}) {
  const [port, busPort, tlsPort] = await freePorts(3);
  const dir = folder ?? temporaryFolder();
  const all = {
    bind: '127.0.0.1',
    port,
    dir,
    ...(!sentinel && { save: '""', 'cluster-port': busPort, 'repl-diskless-sync-delay': 0 }),
    ...(settings['tls-cert-file'] && { 'tls-port': tlsPort }),
    ...settings,
  };
  const text = [...Object.entries(all).map((entry) => entry.join(' ')), ...lines].join('\n');
  const file = join(temporaryFolder({ 'server.conf': text }), 'server.conf');
  const child = spawn(program('valkey-server'), [file, ...(sentinel ? ['--sentinel'] : [])], { stdio: 'ignore' });
  running.add(child);
  const send = (...command: (string | number)[]) =>
    spawnSync(program('valkey-cli'), ['-h', '127.0.0.1', '-p', `${port}`, ...command.map(String)], {
      encoding: 'utf8',
    }).stdout;
  await until('the server listens', () => send('PING') !== '');
  return { port, busPort, tlsPort, folder: dir, send, stop: () => kill(child) };
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** A self-signed certificate for a name that is not the one the checks connect to. */
export function makeCertificate() {
  const folder = temporaryFolder();
  const [cert, key] = [join(folder, 'tls.crt'), join(folder, 'tls.key')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=store.example';
  const result = spawnSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { encoding: 'utf8' });
  if (result.status !== 0) throw new Error(`openssl failed: ${result.error ?? result.stderr}`);
  return { cert, key };
}
