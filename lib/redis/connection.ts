import type { EnvVar } from '../kubernetes/types';

/** One key of one Secret. */
export interface RedisSecretKey {
  readonly name: string;
  readonly key: string;
}

/** What a client needs to connect. Secrets are in the resource's namespace. */
export interface RedisConnection {
  /** The Service's name with its namespace. */
  readonly host: string;
  readonly port: number;
  readonly tls: boolean;
  /** The certificate authority to trust. Absent without TLS. */
  readonly caSecret?: RedisSecretKey;
  /** Absent with `auth: 'none'`. */
  readonly passwordSecret?: RedisSecretKey;
  /** For sentinels: the name by which to ask for the leader. */
  readonly masterName?: string;
  /** For a client's container: REDIS_HOST, REDIS_PORT, REDIS_TLS, and any REDIS_MASTER_NAME and REDIS_PASSWORD. */
  readonly env: readonly EnvVar[];
}

export function withClientEnv(connection: Omit<RedisConnection, 'env'>): RedisConnection {
  const { host, port, tls, masterName, passwordSecret } = connection;
  return {
    ...connection,
    env: [
      { name: 'REDIS_HOST', value: host },
      { name: 'REDIS_PORT', value: String(port) },
      { name: 'REDIS_TLS', value: String(tls) },
      ...(masterName === undefined ? [] : [{ name: 'REDIS_MASTER_NAME', value: masterName }]),
      ...(passwordSecret ? [{ name: 'REDIS_PASSWORD', valueFrom: { secretKeyRef: passwordSecret } }] : []),
    ],
  };
}
