import assert from 'node:assert/strict';
import { eventually } from '../../support/kubectl';
import type { Member, RunningCluster } from './running-cluster';
import { fill, missing, Writer } from './writer';

export interface Event {
  readonly title: string;
  /** What must be there afterwards: every acknowledged write, those that a replica had before, or nothing. */
  readonly keeps: 'acknowledged' | 'replicated' | 'nothing';
  /** The share of first attempts that may fail. */
  readonly mayFail?: number;
  readonly run: (cluster: RunningCluster, before: Member[]) => Promise<void>;
}

export interface Outcome {
  readonly seconds: number;
  readonly attempts: number;
  readonly failed: number;
  readonly lost: number;
}

/** One cluster, and every key that it must hold so far. */
export class Trial {
  private keys: string[] = [];
  private events = 0;

  constructor(readonly cluster: RunningCluster) {}

  /** Applies once. Returns the seconds until the rollout finished, at which moment the cluster must take writes. */
  async form(apply = () => this.cluster.apply()) {
    const began = Date.now();
    await apply();
    await this.cluster.rolledOut();
    const seconds = (Date.now() - began) / 1000;
    await this.cluster.checkSettled();
    // The Service's rules follow readiness by a moment.
    this.keys = await eventually(() => fill(this.cluster, 10_000), 5);
    return seconds;
  }

  /** Runs an event under writes, and throws if it breaks its promise. */
  async undergo({ title, keeps, mayFail = 1, run }: Event): Promise<Outcome> {
    const before = await this.cluster.settled();
    await this.replicated(before);
    const writer = await Writer.start(this.cluster, `event-${this.events++}`);
    const began = Date.now();
    try {
      await run(this.cluster, before);
      await this.cluster.settled();
    } finally {
      await writer.stop();
    }
    const seconds = (Date.now() - began) / 1000;
    const { attempts, errors } = writer;
    const acknowledged = [...writer.acknowledged.keys()];
    const all = [...this.keys, ...acknowledged];
    const lost = await eventually(() => missing(this.cluster, all), 15);
    const promised = { acknowledged: all, replicated: this.keys, nothing: [] }[keeps];
    const broken = promised.filter((key) => lost.has(key));
    assert.equal(broken.length, 0, `${title}: ${broken.length} keys are lost, from ${broken[0]} to ${broken.at(-1)}`);
    const failed = attempts - acknowledged.length;
    assert.ok(acknowledged.length > 0, `${title}: no write was acknowledged`);
    assert.ok(failed <= attempts * mayFail, `${title}: ${failed} of ${attempts} failed: ${[...errors].join('; ')}`);
    this.keys = keeps === 'nothing' ? await fill(this.cluster, 10_000) : all.filter((key) => !lost.has(key));
    return { seconds, attempts, failed, lost: lost.size };
  }

  private async replicated(members: Member[]) {
    for (const replica of members) {
      const primary = members.find(({ id }) => id === replica.primary);
      if (!primary) continue;
      const offset = Number(await this.cluster.info(primary.ip, 'master_repl_offset'));
      await eventually(async () =>
        assert.ok(Number(await this.cluster.info(replica.ip, 'slave_repl_offset')) >= offset),
      );
    }
  }
}
