import type Client from 'iovalkey';
import { abilitiesOf, type Command, send } from './sample';

// Reads a store as a client would. It shares no code with the plan, and runs no script on a server.

/** Each key's type, expiry and value as text, by `DATABASE NAME`, and each function library. */
export type Content = Map<string, string>;

const decode = (reply) =>
  Array.isArray(reply) ? reply.map(decode) : Buffer.isBuffer(reply) ? reply.toString('latin1') : reply;
const pairs = (list) => Array.from({ length: list.length / 2 }, (_, index) => list.slice(2 * index, 2 * index + 2));
const fields = (list) => Object.fromEntries(pairs(list));
const byFirst = (one, other) => (one[0] < other[0] ? -1 : 1);

const reads: Record<string, (key: Buffer) => Command> = {
  string: (key) => ['GET', key],
  list: (key) => ['LRANGE', key, 0, -1],
  set: (key) => ['SMEMBERS', key],
  zset: (key) => ['ZRANGE', key, 0, -1, 'WITHSCORES'],
  // In lower case, the client would turn the reply into an object.
  hash: (key) => ['HGETALL', key],
  stream: (key) => ['XINFO', 'STREAM', key, 'FULL', 'COUNT', 0],
};

function streamOf(reply, hasCounters: boolean) {
  const stream = fields(reply);
  const groups = stream.groups.map(fields).map((group) => ({
    name: group.name,
    delivered: group['last-delivered-id'],
    read: hasCounters && group['entries-read'],
    // The time of a delivery is compared in a test of its own, since it is exact only to a millisecond or two.
    pending: group.pending.map(([id, consumer, , count]) => [id, consumer, count]),
    consumers: group.consumers.map((consumer) => fields(consumer).name),
  }));
  const counters = hasCounters && [stream['entries-added'], stream['max-deleted-entry-id']];
  return { entries: stream.entries, last: stream['last-generated-id'], counters, groups };
}

/** Redis 6.2 tells only how long a key has left, so this asks until the clock has stood still around the answer. */
async function expiriesOf(client: Client, keys: Buffer[], hasExpiryTime: boolean): Promise<number[]> {
  if (hasExpiryTime)
    return (await send(
      client,
      keys.map((key) => ['PEXPIRETIME', key]),
    )) as number[];
  const replies = decode(
    await send(
      client,
      keys.flatMap((key): Command[] => [['TIME'], ['PTTL', key], ['TIME']]),
    ),
  );
  const clock = ([seconds, micros]) => seconds * 1000 + Math.floor(micros / 1000);
  const times = [];
  for (const [index, key] of keys.entries()) {
    const [before, left, after] = replies.slice(3 * index, 3 * index + 3);
    const isExact = left < 0 || clock(before) === clock(after);
    times.push(isExact ? left + (left < 0 ? 0 : clock(before)) : (await expiriesOf(client, [key], false))[0]);
  }
  return times;
}

async function readKeys(client: Client, keys: Buffer[], can, hasCounters: boolean) {
  const types = decode(
    await send(
      client,
      keys.map((key) => ['TYPE', key]),
    ),
  );
  const expiries = await expiriesOf(client, keys, can.expiryTime);
  const values = decode(
    await send(
      client,
      keys.map((key, index) => reads[types[index]]?.(key) ?? ['TYPE', key]),
    ),
  );
  const hashes = keys.flatMap((key, index) =>
    types[index] === 'hash' ? { key, index, items: pairs(values[index]).sort(byFirst) } : [],
  );
  const questions = hashes.map(({ key, items }): Command => [
    'HPEXPIRETIME',
    key,
    'FIELDS',
    items.length,
    ...items.map(([name]) => Buffer.from(name, 'latin1')),
  ]);
  const times = can.fieldExpiry ? await send(client, questions) : [];
  hashes.forEach(
    ({ index, items }, hash) => (values[index] = items.map((item, field) => [...item, times[hash]?.[field] ?? -1])),
  );
  const shapes = {
    set: (members) => members.sort(),
    // Versions print one number in different ways.
    zset: (items) => pairs(items).map(([member, score]) => [member, String(Number(score.replace('inf', 'Infinity')))]),
    stream: (reply) => streamOf(reply, hasCounters),
  };
  return types.map((type, index) =>
    JSON.stringify([type, expiries[index], shapes[type]?.(values[index]) ?? values[index]]),
  );
}

/** `hasCounters` is false to leave out the counters that Redis 6.2 does not keep for a stream. */
export async function contentOf(primaries: Client[], hasCounters = true): Promise<Content> {
  const content: Content = new Map();
  for (const client of primaries) {
    const can = await abilitiesOf(client);
    for (const [, database] of (await client.info('keyspace')).matchAll(/^db(\d+):/gm)) {
      if (database !== '0') await client.select(database);
      for await (const keys of client.scanBufferStream({ count: 2000 })) {
        const texts = await readKeys(client, keys, can, hasCounters);
        keys.forEach((key, index) => content.set(`${database} ${JSON.stringify(decode(key))}`, texts[index]));
      }
      if (database !== '0') await client.select(0);
    }
  }
  const libraries = new Set<string>();
  for (const client of primaries) {
    const list = (await abilitiesOf(client)).functions ? await client.call('FUNCTION', 'LIST', 'WITHCODE') : [];
    libraries.add(JSON.stringify((list as unknown[]).map((each) => fields(each).library_code).sort()));
  }
  return content.set('functions', [...libraries].join(' or '));
}

export const keyCount = (content: Content) => content.size - 1;

/** The first few, in words. */
export function differences(expected: Content, found: Content) {
  const names = [...new Set([...expected.keys(), ...found.keys()])];
  const different = names.filter((name) => expected.get(name) !== found.get(name));
  return different
    .slice(0, 5)
    .map((name) => `${name}: ${expected.get(name)?.slice(0, 600)} became ${found.get(name)?.slice(0, 600)}`);
}

/** How the target differs from the source. */
export async function compare(source: Client[], target: Client[]) {
  const { expiryTime: hasCounters } = await abilitiesOf(source[0]);
  return differences(await contentOf(source, hasCounters), await contentOf(target, hasCounters));
}
