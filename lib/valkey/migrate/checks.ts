import { isIP } from 'node:net';
import {
  type Check,
  concealed,
  flag,
  fragment,
  matching,
  objectOf,
  refused,
  satisfying,
  text,
  wholeNumber,
} from '../../props/checks';
import { checkAuth, secretName } from '../../store/props';

// A URL can hold a password.
const host = concealed(
  satisfying(
    (value) => typeof value === 'string' && (isIP(value) !== 0 || /^[a-z0-9][\w.-]{0,252}$/i.test(value)),
    "use a name or an address alone, such as 'redis-master.old.svc'; the port goes in port",
  ),
);

const word = matching(/^[^\s\0]+$/, 'use a name without spaces');
const auth: Check = (path, value) => (value === undefined ? [] : checkAuth(path, value));

export const checkMigration: Check = objectOf(
  {
    host,
    port: wholeNumber(1, 65535),
    auth,
    user: word,
    password: refused("put it in a Secret, and use auth: { secretName: '…' }"),
    tls: objectOf({ secretName }, 'secretName'),
    sentinel: objectOf({ primaryName: word, auth, user: word }, 'primaryName'),
    follow: flag,
    targetUser: text,
    timeoutSeconds: wholeNumber(1, 7 * 24 * 3600),
    resources: fragment,
    podTemplate: fragment,
  },
  'host',
);
