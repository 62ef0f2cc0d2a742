import { isRecord, itemsOf, recordOf } from '../../kubernetes/json';
import { dataKey } from '../../kubernetes/names';
import type { Problem } from '../../kubernetes/problem';
import { nameOf } from '../../pod/references';
import { checkProps, standInName } from '../../props/check-props';
import { type Check, flag, listOf, matching, named, objectName, objectOf } from '../../props/checks';
import { passwordSecretOf, type StoreAuth } from '../../store/props';
import type { ValkeyUser } from '../users';

const patterns = listOf(matching(/^[^\s\p{Cc}]+$/u, 'use one pattern without spaces, which would start another rule'));
const command = matching(
  /^@?\w[\w.-]*(\|[\w.-]+)?$/,
  "use one command or category without a sign, as in 'client|setname' or '@read'",
);
const commands = listOf(command);

const loginRule = /^([<>#!]|(on|off|nopass|resetpass|reset)$)/i;
const otherRule =
  /^\(?([-+~%&].*|(all|reset)(keys|channels|dbs)|(all|no)commands|db=.*|clearselectors|(skip-)?sanitize-payload)?\)?$/i;

// No message shows the value, since a rule may hold a password.
const permissions: Check = (path, value) => {
  if (typeof value !== 'string' || /\p{Cc}/u.test(value)) return [{ path, message: 'use one line of ACL rules' }];
  const rules = value.trim().split(/\s+/);
  if (rules.some((rule) => loginRule.test(rule))) {
    return [{ path, message: 'logins are not set here; use passwordSecret, enabled, nopass or resetpass' }];
  }
  const unknown = rules.findIndex((rule) => !otherRule.test(rule));
  return unknown < 0 ? [] : [{ path, message: `word ${unknown + 1} is no ACL rule; use rules such as +@read ~app:*` }];
};

const userName = matching(
  /^[^_\s\p{Cc}"'][^\s\p{Cc}"']*$/u,
  'use a name without spaces or quotes; a leading underscore is kept for system users',
);

const userList = listOf(
  objectOf(
    {
      name: userName,
      enabled: flag,
      passwordSecret: objectOf({ name: objectName, keys: listOf(named(dataKey)) }),
      nopass: flag,
      resetpass: flag,
      commands: objectOf({ allow: commands, deny: commands }),
      keys: objectOf({ readWrite: patterns, readOnly: patterns, writeOnly: patterns }),
      channels: objectOf({ patterns }),
      permissions,
    },
    'name',
  ),
);

function checkLogin({ name, enabled, passwordSecret, nopass, resetpass }: ValkeyUser): string | undefined {
  if ([passwordSecret, nopass, resetpass].filter(Boolean).length > 1) {
    return 'passwordSecret, nopass and resetpass exclude each other; keep one';
  }
  const readsOwnName = enabled !== false && !nopass && !resetpass && !passwordSecret?.keys?.length;
  return readsOwnName && !dataKey.test(name)
    ? `'${name}' cannot be a key of a Secret; name the password's key in passwordSecret.keys`
    : undefined;
}

export const checkUsers: Check = (path, value) => {
  const problems = userList(path, value);
  const misshapen = new Set(problems.map((problem) => problem.path[path.length]));
  const names = new Set<unknown>();
  for (const [index, user] of itemsOf(value).entries()) {
    const { name } = recordOf(user);
    if (names.has(name))
      problems.push({ path: [...path, index, 'name'], value: name, message: 'define each user once' });
    if (name !== undefined && userName([], name).length === 0) names.add(name);
    const message = misshapen.has(index) ? undefined : checkLogin(user as ValkeyUser);
    if (message !== undefined) problems.push({ path: [...path, index], message });
  }
  return problems;
};

/** A malformed command gives its place to a harmless one, so that the others of its list are still reviewed. */
function withSoundCommands(user: unknown): unknown {
  if (!isRecord(user) || !isRecord(user.commands)) return user;
  const lists = Object.entries(user.commands).map(([key, list]) => [
    key,
    Array.isArray(list) ? list.map((each: unknown) => (command([], each).length > 0 ? 'lolwut' : each)) : list,
  ]);
  return { ...user, commands: Object.fromEntries(lists) as unknown };
}

const soundUser = (user: unknown): ValkeyUser | undefined =>
  checkProps({ users: [withSoundCommands(user)] } as { users?: ValkeyUser[] }, { users: checkUsers }).props.users?.[0];

/**
 * A list with mistakes, without its wrong parts and with each user at its index. A user with a wrong name or login
 * gives its rights to a disabled stand-in, so that they are still reviewed.
 */
export function soundUsers(given: readonly unknown[]): ValkeyUser[] {
  const names = new Set<string>();
  return Array.from(given, (user, index) => {
    const sound = soundUser(user);
    if (sound && !names.has(sound.name)) {
      names.add(sound.name);
      return sound;
    }
    const standIn = { name: standInName(index), enabled: false };
    const { commands, keys, channels, permissions } = recordOf(user);
    return soundUser({ ...standIn, commands, keys, channels, permissions }) ?? standIn;
  });
}

/** `auth` alone says whether the cluster is open, so an entry for `default` must agree with it. */
export function checkDefaultUser(auth: StoreAuth, users: readonly ValkeyUser[]): Problem[] {
  const index = users.findIndex(({ name }) => name === 'default');
  const user = users[index];
  if (!user) return [];
  const secret = passwordSecretOf(auth);
  const { name, keys } = user.passwordSecret ?? {};
  const agrees = secret
    ? !user.nopass && nameOf(name ?? secret.name) === secret.name && (keys?.includes(secret.key) ?? true)
    : user.passwordSecret === undefined;
  if (agrees && !user.resetpass) return [];
  const message = "the login of 'default' differs from auth; name its Secret and key in auth, and only its rights here";
  return [{ path: ['users', index], message }];
}

export function adviseOnUsers(auth: StoreAuth, users: readonly ValkeyUser[] = []): Problem[] {
  const message = 'anyone can log in as this user, whatever auth says; give it a passwordSecret';
  return users.flatMap(({ nopass, enabled }, index) =>
    auth !== 'none' && nopass && enabled !== false
      ? { rule: 'valkey-open-user', path: ['users', index, 'nopass'], value: true, message }
      : [],
  );
}
