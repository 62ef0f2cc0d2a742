import type Client from 'iovalkey';

export type Command = [name: string, ...args: (string | number | Buffer)[]];
type Maker = (key: Buffer, n: number) => Command[];

export const far = 4_102_444_800_000;
const bytes = (text: string) => Buffer.from(text, 'latin1');
const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const noise = bytes('a\0\r\n\xff"\\\xc3');

export const library = `#!lua name=greetings\n-- "quoted", \\ and é\nredis.register_function('greet', function() return 'hello' end)`;

/** Sends the commands together, and gives their replies as bytes. */
export async function send(client: Client, commands: Command[]) {
  const pipeline = client.pipeline();
  for (const [name, ...args] of commands) pipeline.callBuffer(name, args);
  return (await pipeline.exec()).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
}

export async function abilitiesOf(client: Client) {
  const has = async (name: string) => (await client.call('COMMAND', 'INFO', name))[0] !== null;
  return { functions: await has('FCALL'), fieldExpiry: await has('HPEXPIREAT'), expiryTime: await has('PEXPIRETIME') };
}

const stream: Maker = (key, n) => [
  ...[1, 2, 3, 4].map((entry): Command => ['XADD', key, `${n}-${entry}`, 'field', entry, noise, noise]),
  ['XGROUP', 'CREATE', key, 'readers', 0],
  ['XGROUP', 'CREATE', key, noise, '$'],
  ['XGROUP', 'CREATECONSUMER', key, 'readers', 'idle'],
  ['XREADGROUP', 'GROUP', 'readers', 'one', 'COUNT', 3, 'STREAMS', key, '>'],
  ['XCLAIM', key, 'readers', 'two', 0, `${n}-2`, 'RETRYCOUNT', 5],
];

const fieldExpiry: Maker = (key, n) => [
  ['HSET', key, 'a', n, noise, 2, 'c', 3],
  ['HPEXPIREAT', key, far + n, 'FIELDS', 2, 'a', noise],
];

const makers: Maker[] = [
  (key, n) => [['SET', key, Buffer.concat([noise, bytes(String(n))])]],
  (key, n) => [['SET', key, n % 2 ? '' : n]],
  (key, n) => [['RPUSH', key, n, noise, '', noise]],
  (key, n) => [['SADD', key, n, n % 2 ? noise : 7]],
  (key, n) => [['ZADD', key, n / 7, 'a', '-inf', noise, '1e300', '', 'inf', 'z']],
  (key, n) => [['HSET', key, 'a', n, noise, '']],
  (key, n) => [['PFADD', key, n, 'a']],
  (key, n) => [['GEOADD', key, n % 180, 45, 'place']],
  (key, n) => [['SETBIT', key, n % 500, 1]],
  stream,
];

/** Values that take several pieces, and streams in their odd states. */
const rareMakers: Maker[] = [
  (key) => [['SET', key, Buffer.alloc(700_000, noise)]],
  (key) => [['SET', key, Buffer.alloc(256 * 1024, noise)]],
  (key) => [['RPUSH', key, ...range(25_000)]],
  (key) => [['SADD', key, ...range(3000).map((n) => `m${n}`)]],
  (key) => [['ZADD', key, ...range(3000).flatMap((n) => [n % 7, `m${n}`])]],
  (key) => [['HSET', key, ...range(3000).flatMap((n) => [`f${n}`, n])]],
  (key) => [['XGROUP', 'CREATE', key, 'waiting', '$', 'MKSTREAM']],
  (key, n) => [...stream(key, n), ['XDEL', key, `${n}-2`, `${n}-4`]],
  (key, n) => [...stream(key, n), ['XTRIM', key, 'MAXLEN', 2]],
  (key, n) => [...stream(key, n), ['XTRIM', key, 'MAXLEN', 0]],
  (key) => [
    ...range(2500).map((n): Command => ['XADD', key, `1-${n}`, 'n', n]),
    ['XGROUP', 'CREATE', key, 'readers', 0],
    ['XREADGROUP', 'GROUP', 'readers', 'one', 'COUNT', 1500, 'STREAMS', key, '>'],
    ['XDEL', key, '1-1000'],
  ],
];

const names = ['key:#', 'a "b" \r\n#', '\0\xff\\x41#', '{#}tag', 'x{}{#}', '}{a{#}}', '{#', '[$(id)]\t%s#'];

/** `count` keys of every type, with binary names and a third of them with expiry, and a function library. */
export async function fill(primaries: Client[], count: number) {
  for (const client of primaries) {
    const can = await abilitiesOf(client);
    const usable = can.fieldExpiry ? [...makers, fieldExpiry] : [...makers, makers[0]];
    if (can.functions) await client.call('FUNCTION', 'LOAD', 'REPLACE', library);
    for (let first = 0; first < count; first += 2000) {
      const keys = range(Math.min(2000, count - first)).map((index) => {
        const n = first + index;
        return { n, key: bytes(n === 0 ? '' : names[n % names.length].replace('#', String(n))) };
      });
      const owned = primaries.length > 1 && (await client.pipeline(keys.map(({ key }) => ['exists', key])).exec());
      const commands = keys
        .filter((_, index) => !owned || !owned[index][0])
        .flatMap(({ key, n }): Command[] => [
          ...(rareMakers[n] ?? usable[n % usable.length])(key, n),
          ...(n % 3 === 0 ? [['PEXPIREAT', key, far + n] satisfies Command] : []),
        ]);
      await send(client, commands);
    }
  }
}

export async function wipe(primaries: Client[]) {
  for (const client of primaries) {
    await client.flushall();
    if ((await abilitiesOf(client)).functions) await client.call('FUNCTION', 'FLUSH');
  }
}
