import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import Valkey from 'iovalkey';
import { readFromServer } from '../support/api-server';
import { eventually, testKubeconfig } from '../support/kubectl';

export const name = 'cache';
export const ownPods = `--selector=app.kubernetes.io/instance=${name}`;

export interface Login {
  username?: string;
  password?: string;
  tls?: ConnectionOptions;
}

export interface Pod {
  name: string;
  uid: string;
  ip: string;
  node: string | undefined;
  ready: boolean;
  terminating: boolean;
  /** Why its server does not run, such as `CrashLoopBackOff`. */
  waiting: string | undefined;
  restarts: number;
}

/** A store in a namespace of its own. Nothing here blocks, so that a writer keeps its pace meanwhile. */
export class RunningStore {
  login: Login = {};

  constructor(readonly namespace: string) {}

  kubectl(args: string[], ...input: object[]) {
    return new Promise<string>((resolve, reject) => {
      const all = ['--kubeconfig', testKubeconfig(), '--namespace', this.namespace, ...args];
      const child = execFile('kubectl', all, { maxBuffer: 1e9 }, (error, stdout) =>
        error ? reject(error) : resolve(stdout),
      );
      // Not a List, which kubectl would check itself, and slowly.
      child.stdin?.end(input.map((object) => JSON.stringify(object)).join('\n'));
    });
  }

  async createNamespace() {
    const metadata = { name: this.namespace, labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
    await this.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Namespace', metadata });
  }

  async applyObjects(items: readonly object[], flags: string[] = []) {
    await this.kubectl(['apply', ...flags, '-f', '-'], ...items);
  }

  /** Gives the path of a file with the pods' state and logs. */
  async saveLogs() {
    const file = join(mkdtempSync(join(tmpdir(), 'opsynth-logs-')), `${this.namespace}.log`);
    const logs = ['logs', ownPods, '--prefix', '--tail=-1', '--timestamps', '--ignore-errors'];
    const state = await this.kubectl(['get', 'pods', '-o', 'wide']);
    writeFileSync(file, state + (await this.kubectl(logs).catch(String)));
    return file;
  }

  async remove() {
    // Without their Service, the pods know that no replica will come back.
    await this.kubectl(['delete', 'service,statefulset,deployment', ownPods, '--wait=false']);
    await this.kubectl(['delete', 'namespace', this.namespace, '--ignore-not-found', '--wait=false']);
    await eventually(async () => assert.deepEqual(await this.pods(), []), 120);
  }

  async pods(): Promise<Pod[]> {
    const selector = `labelSelector=app.kubernetes.io/instance=${name}`;
    const { items } = await readFromServer(`/api/v1/namespaces/${this.namespace}/pods?${selector}`);
    const pods: Pod[] = [];
    for (const { metadata, spec, status } of items) {
      const server = status.containerStatuses?.find((each: { name: string }) => each.name === spec.containers[0].name);
      pods.push({
        name: metadata.name,
        uid: metadata.uid,
        ip: status.podIP,
        node: spec.nodeName,
        ready: server?.ready === true && !metadata.deletionTimestamp,
        terminating: metadata.deletionTimestamp !== undefined,
        waiting: server?.state?.waiting?.reason,
        restarts: server?.restartCount ?? 0,
      });
    }
    return pods;
  }

  /** Runs one command on one node. */
  async call(ip: string, command: string, ...args: (string | number)[]) {
    const tls = this.login.tls && { servername: `${name}.${this.namespace}.svc`, ...this.login.tls };
    const limits = { connectTimeout: 5000, commandTimeout: 10_000, retryStrategy: null, enableReadyCheck: false };
    const client = new Valkey({ host: ip, ...this.login, tls, ...limits }).on('error', () => {});
    try {
      return String(await client.call(command, ...args));
    } finally {
      client.disconnect();
    }
  }

  async info(ip: string, field: string) {
    return new RegExp(`^${field}:(.*?)\r`, 'm').exec(await this.call(ip, 'INFO'))?.[1];
  }
}
