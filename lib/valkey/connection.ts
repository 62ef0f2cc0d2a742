import type { EnvVar } from '../kubernetes/types';
import { nameOf } from '../pod/references';
import type { SharedValkeyProps } from './props';
import { passwordSecretOf, type ValkeySecretKey } from './users';

/** What a client needs to reach a cluster. Secrets are in the cluster's namespace. */
export interface ValkeyConnection {
  /** The Service's name with its namespace. A cluster client learns the other nodes from it. */
  readonly host: string;
  readonly port: number;
  readonly tls: boolean;
  /** The certificate authority to trust. Absent without TLS. */
  readonly caSecret?: ValkeySecretKey;
  /** The password of the user `default`. Absent with `auth: 'none'`. */
  readonly passwordSecret?: ValkeySecretKey;
  /** For a client's container: VALKEY_HOST, VALKEY_PORT, VALKEY_TLS and, from its Secret, VALKEY_PASSWORD. */
  readonly env: readonly EnvVar[];
}

export const clientPort = 6379;

export function connectionTo(host: string, { auth, tls }: Pick<SharedValkeyProps, 'auth' | 'tls'>): ValkeyConnection {
  const passwordSecret = passwordSecretOf(auth);
  return {
    host,
    port: clientPort,
    tls: tls !== undefined,
    ...(tls && { caSecret: { name: nameOf(tls.secretName), key: 'ca.crt' } }),
    ...(passwordSecret && { passwordSecret }),
    env: [
      { name: 'VALKEY_HOST', value: host },
      { name: 'VALKEY_PORT', value: String(clientPort) },
      { name: 'VALKEY_TLS', value: String(tls !== undefined) },
      ...(passwordSecret ? [{ name: 'VALKEY_PASSWORD', valueFrom: { secretKeyRef: passwordSecret } }] : []),
    ],
  };
}
