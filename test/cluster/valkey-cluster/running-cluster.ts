import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { Chart } from 'cdk8s';
import Valkey from 'iovalkey';
import { App, ValkeyCluster, type ValkeyClusterProps } from '../../../lib';
import { readFromServer } from '../../support/api-server';
import { eventually, testKubeconfig } from '../../support/kubectl';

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

export interface Member {
  id: string;
  pod: string;
  ip: string;
  flags: string[];
  primary: string;
  slots: number;
  ranges: number[][];
}

function parseNodes(text: string): Member[] {
  return text
    .trim()
    .split('\n')
    .map((line) => {
      const [id = '', address = '', flags = '', primary = '', , , , , ...texts] = line.split(' ');
      const ranges = texts.map((text) => text.split('-').map(Number));
      const sizes = ranges.map(([from = 0, to = from]) => to - from + 1);
      return {
        id,
        pod: address.split(',')[1]?.split('.')[0] ?? '',
        ip: address.replace(/:\d+@.*/, ''),
        flags: flags.split(','),
        primary,
        ranges,
        slots: sizes.reduce((sum, size) => sum + size, 0),
      };
    });
}

export const shardOf = (pod: string) => pod.replace(/-\d+$/, '');

/** A ValkeyCluster in a namespace of its own. Nothing here blocks, so that a writer keeps its pace meanwhile. */
export class RunningCluster {
  props: ValkeyClusterProps;
  login: Login = {};

  constructor(
    readonly namespace: string,
    props: Partial<ValkeyClusterProps> = {},
  ) {
    this.props = { shards: 3, replicas: 1, auth: 'none', exporter: false, ...props };
  }

  kubectl(args: string[], input?: object) {
    return new Promise<string>((resolve, reject) => {
      const all = ['--kubeconfig', testKubeconfig(), '--namespace', this.namespace, ...args];
      const child = execFile('kubectl', all, { maxBuffer: 1e9 }, (error, stdout) =>
        error ? reject(error) : resolve(stdout),
      );
      child.stdin?.end(input && JSON.stringify(input));
    });
  }

  async createNamespace() {
    const metadata = { name: this.namespace, labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
    await this.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Namespace', metadata });
  }

  async applyObjects(items: readonly object[], flags: string[] = []) {
    const list = { apiVersion: 'v1', kind: 'List', items };
    await this.kubectl(['apply', ...flags, '-f', '-'], list);
  }

  async apply(changes: Partial<ValkeyClusterProps> = {}, flags: string[] = []) {
    this.props = { ...this.props, ...changes };
    const app = new App();
    new ValkeyCluster(new Chart(app, 'test', { namespace: this.namespace }), name, this.props);
    await this.applyObjects(app.synthObjects(), flags);
  }

  /** Gives the path of a file with the pods' state and logs. */
  async saveLogs() {
    const file = join(mkdtempSync(join(tmpdir(), 'opsynth-logs-')), `${this.namespace}.log`);
    const logs = ['logs', ownPods, '-c', 'server', '--prefix', '--tail=-1', '--timestamps', '--ignore-errors'];
    const state = await this.kubectl(['get', 'pods', '-o', 'wide']);
    writeFileSync(file, state + (await this.kubectl(logs).catch(String)));
    return file;
  }

  async remove() {
    // Without their Service, the pods know that no replica will come back.
    await this.kubectl(['delete', 'service,statefulset', ownPods, '--wait=false']);
    await this.kubectl(['delete', 'namespace', this.namespace, '--ignore-not-found', '--wait=false']);
    await eventually(async () => assert.deepEqual(await this.pods(), []), 120);
  }

  async pods(): Promise<Pod[]> {
    const selector = `labelSelector=app.kubernetes.io/instance=${name}`;
    const { items } = await readFromServer(`/api/v1/namespaces/${this.namespace}/pods?${selector}`);
    const pods: Pod[] = [];
    for (const { metadata, spec, status } of items) {
      const server = status.containerStatuses?.find((container: { name: string }) => container.name === 'server');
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

  async members(ip: string) {
    return parseNodes(await this.call(ip, 'CLUSTER', 'NODES'));
  }

  /** Waits as a deploy tool does, on what Kubernetes reports alone. */
  async rolledOut() {
    await this.kubectl(['rollout', 'status', 'statefulset', ownPods, '--timeout=300s']);
  }

  /** Throws unless every pod agrees on even slots, one primary for each shard and no other node than the pods. */
  async checkSettled(drainedShards = 0) {
    const { shards, replicas = 0 } = this.props;
    const pods = await this.pods();
    const unready = pods.filter(({ ready }) => !ready).map((pod) => pod.name);
    assert.deepEqual(unready, [], `unready: ${unready}`);
    assert.equal(pods.length, (shards + drainedShards) * (replicas + 1), 'number of pods');
    let members: Member[] = [];
    for (const pod of pods) {
      assert.match(await this.call(pod.ip, 'CLUSTER', 'INFO'), /cluster_state:ok/);
      members = await this.members(pod.ip);
      const known = members.map((member) => `${member.pod} ${member.ip}`);
      assert.deepEqual(known.sort(), pods.map((each) => `${each.name} ${each.ip}`).sort());
      const owners = members.filter(({ slots }) => slots > 0);
      assert.equal(new Set(owners.map((owner) => shardOf(owner.pod))).size, shards, 'shards with slots');
      for (const { slots } of owners) assert.ok(Math.abs(slots - 16384 / shards) < 1, `a shard has ${slots} slots`);
      for (const member of members) {
        assert.doesNotMatch(member.flags.join(), /fail|noaddr|handshake/);
        const owner = owners.find((each) => shardOf(each.pod) === shardOf(member.pod));
        if (owner && owner !== member) assert.equal(member.primary, owner.id, `the primary of ${member.pod}`);
        if (member.flags.includes('myself') && member.primary !== '-') {
          assert.equal(await this.info(pod.ip, 'master_link_status'), 'up');
        }
      }
    }
    return members;
  }

  settled(seconds = 180, drainedShards = 0) {
    return eventually(() => this.checkSettled(drainedShards), seconds);
  }
}
