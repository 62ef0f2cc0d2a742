import { isRecord } from '../../kubernetes/json';
import type { Problem } from '../../kubernetes/problem';
import { type Check, oneOf, satisfying } from '../../props/checks';

const useAuth = 'a password does not belong in a manifest; name its Secret in auth or users';
const secretKeys = new Map([
  ['requirepass', useAuth],
  ['user', 'define users with the users prop'],
  ['primaryauth', 'replicas log in by themselves; remove this'],
  ['masterauth', 'replicas log in by themselves; remove this'],
  ['tls-key-file-pass', 'a passphrase does not belong in a manifest; store the key unencrypted in its Secret'],
  ['tls-client-key-file-pass', 'a passphrase does not belong in a manifest; store the key unencrypted in its Secret'],
]);

const refusedKeys = new Map([
  ['include', 'another file could set anything unchecked; put its lines in config'],
  ['replicaof', 'a cluster chooses its own primaries; use the replicas prop'],
  ['slaveof', 'a cluster chooses its own primaries; use the replicas prop'],
]);

const valueChecks = new Map<string, Check>([
  [
    'maxmemory',
    satisfying((value) => /^\d+(b|[kmg]b?)?$/i.test(String(value)), "use Valkey's units, as in '512mb' or '2gb'"),
  ],
  [
    'maxmemory-policy',
    (path, value) =>
      oneOf(
        'noeviction',
        'volatile-ttl',
        ...['lru', 'lfu', 'random'].flatMap((order) => [`allkeys-${order}`, `volatile-${order}`]),
      )(path, String(value).toLowerCase()),
  ],
  [
    'daemonize',
    satisfying((value) => /^(no|false)$/i.test(String(value)), 'the container would exit at once; remove this'),
  ],
]);

/** Valkey refuses the whole file over a quote that is never closed. */
function hasClosedQuotes(line: string): boolean {
  let quote = '';
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (quote === '') quote = character === '"' || character === "'" ? character : '';
    else if (character === '\\' && (quote === '"' || line[index + 1] === "'")) index++;
    else if (character === quote) quote = '';
  }
  return quote === '';
}

function checkEntry(key: string, value: unknown): Problem[] {
  const path = ['config', key];
  const name = key.toLowerCase();
  if (!/^[a-z][\w.-]*$/i.test(key)) {
    // The key is not shown whole, since what follows its first word may be a password.
    const shown = key.replace(/(?<=\S)\s[^]*/, ' …');
    return [{ path: ['config', shown], message: "a key is one directive's name: letters, digits, dashes and dots" }];
  }
  const refusal = secretKeys.get(name) ?? refusedKeys.get(name);
  if (refusal !== undefined) return [{ path, message: refusal }];
  if (typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value)) {
    return [{ path, value, message: 'use text, a number or a boolean' }];
  }
  if (/\p{Cc}/u.test(String(value).replaceAll('\t', ' '))) {
    return [{ path, message: 'a line break or control character would start another directive; use one line' }];
  }
  if (!hasClosedQuotes(String(value))) {
    return [{ path, value, message: 'a quote is not closed; write the value as in valkey.conf' }];
  }
  return valueChecks.get(name)?.(path, value) ?? [];
}

export const checkConfig: Check = (path, config) => {
  if (!isRecord(config)) return [{ path, message: "use an object, such as { maxmemory: '1gb' }" }];
  const spellings = new Map<string, string>();
  return Object.entries(config).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const earlier = spellings.get(key.toLowerCase());
    spellings.set(key.toLowerCase(), key);
    if (earlier === undefined) return checkEntry(key, value);
    return [{ path: [...path, key], message: `Valkey reads this as '${earlier}'; keep one of the two` }];
  });
};
