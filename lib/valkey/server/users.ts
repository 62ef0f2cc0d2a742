import type { SecretKey } from '../../construct/connection';
import { passwordSecretOf } from '../../store/props';
import { passwordsOf, rightsOf, type ValkeyUser } from '../users';
import type { ServerProps } from './layout';

/** One argument of a valkey.conf line, whatever it holds. */
function quoted(word: string): string {
  return /["'\\]/.test(word) ? `"${word.replace(/["\\]/g, '\\$&')}"` : word;
}

function rulesOf(user: ValkeyUser): string[] {
  return [
    user.enabled === false ? 'off' : 'on',
    ...(user.nopass ? ['nopass'] : []),
    ...rightsOf(user).map(({ rule }) => rule),
  ];
}

/** One line for each user. The pod adds the passwords. */
export function usersFile({ users = [] }: ServerProps): string {
  return users.map((user) => `user ${[user.name, ...rulesOf(user)].map(quoted).join(' ')}\n`).join('');
}

/** A key of a Secret, with the file in which passwords.sh looks for it. */
export interface PasswordFile extends SecretKey {
  readonly path: string;
  /** It need not exist. */
  readonly isSpare?: boolean;
}

const maxKeyLength = 253;

/** Each password, and beside each user's first one a spare key, which holds the other password during a rotation. */
export function passwordFiles({ name, auth, users = [] }: ServerProps): PasswordFile[] {
  const main = passwordSecretOf(auth);
  const byUser = [
    main ? [{ ...main, path: 'password' }] : [],
    ...users.map((user, index) =>
      passwordsOf(name, user).map((password, position) => ({ ...password, path: `user-${index + 1}-${position + 1}` })),
    ),
  ];
  const named = byUser.flat();
  const spares = byUser
    .flatMap((files) => files.slice(0, 1))
    .map((file) => ({ name: file.name, key: `${file.key}.spare`, path: `${file.path}-spare`, isSpare: true }))
    // Another user's password must not become this one's.
    .filter((spare) => !named.some((file) => file.name === spare.name && file.key === spare.key));
  return [...named, ...spares.filter(({ key }) => key.length <= maxKeyLength)];
}
