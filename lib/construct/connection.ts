import type { EnvVar } from '../kubernetes/types';

/** One key of one Secret. */
export interface SecretKey {
  readonly name: string;
  readonly key: string;
}

/** What a client needs to reach a store. Secrets are in the store's namespace. */
export interface Connection {
  /** The Service's name with its namespace. A cluster client learns the other nodes from it. */
  readonly host: string;
  readonly port: number;
  readonly tls: boolean;
  /** The certificate authority to trust. Absent without TLS. */
  readonly caSecret?: SecretKey;
  /** The password of the user `default`. Absent with `auth: 'none'`. */
  readonly passwordSecret?: SecretKey;
  /** For sentinels: the name by which to ask for the leader. */
  readonly masterName?: string;
  /** For a client's container: HOST, PORT, TLS, and any MASTER_NAME and PASSWORD, each after `VALKEY_` or `REDIS_`. */
  readonly env: readonly EnvVar[];
}

export function withClientEnv(prefix: string, connection: Omit<Connection, 'env'>): Connection {
  const { host, port, tls, masterName, passwordSecret: secretKeyRef } = connection;
  const env = [
    { name: `${prefix}_HOST`, value: host },
    { name: `${prefix}_PORT`, value: String(port) },
    { name: `${prefix}_TLS`, value: String(tls) },
    ...(masterName === undefined ? [] : [{ name: `${prefix}_MASTER_NAME`, value: masterName }]),
    ...(secretKeyRef ? [{ name: `${prefix}_PASSWORD`, valueFrom: { secretKeyRef } }] : []),
  ];
  return { ...connection, env };
}
