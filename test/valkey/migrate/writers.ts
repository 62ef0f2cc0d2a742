import { setTimeout as sleep } from 'node:timers/promises';
import type Client from 'iovalkey';
import { type Command, far } from './sample';

/** Commands that change keys in many ways. All keys of one round are in one slot. */
function round(n: number): Command[] {
  const key = (name: string) => Buffer.from(`{w${n % 50}}"\\\xff\n${name}`, 'latin1');
  return [
    ['INCR', key('count')],
    ['RPUSH', key('queue'), n, n],
    ['LMOVE', key('queue'), key('taken'), 'LEFT', 'RIGHT'],
    ['MSET', key('a'), n, key('b'), n],
    ['RENAME', key('a'), key(`renamed${n % 3}`)],
    n % 2 ? ['DEL', key('b')] : ['PEXPIREAT', key('b'), far + n],
    ['ZINCRBY', key('scores'), 0.1, n % 7],
    ['ZUNIONSTORE', key('union'), 1, key('scores')],
    ['EVAL', "redis.call('HSET', KEYS[1], ARGV[1] % 9, ARGV[1])", 1, key('hash'), n],
    ['XADD', key('log'), 'MAXLEN', 20, '*', 'n', n],
    ['SET', `{w${n % 50}}acknowledged:${n}`, n],
  ];
}

/** Writes until it is stopped, to whichever primary has the slot. */
export function startWriter(primaries: Client[], restMs = 5) {
  const acknowledged: string[] = [];
  let isRunning = true;
  const ended = (async () => {
    for (let n = 0; isRunning; n++) {
      const commands = round(n).map(([name, ...args]) => ['call', name, ...args]);
      const replies = await Promise.all(primaries.map((client) => client.pipeline(commands).exec()));
      if (!replies.some((each) => each.every(([error]) => !error))) throw new Error(`a write failed: ${replies}`);
      acknowledged.push(`0 "{w${n % 50}}acknowledged:${n}"`);
      await sleep(restMs);
    }
  })();
  // It is thrown by `stop`.
  ended.catch(() => undefined);

  /** Gives the names, as the checker has them, of keys that must be there. */
  async function stop() {
    isRunning = false;
    await ended;
    return acknowledged;
  }
  return { stop };
}
