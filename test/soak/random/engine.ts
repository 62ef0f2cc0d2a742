import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Every choice of a run comes from here, and none depends on timing, so that a seed can be replayed. */
export class Dice {
  constructor(private state: number) {}

  /** A whole number from `least` to `most`. */
  between(least: number, most: number) {
    // A counter through MurmurHash3's finalizer, so that neighbouring seeds have nothing in common.
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return least + (((bits ^ (bits >>> 16)) >>> 0) % (most - least + 1));
  }

  pick<T>(items: readonly T[]) {
    return items[this.between(0, items.length - 1)] as T;
  }
}

/** A loss that the manual allows: of these keys, those acknowledged in this time. */
export interface Allowance {
  readonly covers: (key: string) => boolean;
  readonly from: number;
  readonly to: number;
}

/** Starts something, says what, and does not wait for the store to get over it. */
export type Happening = (dice: Dice) => Promise<string>;

/** One store under writes. */
export interface Subject {
  /** Deploys and fills the store, and starts the writes. */
  start(): Promise<void>;
  /** What can happen now. One that is listed twice is twice as likely. */
  happenings(): Happening[];
  /** Ends what is still going on, reverts a bad revision, and throws unless the store then heals by itself. */
  finish(): Promise<void>;
  /** Stops the writes. Gives each acknowledged key with its time, and those of them that are gone. */
  count(): Promise<{ acknowledged: Map<string, number>; lost: Set<string> }>;
  readonly allowances: readonly Allowance[];
  saveLogs(): Promise<string>;
  remove(): Promise<void>;
}

export function unexcused(acknowledged: Map<string, number>, lost: Set<string>, allowances: readonly Allowance[]) {
  return [...lost].filter((key) => {
    const time = acknowledged.get(key) ?? 0;
    return !allowances.some(({ covers, from, to }) => from <= time && time <= to && covers(key));
  });
}

const clock = (time = Date.now()) => new Date(time).toISOString().slice(11, 21);

/** Says whether the store came through. */
export async function soak(title: string, subject: Subject, seed: number, events: number) {
  const dice = new Dice(seed);
  const say = (text: string) => console.log(`${clock()} ${title}: ${text}`);
  try {
    await subject.start();
    for (let event = 1; event <= events; event++) {
      say(`${event}. ${await dice.pick(subject.happenings())(dice)}`);
      // Mostly shorter than a rollout, a drain or an election takes, so that events overlap.
      await sleep(dice.between(0, 20) * 1000);
    }
    const lastEvent = Date.now();
    await subject.finish();
    const seconds = Math.round((Date.now() - lastEvent) / 1000);
    const { acknowledged, lost } = await subject.count();
    const broken = unexcused(acknowledged, lost, subject.allowances);
    const ends = [broken[0], broken.at(-1)].map((key = '') => `${key} at ${clock(acknowledged.get(key))}`);
    assert.equal(broken.length, 0, `${broken.length} keys are lost with no excuse, from ${ends.join(' to ')}`);
    say(`passed: healthy after ${seconds} s; ${lost.size} of ${acknowledged.size} keys lost, all as the manual allows`);
    return true;
  } catch (error) {
    say(`FAILED: ${error}\nIts logs are in ${await subject.saveLogs()}`);
    return false;
  } finally {
    await subject.remove().catch((error) => say(`not removed: ${error}`));
  }
}
