import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { contentOf, fill, wipe } from './keys';
import { certificateFolder, type Env, imagePath, runJob, startCluster, startJob, until } from './local';

type Cluster = Awaited<ReturnType<typeof startCluster>>;

const nameIn = (result: string) => /\d{8}T\d{6}Z/.exec(result)[0];
const untouched = 'The cluster is untouched.';

describeWith(['OPSYNTH_TEST_VALKEY'], "the scripts of Valkey's plans, against real servers", () => {
  const count = 2000;
  const paths = { busybox: imagePath('busybox'), dash: imagePath('dash') };
  let three: Cluster, two: Cluster, original: Awaited<ReturnType<typeof contentOf>>;
  let saved: string, savedName: string, store: string;

  const envOf = (cluster: Cluster, more: Env = {}) => ({ PATH: paths.dash, STORE: store, ...cluster.env, ...more });
  const own = (...parts: string[]) => join(store, 'shop/cache', ...parts);
  const backups = () => readdirSync(own()).filter((name) => name !== 'locks');

  beforeAll(async () => {
    [three, two] = await Promise.all([
      startCluster(3),
      startCluster(2, { replicas: 1, tlsFolder: certificateFolder() }),
    ]);
    await fill(three.primaries, count);
    original = await contentOf(three.primaries);
    saved = store = temporaryFolder();
    savedName = nameIn(await runJob('backup', envOf(three)));
  }, 300_000);

  beforeEach(async () => {
    store = temporaryFolder();
    cpSync(saved, store, { recursive: true });
    await wipe(two.primaries);
  });

  test.each(['busybox', 'dash'] as const)(
    'under %s, the list has each backup, and names a damaged one',
    async (image) => {
      const list = (more: Env = {}, code = 0) => runJob('list', envOf(three, { PATH: paths[image], ...more }), code);
      mkdirSync(own('20010101T000000Z'));
      writeFileSync(own('20010101T000000Z', 'manifest'), 'opsynth-valkey-backup 1\n');
      expect((await list()).split('\n')).toEqual([
        'Backups of shop/cache: 2',
        `${savedName}  ${count} keys  3 shards  manual`,
        '20010101T000000Z  not usable: its manifest does not match its checksum',
      ]);
      expect(await list({ FROM: 'shop/other' })).toBe('Backups of shop/other: 0');
      expect(await list({ FROM: '../other' }, 1)).toContain('use NAMESPACE/CLUSTER');
    },
  );

  test.each(['busybox', 'dash'] as const)(
    'under %s, keys survive 3 shards, 2 with TLS, and 3 again',
    async (image) => {
      const env = { PATH: paths[image], CLUSTER: 'shop/other' };
      expect(original.keys).toBe(count);
      expect(await runJob('restore', envOf(two, { ...env, FROM: 'shop/cache' }))).toBe(
        `Restored ${count} keys from backup ${savedName} of shop/cache into 2 shards.`,
      );
      expect(await two.nodes[2].client.dbsize()).toBe(await two.primaries[0].dbsize());
      expect(await contentOf(two.primaries)).toEqual(original);
      expect(await runJob('backup', envOf(two, env))).toMatch(`holds ${count} keys of 2 shards`);
      await wipe(three.primaries);
      await runJob('restore', envOf(three, env));
      expect(await contentOf(three.primaries)).toEqual(original);
    },
    300_000,
  );

  test('as another user, keeps other databases, large values and any expiry, and leaves out what has expired', async () => {
    const [client] = two.primaries;
    const large = createHash('shake256', { outputLength: 9_000_000 }).digest();
    await client.pipeline().select(1).set('{b}large', large).set('{b}far', 1, 'PXAT', '9223372036854775807').exec();
    await client.pipeline().select(0).set('{b}brief', 1).hset('{b}fields', 'a', 1).exec();
    await client.call('HEXPIRE', '{b}fields', 3, 'FIELDS', 1, 'a');
    await client.expire('{b}brief', 3);
    for (const node of two.nodes) await node.client.acl('SETUSER', 'keeper', 'on', '>its own', '+@all', '~*');
    const env = envOf(two, { CLUSTER: 'shop/other', VALKEY_USER: 'keeper', VALKEYCLI_AUTH: 'its own' });
    await runJob('backup', env);
    await until(async () => (await client.dbsize()) === 0);
    await client.config('SET', 'proto-max-bulk-len', '1mb');
    const refusal = await runJob('restore', { ...env, EXISTING: 'flush' }, 1);
    await client.config('SET', 'proto-max-bulk-len', '512mb');
    expect(refusal).toMatch(/does not fit: it has a value of 9\d{6} bytes.*untouched/);
    await client.flushall();
    await runJob('restore', env);
    expect(await client.hget('{b}fields', 'a')).toBeNull();
    expect(await client.get('{b}brief')).toBeNull();
    await client.select(1);
    const [value, ttl] = [await client.getBuffer('{b}large'), await client.ttl('{b}far')];
    await client.select(0);
    expect(value.equals(large)).toBe(true);
    expect(ttl).toBeGreaterThan(9e15);
  });

  test('keys that are there stop a restore, unless it is told to merge or flush', async () => {
    const [client] = two.primaries;
    await client.set('b', 'mine');
    expect(await runJob('restore', envOf(two), 1)).toMatch(/^The cluster holds 1 key; .*existing=flush.*untouched/);
    expect(await runJob('restore', envOf(two, { EXISTING: 'merge' }))).toMatch('the backup lacks are kept');
    expect(await client.get('b')).toBe('mine');
    expect(await runJob('restore', envOf(two, { EXISTING: 'flush' }))).toMatch(
      `${count + 1} keys that were there are deleted`,
    );
    expect(await contentOf(two.primaries)).toEqual(original);
  });

  const edit = (file: string, change: (text: string) => string) => () =>
    writeFileSync(own(savedName, file), change(readFileSync(own(savedName, file), 'latin1')), 'latin1');

  test.each<[string, () => unknown, Env, string]>([
    ['a changed byte', edit('shard-2.rdb', (text) => text.replace('key:', 'kex:')), {}, 'shard-2.rdb does not match'],
    ['a missing file', () => rmSync(own(savedName, 'shard-1.rdb')), {}, 'shard-1.rdb could not be copied'],
    ['a changed slot map', edit('manifest', (text) => text.replace(' 0-', ' 1-')), {}, 'manifest does not match'],
    ['a later format', edit('manifest', (text) => text.replace('backup 1', 'backup 2')), {}, 'it has format 2'],
    ['no manifest', () => rmSync(own(savedName, 'manifest')), {}, 'There is no backup of shop/cache'],
    ['an unknown name', () => 0, { BACKUP: '../*' }, "There is no backup '../*' of shop/cache; the newest are: 2"],
    ['a wrong source', () => 0, { FROM: 'cache' }, 'use NAMESPACE/CLUSTER'],
    ['a source of two lines', () => 0, { FROM: 'shop/cache\n../..' }, 'use NAMESPACE/CLUSTER'],
    ['a wrong password', () => 0, { VALKEYCLI_AUTH: 'other' }, 'The login is refused'],
    ['too little memory', () => two.primaries[1].config('SET', 'maxmemory', 50_000), {}, 'bytes of maxmemory'],
  ])('a restore refuses %s and touches nothing', async (_, damage, env, message) => {
    await two.primaries[0].set('b', 'mine');
    const before = await contentOf(two.primaries);
    await damage();
    const result = await runJob('restore', envOf(two, { EXISTING: 'flush', ...env }), 1).finally(() =>
      two.primaries[1].config('SET', 'maxmemory', 0),
    );
    expect(result).toContain(message);
    expect(result).toContain(untouched);
    expect(await contentOf(two.primaries)).toEqual(before);
  });

  test("a restore that fails midway gives all parameters for another run, also for another cluster's backup", async () => {
    const [client] = two.primaries;
    await client.call('ACL', 'SETUSER', 'default', '-restore');
    const result = await runJob('restore', envOf(two, { CLUSTER: 'shop/copy', FROM: 'shop/cache' }), 1).finally(() =>
      client.call('ACL', 'SETUSER', 'default', '+restore'),
    );
    expect(result).toContain(`again with --param from=shop/cache --param backup=${savedName} --param existing=flush.`);
  });

  test("retention spares the newest with keys, the newest from an upgrade, and what is not the cluster's own", async () => {
    const env = envOf(two, { KEEP: '1' });
    const foreign = nameIn(await runJob('backup', { ...env, CLUSTER: 'shop/cache-2' }));
    cpSync(join(store, 'shop/cache-2', foreign), own('20010101T000000Z'), { recursive: true });
    cpSync(own(savedName), own('20020101T000000Z'), { recursive: true });
    cpSync(own(savedName, 'shard-0.rdb'), own('20030101T000000Z', 'shard-0.rdb'));
    const upgrade = nameIn(await runJob('backup', { ...env, REASON: 'upgrade' }));
    await runJob('backup', env);
    const newest = nameIn(await runJob('backup', env));
    expect(backups()).toEqual(['20010101T000000Z', savedName, upgrade, newest]);
    expect(readdirSync(join(store, 'shop/cache-2'))).toContain(foreign);
  });

  test('a Job waits for a live lock, and clears one that has lapsed', async () => {
    mkdirSync(own('locks'), { recursive: true });
    writeFileSync(own('locks/other'), `${Math.floor(Date.now() / 1000)}\n`);
    const job = startJob('backup', envOf(three));
    await job.prints('Waiting: the pod other is using');
    expect(backups()).toEqual([savedName]);
    writeFileSync(own('locks/other'), `${Math.floor(Date.now() / 1000) - 200}\n`);
    expect((await job.ended).code).toBe(0);
    expect(readdirSync(own('locks'))).toEqual([]);
  });

  test('two backups that start together both finish whole', async () => {
    const names = (await Promise.all([1, 2].map(() => runJob('backup', envOf(three))))).map(nameIn);
    expect(backups()).toEqual([savedName, ...names.sort()]);
    for (const name of names) expect(readdirSync(own(name))).toHaveLength(4);
  });

  test('a slot in mid-move holds a backup up, and none is left if it gives up', async () => {
    const [{ client }, { id }] = three.nodes;
    await client.call('CLUSTER', 'SETSLOT', 1, 'MIGRATING', id);
    const result = await runJob('backup', envOf(three, { PATIENCE_SECONDS: '1' }), 1);
    await client.call('CLUSTER', 'SETSLOT', 1, 'STABLE');
    expect(result).toMatch('is moving slots. No backup was made');
    expect(backups()).toEqual([savedName]);
  });

  /** Runs a backup in which `event` falls after the first shard's snapshot and before the second's. */
  async function backUpDuring({ primaries }: Cluster, env: Env, event: () => Promise<unknown>) {
    await primaries[1].config('SET', 'repl-diskless-sync-delay', 1000);
    const job = startJob('backup', env);
    await job.prints('Saved shard-0.rdb');
    await event();
    await primaries[1].config('SET', 'repl-diskless-sync-delay', 0);
    return job.ended;
  }

  test('a backup starts again if slots move between two snapshots, and misses no key', async () => {
    const [target, source] = three.nodes;
    const { code, output } = await backUpDuring(three, envOf(three), async () => {
      await three.primaries[2].call('CLUSTER', 'MIGRATESLOTS', 'SLOTSRANGE', 16000, 16383, 'NODE', target.id);
      await until(async () => / 16000-16383/.test(await source.client.call('CLUSTER', 'NODES')));
    });
    expect([code, output]).toEqual([0, expect.stringContaining('Starting again')]);
    expect(backups()).toHaveLength(2);
    await runJob('restore', envOf(two));
    // The move itself resets the times of stream consumers.
    expect(await contentOf(two.primaries)).toEqual({ ...(await contentOf(three.primaries)), keys: count });
  });

  test('the end of an upgrade notices lost keys and missing members, and names the way back', async () => {
    const name = nameIn(await runJob('backup', envOf(three, { REASON: 'upgrade' })));
    const env = { SHARDS: '3', REPLICAS: '0', MIN_KEYS_PERCENT: '90', PATIENCE_SECONDS: '0' };
    expect(await runJob('verify', envOf(three, env))).toMatch('with 1334 keys without expiry');
    expect(await runJob('verify', envOf(three, { ...env, REPLICAS: '1' }), 1)).toMatch('has 0 of 1 replicas');
    expect(await runJob('verify', envOf(two, { ...env, SHARDS: '2' }), 1)).toMatch(
      new RegExp(`has 0 keys without expiry, less than 90% of the 1334 .* --param backup=${name}`),
    );
  });

  test('the end of an upgrade does not take an older backup for its own, if that cannot be read', async () => {
    await runJob('backup', envOf(two, { REASON: 'upgrade' }));
    const name = nameIn(await runJob('backup', envOf(three, { REASON: 'upgrade' })));
    writeFileSync(own(name, 'manifest'), '');
    const result = await runJob('verify', envOf(two, { SHARDS: '2', REPLICAS: '0', MIN_KEYS_PERCENT: '90' }), 1);
    expect(result).toBe(`Backup ${name} may be the one from before the upgrade, and its manifest cannot be read.`);
  });

  // Last, since it changes which servers are primaries.
  test('a backup starts again after a failover', async () => {
    const { client } = two.nodes[2];
    const { code, output } = await backUpDuring(two, envOf(two), async () => {
      await client.call('CLUSTER', 'FAILOVER');
      await until(async () => /role:slave/.test(await two.primaries[0].info('replication')));
    });
    expect([code, output]).toEqual([0, expect.stringContaining('Starting again')]);
  });
});

describeWith(['OPSYNTH_TEST_SHELLCHECK'], "the scripts of Valkey's plans", () => {
  test('pass shellcheck', () => {
    const cwd = join(__dirname, '../../../lib/valkey/backup/scripts');
    const scripts = readdirSync(cwd).filter((name) => name.endsWith('.sh'));
    const { status, stdout } = spawnSync(setting('OPSYNTH_TEST_SHELLCHECK'), scripts, { cwd, encoding: 'utf8' });
    expect([status, stdout]).toEqual([0, '']);
  });
});
