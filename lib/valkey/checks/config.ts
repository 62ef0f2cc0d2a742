import { isRecord } from '../../kubernetes/json';
import type { Problem } from '../../kubernetes/problem';
import { type Check, satisfying } from '../../props/checks';
import { shownKey } from '../../props/shown-key';
import { wordsOf } from '../../store/settings/words';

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

const staysInForeground = satisfying(
  (value) => /^(no|false)$/i.test(String(value)),
  'the container would exit at once; remove this',
);

/** Any key may be a misspelt `requirepass`, so a value is shown only under a name that is known. */
function checkEntry(key: string, value: unknown): Problem[] {
  const path = ['config', key];
  const name = key.toLowerCase();
  const refusal = secretKeys.get(name) ?? refusedKeys.get(name);
  if (refusal !== undefined) return [{ path, message: refusal }];
  if (typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value)) {
    return [{ path, message: 'use text, a number or a boolean' }];
  }
  if (/\p{Cc}/u.test(String(value).replaceAll('\t', ' '))) {
    return [{ path, message: 'a line break or control character would start another directive; use one line' }];
  }
  if (!wordsOf(String(value))) {
    return [{ path, message: 'a quote is not closed; write the value as in valkey.conf' }];
  }
  return name === 'daemonize' ? staysInForeground(path, value) : [];
}

/** What is wrong whatever the image. settings.ts holds the names and values to the server's version. */
export const checkConfig: Check = (path, config) => {
  if (!isRecord(config)) return [{ path, message: "use an object, such as { maxmemory: '1gb' }" }];
  const spellings = new Map<string, string>();
  return Object.entries(config).flatMap(([key, value]) => {
    if (value === undefined) return [];
    if (!/^[a-z][\w.-]*$/i.test(key)) {
      return [
        { path: [...path, shownKey(key)], message: "a key is one directive's name: letters, digits, dashes and dots" },
      ];
    }
    const earlier = spellings.get(key.toLowerCase());
    spellings.set(key.toLowerCase(), key);
    if (earlier === undefined) return checkEntry(key, value);
    return [{ path: [...path, key], message: `Valkey reads this as '${earlier}'; keep one of the two` }];
  });
};
