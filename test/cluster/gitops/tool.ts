import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App, AppProps } from '../../../lib';
import { eventually, testKubeconfig } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { RunningStore } from '../running-store';
import { Repository } from './repository';

/** A name that no other run on the cluster has. */
export const unique = (name: string) => `gitops-${name}-${process.pid}`;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A GitOps tool whose controllers run as processes, and follow one app in a repository of its own. */
export abstract class Tool {
  /** The name of the app, and of the namespace for the tool's own objects. */
  readonly name: string;
  protected repository!: Repository;
  protected readonly home: RunningStore;
  private readonly processes: ChildProcess[] = [];
  private readonly logs = mkdtempSync(join(tmpdir(), 'opsynth-logs-'));

  constructor(name: string) {
    this.name = unique(name);
    this.home = new RunningStore(this.name);
  }

  protected abstract get props(): AppProps;
  protected abstract startControllers(): Promise<void>;
  /** Sets the tool up as the manual says, and tells it of the last commit as a webhook would. */
  protected abstract notify(): Promise<void>;
  /** Throws unless the tool reports the last commit as applied and healthy. */
  abstract checkDelivered(): Promise<void>;
  /** Has the tool compare the cluster with Git afresh, and waits until it has. */
  abstract compareAgain(): Promise<void>;
  /** Deletes the tool's own objects. */
  protected abstract forget(): Promise<unknown>;

  async start() {
    const crds = setting('OPSYNTH_TEST_GITOPS_CRDS');
    await this.home.kubectl(['apply', '--server-side', '-f', crds]);
    await this.home.kubectl(['wait', '--for=condition=Established', '-f', crds]);
    await this.home.createNamespace();
    this.repository = await Repository.serve();
    await this.startControllers();
  }

  commit(define: (app: App) => unknown) {
    this.repository.commit({ name: this.name, ...this.props }, define);
    return this.notify();
  }

  revert() {
    this.repository.revert();
    return this.notify();
  }

  delivered(seconds = 400) {
    return eventually(() => this.checkDelivered(), seconds).catch((error) => {
      throw new Error(`${error.message}\nThe tool's logs are in ${this.logs}`);
    });
  }

  async stop() {
    await this.forget().finally(() => {
      for (const each of this.processes) each.kill('SIGKILL');
      this.repository?.close();
    });
    await this.home.kubectl(['delete', 'namespace', this.name, '--wait=false']);
  }

  async get(...args: string[]) {
    return JSON.parse(await this.home.kubectl(['get', ...args, '-o', 'json']));
  }

  protected run(title: string, program: string, flags: string[], variables: Record<string, string> = {}) {
    const [log, cwd] = [openSync(join(this.logs, `${title}.log`), 'a'), temporaryFolder()];
    const env = { PATH: process.env.PATH, HOME: cwd, TMPDIR: cwd, KUBECONFIG: testKubeconfig(), ...variables };
    this.processes.push(spawn(program, flags, { cwd, env, stdio: ['ignore', log, log] }));
  }
}
