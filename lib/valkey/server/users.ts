import type { SecretKey } from '../../construct/connection';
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

/** Each password with the file in which configure.sh looks for it. */
export function userPasswords({ name, users = [] }: ServerProps): (SecretKey & { readonly path: string })[] {
  return users.flatMap((user, index) =>
    passwordsOf(name, user).map((password, position) => ({ ...password, path: `user-${index + 1}-${position + 1}` })),
  );
}
