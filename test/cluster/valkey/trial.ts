import assert from 'node:assert/strict';
import { loadavg } from 'node:os';
import { eventually } from '../../support/kubectl';
import type { Roles, RunningValkey } from './running-valkey';
import { fill, missing, Writer } from './writer';

export interface Event {
  readonly title: string;
  /** What must be there afterwards: every acknowledged write, all but the failed primary's last ones, or nothing. */
  readonly keeps: 'acknowledged' | 'replicated' | 'nothing';
  /** The longest that writes may pause, in seconds. */
  readonly mayPause?: number;
  /** How many errors the client may see. */
  readonly mayFail?: (handovers: number) => number;
  /** Runs before the writes start. */
  readonly prepare?: (store: RunningValkey) => Promise<unknown>;
  /** It may give the seconds that something took, with their bound. */
  readonly run: (store: RunningValkey, before: Roles) => Promise<Timing> | Promise<void>;
}

export interface Timing {
  readonly what: string;
  readonly seconds: number;
  readonly bound: number;
}

export interface Outcome {
  readonly acknowledged: number;
  readonly lost: number;
  readonly errors: number;
  readonly handovers: number;
  readonly timings: Timing[];
  /** The bounds on time and errors that were missed. A busy machine can cause that, but never a loss. */
  readonly missed: string[];
  /** The machine's load average at the end. */
  readonly load: number;
}

function outcomeOf(timings: Timing[], counts: Partial<Outcome> = {}, alsoMissed: string[] = []): Outcome {
  const late = timings.filter(({ seconds, bound }) => seconds > bound);
  const missed = [...late.map(({ what, seconds, bound }) => `${what}: ${seconds} s, over ${bound} s`), ...alsoMissed];
  return { acknowledged: 0, lost: 0, errors: 0, handovers: 0, ...counts, timings, missed, load: loadavg()[0] ?? 0 };
}

/** One store, and every key that it must hold so far. */
export class Trial {
  private keys: string[] = [];
  private events = 0;

  constructor(readonly store: RunningValkey) {}

  /** Applies once, and waits for the first write and then for the rollout. */
  async form(apply = () => this.store.apply()) {
    const began = Date.now();
    await apply();
    this.keys = await eventually(() => fill(this.store, 5000), 240);
    const seconds = (Date.now() - began) / 1000;
    await this.store.rolledOut();
    await this.store.settled(30);
    return outcomeOf([{ what: 'first write', seconds, bound: 30 }]);
  }

  /** Runs an event under writes. It throws if the store does not heal, or loses what it promised to keep. */
  async undergo({ title, keeps, mayPause = Infinity, mayFail, prepare, run }: Event): Promise<Outcome> {
    const { store } = this;
    await prepare?.(store);
    const before = await store.settled();
    await this.replicated(before);
    const writer = new Writer(store, await store.addressOf(), `event-${this.events++}`);
    let after: Roles, timing: Awaited<ReturnType<typeof run>>;
    try {
      await writer.served();
      timing = await run(store, before);
      after = await store.settled();
      await writer.served();
    } finally {
      await writer.stop();
    }
    const all = [...this.keys, ...writer.acknowledged.keys()];
    const lost = await eventually(async () => missing(store, await store.addressOf(), all), 15);
    const replicated = [...this.keys, ...writer.ofSuccessors];
    const broken = { acknowledged: all, replicated, nothing: [] }[keeps].filter((key) => lost.has(key));
    assert.equal(broken.length, 0, `${title}: ${broken.length} keys are lost, from ${broken[0]} to ${broken.at(-1)}`);
    this.keys = keeps === 'nothing' ? await fill(store, 5000) : all.filter((key) => !lost.has(key));
    await this.replicated(after);

    const { errors, handovers, pauseMs } = writer;
    const tooMany = mayFail && errors.length > mayFail(handovers);
    return outcomeOf(
      [{ what: 'pause', seconds: pauseMs / 1000, bound: mayPause }, ...(timing ? [timing] : [])],
      { acknowledged: writer.acknowledged.size, lost: lost.size, errors: errors.length, handovers },
      tooMany ? [`${errors.length} errors in ${handovers} handovers: ${errors.slice(0, 8).join('; ')}`] : [],
    );
  }

  private async replicated({ replicas }: Roles) {
    for (const { name, ip } of replicas) {
      await eventually(
        async () => assert.equal((await missing(this.store, ip, this.keys)).size, 0, `${name} lacks keys`),
        30,
      );
    }
  }
}
