import type { FieldPath } from '../../kubernetes/field-path';
import type { Problem } from '../../kubernetes/problem';
import { suggestName } from '../../kubernetes/suggest';
import { canLogIn, type ValkeyUser } from '../users';

/** Whether a Job can log in as the user that the prop at `path` names. */
export function checkJobUser(path: FieldPath, users: readonly ValkeyUser[] = [], name = 'default'): Problem[] {
  const user = users.find((each) => each.name === name);
  if (user ? canLogIn(user) : name === 'default') return [];
  const message = user
    ? 'this user cannot log in; name another entry of users'
    : `users has no such entry; ${suggestName(name, ['default', ...users.map((each) => each.name)])}`;
  return [{ path, value: name, message }];
}
