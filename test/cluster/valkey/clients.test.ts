import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, Worker } from 'bullmq';
import Client from 'iovalkey';
import { describeOnCluster, eventually } from '../../support/kubectl';
import { name } from '../running-store';
import { secret, secure } from '../valkey-cluster/secured';
import { replaced, restartAll } from './blows';
import { rollingRestart } from './events';
import { isServer, RunningValkey } from './running-valkey';
import { Trial } from './trial';

jest.setTimeout(900_000);

const failover = (store: RunningValkey) =>
  store.settled().then(({ replicas }) => store.promote(replicas[0]?.name as string));

function clients() {
  const store = new RunningValkey(`valkey-clients-${process.pid}`, { service: { type: 'NodePort' } });
  const opened: { disconnect(): void }[] = [];
  const connect = async () => {
    const client = store.connect(await store.addressOf(), 6379, { commandTimeout: undefined });
    opened.push(client);
    return client;
  };

  beforeAll(async () => {
    await store.createNamespace();
    await new Trial(store).form();
  });
  afterEach(() => opened.splice(0).forEach((client) => client.disconnect()));
  afterAll(() => store.remove());

  test('commands over several keys and databases work, also through the NodePort', async () => {
    const port = await store.kubectl(['get', 'service', name, '-o', 'jsonpath={.spec.ports[0].nodePort}']);
    const node = await store.kubectl(['get', 'pod', `${name}-0`, '-o', 'jsonpath={.status.hostIP}']);
    await store.using(node, Number(port), async (client) => {
      await client.select(1);
      await client.multi().set('a', 1).set('b', 2).exec();
      expect(await client.mget('a', 'b')).toEqual(['1', '2']);
    });
  });

  test('the Service for reads leads to a replica', async () => {
    const address = await store.addressOf(`${name}-read`);
    await eventually(async () => expect(await store.info(address, 'role')).toBe('slave'), 10);
    expect(await store.call(address, 'GET', 'filled:1')).toBe('filled:1');
  });

  test('idle blocked and subscribed clients stay, and are closed once their server is demoted', async () => {
    const [blocked, subscriber, writer] = await Promise.all([connect(), connect(), connect()]);
    const popped = blocked.brpop('later', 0);
    await subscriber.subscribe('news');
    // Longer than the timeouts that proxies commonly have.
    await sleep(70_000);
    const heard = once(subscriber, 'message');
    await writer.multi().lpush('later', 'job').publish('news', 'hello').exec();
    expect([await popped, await heard]).toEqual([
      ['later', 'job'],
      ['news', 'hello'],
    ]);
    await failover(store);
    expect([blocked, subscriber, writer].map(({ status }) => status)).toEqual(['end', 'end', 'end']);
  });

  test('BullMQ, with its default settings, completes every one of 10,000 jobs across a roll', async () => {
    const connection = { host: await store.addressOf(), port: 6379 };
    const done = new Set<number>();
    const queue = new Queue('work', { connection }).on('error', () => {});
    const worker = new Worker('work', async ({ data }) => void done.add(data), { connection, concurrency: 10 });
    worker.on('error', () => {});
    try {
      const { pods } = await store.settled();
      let hasRolled = false;
      const roll = restartAll(store)
        .then(() => replaced(store, pods))
        .finally(() => (hasRolled = true));
      // Jobs keep coming for as long as the roll lasts. An id makes it safe for the client to repeat a command.
      for (let job = 0; job < 10_000; job++) {
        await queue.add('job', job, { jobId: `job-${job}` });
        if (!hasRolled) await (job < 9999 ? sleep(10) : roll);
      }
      await roll;
      await eventually(async () => {
        expect(await queue.getJobCounts('completed', 'failed')).toEqual({ completed: 10_000, failed: 0 });
      }, 180);
      expect(done.size).toBe(10_000);
    } finally {
      await Promise.all([worker.close(), queue.close()]);
    }
  });
}

function secured() {
  const store = new RunningValkey(`valkey-secured-${process.pid}`, { sentinel: { downAfterSeconds: 10 } });
  const trial = new Trial(store);
  let given: Awaited<ReturnType<typeof secure>>;

  beforeAll(async () => {
    await store.createNamespace();
    given = await secure(store);
    await trial.form();
  });
  afterAll(() => store.remove());

  test('a client that speaks Sentinel follows a failover, as a user who cannot order one', async () => {
    const login = { username: 'reader', password: given.passwords.reader };
    const { host, port, tls } = store.optionsFor(await store.addressOf(`${name}-sentinel`), 26379);
    const sentinel = store.connect(host as string, port, login);
    // Its ready check must stay on: a Sentinel that has not heard of the failover yet names the old primary.
    const client = new Client({
      ...login,
      name,
      sentinels: [{ host, port }],
      sentinelUsername: login.username,
      sentinelPassword: login.password,
      enableTLSForSentinelMode: true,
      sentinelTLS: tls,
      tls,
    }).on('error', () => {});
    try {
      await expect(sentinel.call('SENTINEL', 'FAILOVER', name)).rejects.toThrow('NOPERM');
      expect(await client.get('filled:1')).toBe('filled:1');
      await failover(store);
      expect(await client.call('HELLO', '2')).toContain('master');
    } finally {
      for (const each of [sentinel, client]) each.disconnect();
    }
  });

  test('a script that runs for less than downAfterSeconds keeps its connection', async () => {
    const script =
      "local began = server.call('TIME')[1] repeat until server.call('TIME')[1] - began >= 7 return 'done'";
    expect(await store.using(await store.addressOf(), 6379, (client) => client.eval(script, 0))).toBe('done');
  });

  test('a new password and a new certificate are taken up while it runs, and a roll drops the old password', async () => {
    const [old, password] = [given.passwords.password, `new ${given.passwords.password}`];
    await store.applyObjects([
      secret('logins', { ...given.passwords, password }),
      secret('certificate', given.renewed),
    ]);
    for (const pod of await store.pods()) {
      await eventually(
        async () =>
          expect(await store.kubectl(['logs', pod.name])).toMatch(/opsynth: .*new password|in force[^]*in force/),
        240,
      );
    }
    store.login = { ...store.login, password };
    expect(await trial.undergo(rollingRestart)).toMatchObject({ lost: 0 });
    store.login = { ...store.login, password: old };
    for (const { ip } of (await store.pods()).filter(isServer)) await expect(store.call(ip, 'PING')).rejects.toThrow();
  });
}

describeOnCluster("A Valkey's clients", clients, ['OPSYNTH_TEST_SOAK']);
describeOnCluster('A Valkey with a password and TLS', secured, ['OPSYNTH_TEST_SOAK']);
