import type { Container as PlusContainer } from 'cdk8s-plus-28';
import { throwProblems } from '../compile/report';
import { type Connection, type SecretKey, withClientEnv } from '../construct/connection';
import type { OperatorBundle } from '../import/operator-bundle';
import type { EnvVar, Volume, VolumeMount } from '../kubernetes/types';
import { nameOf } from '../pod/references';
import { matching, objectOf, oneOf } from '../props/checks';
import { passwordSecretOf } from '../store/props';
import { addToPlusContainer } from './plus-client';
import type { SharedValkeyProps } from './props';
import { canLogIn, passwordsOf, usersWithDefault } from './users';

export interface ValkeyClientOptions {
  /**
   * Starts the name of each variable and of the volume, so that one container can use several stores.
   * @default 'VALKEY'
   */
  readonly prefix?: string;
}

/** All that an application's pod needs in order to log in as one user. The pod must be in the store's namespace. */
export interface ValkeyClient {
  /** With the user's name and no password, such as `rediss://worker@queue.shop.svc:6379`. */
  readonly url: string;
  /** Absent if the user has none. */
  readonly passwordSecret?: SecretKey;
  /**
   * VALKEY_HOST, VALKEY_PORT, VALKEY_TLS, VALKEY_USERNAME and VALKEY_URL; VALKEY_PASSWORD if the user has one, and
   * VALKEY_CA_FILE with TLS. Kubernetes puts the password into VALKEY_URL as it is, without encoding it.
   */
  readonly env: EnvVar[];
  /** For the pod: the certificate authority, without the server's key. Empty without TLS. */
  readonly volumes: Volume[];
  /** For the container. Empty without TLS. */
  readonly volumeMounts: VolumeMount[];
  /** Gives a cdk8s-plus container the variables, the mount and its volume. */
  addTo(container: PlusContainer): void;
}

/** What a client needs to reach a Valkey store. */
export interface ValkeyConnection extends Omit<Connection, 'masterName'> {
  /**
   * Variables, a URL and the certificate authority for `default`, or for an entry of `users`.
   * @throws for a user that the store does not have, or that cannot log in.
   */
  forUser(name?: string, options?: ValkeyClientOptions): ValkeyClient;
}

export const clientPort = 6379;

type Access = Pick<SharedValkeyProps, 'auth' | 'tls' | 'users'>;

const checkOptions = objectOf({ prefix: matching(/^[A-Za-z]\w{0,39}$/, "use a variable's name, such as 'QUEUE'") });

function passwordOf(store: OperatorBundle, { auth, users }: Access, name: string): SecretKey | undefined {
  const user = usersWithDefault(auth, users).find((each) => each.name === name);
  return user && passwordsOf(store.name, user)[0];
}

function clientOf(store: OperatorBundle, host: string, access: Access, user: string, prefix: string): ValkeyClient {
  const { tls } = access;
  const passwordSecret = passwordOf(store, access, user);
  const urlWith = (password: string): string => {
    const login = user === 'default' && password === '' ? '' : `${encodeURIComponent(user)}${password}@`;
    return `${tls ? 'rediss' : 'redis'}://${login}${host}:${clientPort}`;
  };
  // Clients log in only if they have some password, and a user without one takes any.
  const password = passwordSecret ? `:$(${prefix}_PASSWORD)` : user === 'default' ? '' : ':none';
  const name = `${prefix.toLowerCase().replaceAll('_', '-')}-ca`;
  const mountPath = `/etc/${name}`;
  const items = [{ key: 'ca.crt', path: 'ca.crt' }];
  const client: ValkeyClient = {
    url: urlWith(''),
    ...(passwordSecret && { passwordSecret }),
    env: [
      ...withClientEnv(prefix, { host, port: clientPort, tls: tls !== undefined, passwordSecret }).env,
      { name: `${prefix}_USERNAME`, value: user.replaceAll('$', '$$$$') },
      { name: `${prefix}_URL`, value: urlWith(password) },
      ...(tls ? [{ name: `${prefix}_CA_FILE`, value: `${mountPath}/ca.crt` }] : []),
    ],
    volumes: tls ? [{ name, secret: { secretName: nameOf(tls.secretName), items } }] : [],
    volumeMounts: tls ? [{ name, mountPath, readOnly: true }] : [],
    addTo: (container) => addToPlusContainer(store, client, container),
  };
  return client;
}

export function connectionTo(store: OperatorBundle, host: string, access: Access): ValkeyConnection {
  const { auth, tls, users = [] } = access;
  const passwordSecret = passwordSecretOf(auth);
  const forUser = (name = 'default', options: ValkeyClientOptions = {}): ValkeyClient => {
    const names = new Set(['default', ...users.filter(canLogIn).map((user) => user.name)]);
    const problems = [...oneOf(...names)(['name'], name), ...checkOptions(['options'], options)];
    throwProblems(`${store.node.path}: connection.forUser`, problems);
    return clientOf(store, host, access, name, options.prefix ?? 'VALKEY');
  };
  const data = withClientEnv('VALKEY', {
    host,
    port: clientPort,
    tls: tls !== undefined,
    ...(tls && { caSecret: { name: nameOf(tls.secretName), key: 'ca.crt' } }),
    ...(passwordSecret && { passwordSecret }),
  });
  // Programs copy and compare a connection as plain data.
  return Object.defineProperty(data, 'forUser', { value: forUser }) as typeof data & { forUser: typeof forUser };
}
