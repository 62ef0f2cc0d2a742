import type { SecretKey } from '../construct/connection';
import type { FieldPath } from '../kubernetes/field-path';
import { type NameOrResource, nameOf } from '../pod/references';
import { passwordSecretOf, type StoreAuth } from '../store/props';

/** An ACL user. It may do nothing until `commands`, `keys`, `channels` or `permissions` allow it. */
export interface ValkeyUser {
  /** It cannot start with an underscore. */
  readonly name: string;
  /** @default true */
  readonly enabled?: boolean;
  /** Each of the keys holds a password that works, so that passwords can be rotated. */
  readonly passwordSecret?: {
    /** @default - `<cluster>-users` */
    readonly name?: NameOrResource;
    /** @default - the user's name */
    readonly keys?: readonly string[];
  };
  /**
   * Any password logs this user in.
   * @default false
   */
  readonly nopass?: boolean;
  /**
   * No password logs this user in.
   * @default false
   */
  readonly resetpass?: boolean;
  /** Commands such as `get` and `client|setname`, or categories such as `@read`. */
  readonly commands?: { readonly allow?: readonly string[]; readonly deny?: readonly string[] };
  /** Patterns of keys, such as `app:*`. */
  readonly keys?: {
    readonly readWrite?: readonly string[];
    readonly readOnly?: readonly string[];
    readonly writeOnly?: readonly string[];
  };
  /** Patterns of Pub/Sub channels. */
  readonly channels?: { readonly patterns?: readonly string[] };
  /** ACL rules that follow all of the above, such as `+@all -@admin ~*`. */
  readonly permissions?: string;
}

/** The users, with `default` made from `auth`. It is left out only where it is open and has all rights. */
export function usersWithDefault(auth: StoreAuth, users: readonly ValkeyUser[] = []): readonly ValkeyUser[] {
  const secret = passwordSecretOf(auth);
  const given = users.find(({ name }) => name === 'default');
  if (!secret && !given) return users;
  const hasRights = given && (given.commands ?? given.keys ?? given.channels ?? given.permissions) !== undefined;
  const user: ValkeyUser = {
    name: 'default',
    ...given,
    ...(secret
      ? { passwordSecret: { name: secret.name, keys: given?.passwordSecret?.keys ?? [secret.key] } }
      : { nopass: true }),
    ...(!hasRights && { permissions: '+@all ~* &*' }),
  };
  return given ? users.map((each) => (each === given ? user : each)) : [user, ...users];
}

export const canLogIn = ({ enabled, resetpass }: ValkeyUser): boolean => enabled !== false && !resetpass;

/** Every password that logs this user in to the store of that name. */
export function passwordsOf(store: string, user: ValkeyUser): SecretKey[] {
  if (!canLogIn(user) || user.nopass) return [];
  const name = nameOf(user.passwordSecret?.name) ?? `${store}-users`;
  const keys = user.passwordSecret?.keys?.length ? user.passwordSecret.keys : [user.name];
  return keys.map((key) => ({ name, key }));
}

/** One ACL rule, and the field of the user that it came from. */
export interface Right {
  readonly rule: string;
  readonly path: FieldPath;
}

/** A user's rules but for its login, in the order in which they are written, with and without an operator. */
export function rightsOf({ commands, keys, channels, permissions = '' }: ValkeyUser): Right[] {
  const each = (prefix: string, items: readonly string[] = [], ...path: string[]): Right[] =>
    items.map((item, index) => ({ rule: prefix + item, path: [...path, index] }));
  return [
    ...each('~', keys?.readWrite, 'keys', 'readWrite'),
    ...each('%R~', keys?.readOnly, 'keys', 'readOnly'),
    ...each('%W~', keys?.writeOnly, 'keys', 'writeOnly'),
    ...each('&', channels?.patterns, 'channels', 'patterns'),
    ...each('+', commands?.allow, 'commands', 'allow'),
    ...each('-', commands?.deny, 'commands', 'deny'),
    ...permissions.split(/\s+/).flatMap((rule) => (rule === '' ? [] : { rule, path: ['permissions'] })),
  ];
}
