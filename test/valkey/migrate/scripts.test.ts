import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeWith } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { certificateFolder, imagePath, password, until } from '../backup/local';
import { compare, contentOf, differences } from './checker';
import { move, refusal, startMove } from './job';
import { far, fill, library, send, wipe } from './sample';
import { freePort, startServer, startSharded, startSingle, startWatched, type Store, valkey } from './servers';
import { startWriter } from './writers';

const untouched = 'The target is untouched.';
const following = { FOLLOW: 'true' };

describeWith(['OPSYNTH_TEST_VALKEY'], 'the scripts of the plan migrate, against real servers', () => {
  let source: Store, target: Store, sharded: Store;
  let from: Store['primaries'][0], to: typeof from;

  beforeAll(async () => {
    [source, target, sharded] = await Promise.all([
      startSingle(valkey()),
      startSingle(valkey(), { databases: 4, 'proto-max-bulk-len': '1mb' }),
      startSharded(valkey(), 2),
    ]);
    [from, to] = [source.primaries[0], target.primaries[0]];
  });

  beforeEach(async () => {
    await wipe([from, to, ...sharded.primaries]);
    await to.config('SET', 'maxmemory', 0);
    await from.set('key', 'value');
  });

  const expectEqual = async (other = target) => expect(await compare(source.primaries, other.primaries)).toEqual([]);

  async function expectRefusal(words: string, env = {}, origin = source, other = target) {
    const before = await contentOf(other.primaries);
    const result = await refusal(origin, other, { PATIENCE_SECONDS: '0', ...env });
    expect(result).toMatch(words);
    expect(result).toMatch(untouched);
    expect(differences(before, await contentOf(other.primaries))).toEqual([]);
  }

  test.each<[string, (string | number)[]]>([
    ['a value', ['SET', 'key', 'other']],
    ['an expiry', ['PEXPIREAT', 'key', far]],
    ['a missing key', ['DEL', 'key']],
    ["a field's expiry", ['HPEXPIREAT', 'hash', far, 'FIELDS', 1, 'a']],
    ['a pending entry', ['XREADGROUP', 'GROUP', 'group', 'one', 'STREAMS', 'stream', '>']],
    ['a function', ['FUNCTION', 'LOAD', library]],
  ])('the checker sees a difference in %s', async (_, [name, ...args]) => {
    for (const client of [from, to]) {
      await send(client, [
        ['MSET', 'key', 'value'],
        ['HSET', 'hash', 'a', 1],
        ['XADD', 'stream', '1-1', 'a', 1],
        ['XGROUP', 'CREATE', 'stream', 'group', 0],
      ]);
    }
    await expectEqual();
    await to.call(String(name), args);
    expect(await compare([from], [to])).toHaveLength(1);
  });

  describe('refuses', () => {
    test('a source that does not answer, or turns the login down', async () => {
      await expectRefusal('Could not connect', { SOURCE_PORT: String(await freePort()) });
      await expectRefusal('The login is refused', { SOURCE_PASSWORD: 'wrong' });
      await expectRefusal('NOAUTH', { SOURCE_PASSWORD: '' });
    });

    test('a source that is the target', () => expectRefusal('leads to the target itself', {}, target));

    test('a replica, and a Sentinel that is wrongly named', async () => {
      const watched = await startWatched(valkey());
      const sentinel = { SENTINEL_PRIMARY: 'other', SENTINEL_PASSWORD: password };
      await expectRefusal('is a replica', { SOURCE_PORT: String(watched.servers[1].port) });
      await expectRefusal('is a Sentinel; set migrateFrom.sentinel', {}, watched);
      await expectRefusal('to one of: mymaster', sentinel, watched);
      await expectRefusal('is no Sentinel', sentinel);
    });

    test('a database that the target lacks', async () => {
      await from.move('key', 4);
      await expectRefusal('database 4; set databases to 5 or more');
      await expectRefusal('set cluster-databases to 5 or more', {}, source, sharded);
    });

    test('keys that need more memory than the target has', async () => {
      for (let index = 0; index < 20; index++) await from.set(`large${index}`, Buffer.alloc(500_000));
      await to.config('SET', 'maxmemory', '8mb');
      await expectRefusal('its maxmemory is 8388608; add memory or shards');
    });

    test('a source with writers, unless it is to follow', async () => {
      const writer = startWriter([from]);
      await expectRefusal('Clients are writing to the source').finally(writer.stop);
    });

    test('a target with keys, unless it is told to flush', async () => {
      await to.set('mine', 1);
      await expectRefusal('holds 1 key; pass --param existing=flush');
      await expectRefusal("existing is 'merge'", { EXISTING: 'merge' });
      await move(source, target, { EXISTING: 'flush' });
      await expectEqual();
      await expectRefusal('holds 1 key;');
    });

    test('keys that cannot move, by name, unless it is told to leave them behind', async () => {
      await from.set('too\nlong', Buffer.alloc(2_000_000));
      await from.call('XADD', ['wide', '*', ...Array.from({ length: 8000 }, (_, index) => index)]);
      await expectRefusal('2 keys that cannot move: "too\\x0along" (2000000 bytes are over');
      const job = startMove(source, target, { UNMOVABLE: 'skip' });
      expect(await job.ends()).toMatch(/^Moved and verified 1 key .* Left behind 2 keys/);
      expect(job.output()).toMatch('Cannot move, in database 0: "wide" (an entry has over 3500 fields)');
      expect(await to.keys('*')).toEqual(['key']);
    });

    test('to follow a source that takes no replica', async () => {
      await from.call('ACL', 'SETUSER', 'plain', 'on', `>${password}`, '~*', '+@all', '-psync', '-sync');
      await expectRefusal('takes no replica', { ...following, SOURCE_USER: 'plain' });
    });
  });

  test('moves an empty source', async () => {
    await from.flushall();
    expect(await move(source, sharded)).toMatch('Moved and verified 0 keys');
  });

  test('keeps databases apart, and the time of a delivery', async () => {
    await send(from, [
      ['COPY', 'key', 'key', 'DB', 3],
      ['APPEND', 'key', 'more'],
      ['XADD', 'stream', '1-1', 'a', 1],
      ['XGROUP', 'CREATE', 'stream', 'group', 0],
      ['XCLAIM', 'stream', 'group', 'one', 0, '1-1', 'TIME', 1e12, 'FORCE'],
    ]);
    await move(source, target);
    await expectEqual();
    const [[, , idle]] = (await to.xpending('stream', 'group', '-', '+', 1)) as number[][];
    expect(Math.abs(Date.now() - idle - 1e12)).toBeLessThan(5000);
  });

  test("needs only the manual's rights, over TLS with a client certificate", async () => {
    const tls = certificateFolder();
    const [secured, securedTarget] = await Promise.all([
      startSharded(valkey(), 2, { tls }),
      startSingle(valkey(), { tls }),
    ]);
    const rights = '~* +@read +@connection +eval +eval_ro +info +time +cluster +function|list +psync +sync +replconf';
    for (const client of secured.primaries)
      await client.call('ACL', ['SETUSER', 'mover', 'on', '>other', ...rights.split(' ')]);
    await fill(secured.primaries, 100);
    const env = { SOURCE_TLS_DIR: tls, VALKEY_TLS_DIR: tls, SOURCE_USER: 'mover', SOURCE_PASSWORD: 'other' };
    const job = startMove(secured, securedTarget, { ...env, ...following });
    await job.prints('Following');
    await startWriter(secured.primaries).stop();
    await job.finish();
    expect(await compare(secured.primaries, securedTarget.primaries)).toEqual([]);
  });

  test('asks a Sentinel that has no password', async () => {
    const lines = [`sentinel monitor mymaster 127.0.0.1 ${source.port} 1`];
    const { port } = await startServer(valkey(), { requirepass: '' }, lines, ['--sentinel']);
    await move({ ...source, port }, target, { SENTINEL_PRIMARY: 'mymaster', SENTINEL_PASSWORD: password });
    await expectEqual();
  });

  test('a move that is killed halfway leaves the source as it was, and can be run again', async () => {
    const count = process.env.OPSYNTH_TEST_SOAK ? 100_000 : 6000;
    await fill([from], count);
    const changes = async () => /rdb_changes_since_last_save:\d+/.exec(await from.info('persistence'))[0];
    const [original, before] = [await contentOf([from]), await changes()];
    const job = startMove(source, sharded, { PROGRESS_SECONDS: '0' });
    await job.prints('Copied and verified');
    const copied = async () => (await sharded.primaries[0].dbsize()) + (await sharded.primaries[1].dbsize());
    await until(async () => (await copied()) > count / 3);
    job.kill();
    await job.ends(null);
    expect(await copied()).toBeLessThan(count);
    await sharded.primaries[0].set('{b}stale', 1);

    expect(await move(source, sharded)).toMatch(`Moved and verified ${count + 1} keys`);
    expect(differences(original, await contentOf(sharded.primaries))).toEqual([]);
    expect(differences(original, await contentOf([from]))).toEqual([]);
    expect(await changes()).toBe(before);
  });

  test.each([
    { age: 60, code: 0 },
    { age: 4000, code: 1 },
  ])('the stored mark of an unfinished move, $age s old, gives the exit code $code', async ({ age, code }) => {
    const [, runId] = /run_id:(\w+)/.exec(await from.info('server'));
    const mark = `${createHash('sha256').update(`${runId}\n`).digest('hex')} ${Math.floor(Date.now() / 1000) - age}`;
    const stored = `#!lua name=opsynth_migrate\nserver.register_function('opsynth_migrate', function() return 'opsynth-migrate 1 ${mark}' end)`;
    await to.call('FUNCTION', 'LOAD', stored);
    await to.set('partial', 1);
    await startMove(source, target).ends(code);
    expect(await to.exists('partial')).toBe(code);
  });

  describe('following', () => {
    test('loses no write when its connection is renewed or cut, and takes new databases and functions', async () => {
      await from.call('FUNCTION', 'LOAD', library.replaceAll('greet', 'old'));
      const job = startMove(source, target, { ...following, RENEW_SECONDS: '1' }, 'busybox');
      const writer = startWriter([from]);
      await job.prints('s behind the source');
      await sleep(1500);
      await until(async () => (await from.call('CLIENT', 'KILL', 'TYPE', 'replica')) !== 0);
      await send(from, [
        ['MOVE', 'key', 2],
        ['FUNCTION', 'DELETE', 'oldings'],
        ['FUNCTION', 'LOAD', library],
      ]);
      await sleep(1500);
      const acknowledged = await writer.stop();
      await job.finish();
      await job.ends();
      const moved = await contentOf([to]);
      expect(acknowledged.filter((name) => !moved.has(name))).toEqual([]);
      await expectEqual();
    });

    test('after the approval it waits for the writers to stop, which a pause does', async () => {
      const job = startMove(source, sharded, following);
      const writer = startWriter([from]);
      await job.prints('Following');
      const finished = job.finish();
      await job.prints("Waiting for the source's writers to stop");
      await writer.stop();
      await from.call('CLIENT', 'PAUSE', 100_000, 'WRITE');
      await finished.finally(() => from.call('CLIENT', 'UNPAUSE'));
      await expectEqual(sharded);
    });

    test('does not pass a flush on, and then no run deletes the only copy unasked', async () => {
      const job = startMove(source, target, following);
      await job.prints('Following');
      await from.flushall();
      expect(await job.ends(1)).toMatch('flushed or swapped. The target keeps its keys');
      await expectRefusal('holds 1 key;');
    });

    test('fails when the source goes away, and the copy is not replaced from another server', async () => {
      const mortal = await startSingle(valkey());
      await mortal.primaries[0].set('only', 'copy');
      const job = startMove(mortal, target, { ...following, PATIENCE_SECONDS: '1' });
      await job.prints('Following');
      mortal.servers[0].child.kill('SIGKILL');
      expect(await job.ends(1)).toMatch(/Could not connect|does not answer/);
      await expectRefusal('holds 1 key;');
    });

    test('fails when the names of changed keys cannot be written, as on a full disk', async () => {
      const failing = temporaryFolder();
      symlinkSync('/bin/false', join(failing, 'cp'));
      const job = startMove(source, target, { ...following, PATH: `${failing}:${imagePath('dash')}` });
      await job.prints('Following');
      await from.set('key', 'changed');
      await expect(job.finish()).rejects.toThrow('Could not save the names of changed keys');
    });

    test('notices a client that has written to the target', async () => {
      const job = startMove(source, target, following);
      await job.prints('Following');
      await to.set('early', 1);
      await expect(job.finish()).rejects.toThrow('1 keys without expiry in the source and 2 in the target');
    });
  });
});
