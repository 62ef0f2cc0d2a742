import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningValkey } from './running-valkey';

const restMs = 20;

/** A plain client. It sends one new key at a time, and reconnects after any error, which it counts. */
export class Writer {
  /** Each key with the time of its acknowledgement. */
  readonly acknowledged = new Map<string, number>();
  /** The keys that a server other than the first has acknowledged. */
  readonly ofSuccessors: string[] = [];
  readonly errors: string[] = [];
  /** How often it found another server behind the address. */
  handovers = -1;
  /** The longest time between two acknowledgements. */
  pauseMs = 0;
  private lastAcknowledged = Date.now();
  private running = true;
  private readonly finished: Promise<void>;

  constructor(store: RunningValkey, host: string, prefix: string) {
    this.finished = this.write(store, host, prefix);
  }

  /** Waits for one more acknowledgement. */
  async served(seconds = 60) {
    const [count, deadline] = [this.acknowledged.size, Date.now() + seconds * 1000];
    while (this.acknowledged.size === count) {
      if (Date.now() > deadline) throw new Error(`no write was acknowledged in ${seconds} s: ${this.errors.at(-1)}`);
      await sleep(restMs);
    }
  }

  async stop() {
    this.running = false;
    await this.finished;
  }

  private async write(store: RunningValkey, host: string, prefix: string) {
    let [attempts, server] = [0, ''];
    while (this.running) {
      const client = store.connect(host);
      try {
        const reached = /run_id:(\w+)/.exec(await client.info('server'))?.[1] ?? '';
        if (reached !== server) this.handovers++;
        server = reached;
        while (this.running) {
          const key = `${prefix}:${attempts++}`;
          await client.set(key, key);
          this.pauseMs = Math.max(this.pauseMs, Date.now() - this.lastAcknowledged);
          this.acknowledged.set(key, (this.lastAcknowledged = Date.now()));
          if (this.handovers > 0) this.ofSuccessors.push(key);
          await sleep(restMs);
        }
      } catch (error) {
        this.errors.push(`${new Date().toISOString().slice(11, 23)} ${error.message}`);
        await sleep(restMs);
      } finally {
        client.disconnect();
      }
    }
  }
}

export async function fill(store: RunningValkey, count: number) {
  const keys = Array.from({ length: count }, (_, index) => `filled:${index}`);
  await store.using(await store.addressOf(), 6379, (client) => client.mset(keys.flatMap((key) => [key, key])));
  return keys;
}

/** Those of the keys that do not hold what was written, on one server or behind one Service. */
export async function missing(store: RunningValkey, host: string, keys: string[]) {
  const values = await store.using(host, 6379, (client) => client.mget(keys));
  return new Set(keys.filter((key, index) => values[index] !== key));
}
