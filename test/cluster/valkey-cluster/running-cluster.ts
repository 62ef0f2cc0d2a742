import assert from 'node:assert/strict';
import { Chart } from 'cdk8s';
import { App, ValkeyCluster, type ValkeyClusterProps } from '../../../lib';
import { eventually } from '../../support/kubectl';
import { name, ownPods, RunningStore } from '../running-store';

export { type Login, name, ownPods, type Pod } from '../running-store';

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

/** A ValkeyCluster in a namespace of its own. */
export class RunningCluster extends RunningStore {
  props: ValkeyClusterProps;

  constructor(namespace: string, props: Partial<ValkeyClusterProps> = {}) {
    super(namespace);
    this.props = { shards: 3, replicas: 1, auth: 'none', exporter: false, ...props };
  }

  async apply(changes: Partial<ValkeyClusterProps> = {}, flags: string[] = []) {
    this.props = { ...this.props, ...changes };
    const app = new App();
    new ValkeyCluster(new Chart(app, 'test', { namespace: this.namespace }), name, this.props);
    await this.applyObjects(app.synthObjects(), flags);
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
