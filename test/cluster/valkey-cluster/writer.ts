import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster } from 'iovalkey';
import { name, type RunningCluster } from './running-cluster';

const writesPerSecond = 100;
const timeoutMs = 2000;

function close(client: Cluster) {
  // A connection attempt that is under way would otherwise start the next.
  client.options.clusterRetryStrategy = () => null;
  client.disconnect();
}

async function connect(cluster: RunningCluster, commandTimeout: number) {
  const host = cluster.login.tls
    ? `${name}.${cluster.namespace}.svc.cluster.local`
    : await cluster.kubectl(['get', 'service', name, '-o', 'jsonpath={.spec.clusterIP}']);
  const client = new Cluster([{ host, port: 6379 }], {
    lazyConnect: true,
    // Redirects are followed. Everything else that the client would retry or queue counts as a failure.
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
    enableOfflineQueue: false,
    // Its own timer can outlive the client.
    slotsRefreshInterval: 0,
    dnsLookup: (address, done) => done(null, address),
    redisOptions: { ...cluster.login, commandTimeout, connectTimeout: timeoutMs },
  }).on('error', () => {});
  await client.connect().catch((error) => {
    close(client);
    throw error;
  });
  return client;
}

/** Writes new keys at a steady pace through the client Service, without waiting for answers, and never twice. */
export class Writer {
  /** Each key with the time of its answer. */
  readonly acknowledged = new Map<string, number>();
  readonly errors = new Map<string, number>();
  attempts = 0;
  private running = true;
  private readonly finished: Promise<void>;

  static async start(cluster: RunningCluster, prefix: string) {
    return new Writer(await connect(cluster, timeoutMs), prefix);
  }

  private constructor(client: Cluster, prefix: string) {
    this.finished = this.write(client, prefix);
  }

  async stop() {
    this.running = false;
    await this.finished;
  }

  private async write(client: Cluster, prefix: string) {
    const began = Date.now();
    const pending: Promise<unknown>[] = [];
    const fail = ({ message }: Error) => {
      this.errors.set(message, (this.errors.get(message) ?? 0) + 1);
      if (client.status === 'ready') client.refreshSlotsCache();
    };
    // The client throws, rather than rejects, for a slot whose owner has no address.
    const set = async (key: string) => client.set(key, key);
    const refresher = setInterval(() => client.status === 'ready' && client.refreshSlotsCache(), 5000);
    while (this.running) {
      while (this.attempts < ((Date.now() - began) * writesPerSecond) / 1000) {
        const key = `${prefix}:${this.attempts++}`;
        pending.push(set(key).then(() => this.acknowledged.set(key, Date.now()), fail));
      }
      await sleep(20);
    }
    clearInterval(refresher);
    await Promise.race([Promise.all(pending), sleep(2 * timeoutMs, undefined, { ref: false })]);
    close(client);
  }
}

async function inBatches(cluster: RunningCluster, keys: string[], each: (client: Cluster, key: string) => unknown) {
  const client = await connect(cluster, 30_000);
  try {
    for (let start = 0; start < keys.length; start += 500) {
      await Promise.all(keys.slice(start, start + 500).map((key) => each(client, key)));
    }
  } finally {
    close(client);
  }
}

export async function fill(cluster: RunningCluster, count: number) {
  const keys = Array.from({ length: count }, (_, index) => `filled:${index}`);
  await inBatches(cluster, keys, (client, key) => client.set(key, key));
  return keys;
}

/** Those of the keys that do not hold what was written. */
export async function missing(cluster: RunningCluster, keys: string[]) {
  const lost = new Set<string>();
  await inBatches(cluster, keys, async (client, key) => (await client.get(key)) === key || lost.add(key));
  return lost;
}
