import { createHash } from 'node:crypto';
import type { Problem } from '../../kubernetes/problem';
import { nanosPerUnit, parseQuantity } from '../../kubernetes/quantity';
import type { Container } from '../../kubernetes/types';
import { clientPort } from '../connection';
import { configOf } from '../settings';
import type { WorkloadProps } from './layout';
import { podScripts } from './scripts';
import { usersFile } from './users';

type Config = Readonly<Record<string, string>>;

/** The rest is for the copy that a snapshot makes, for replication buffers and for fragmentation. */
const maxMemoryPercent = 75n;

const fixedConfig: Config = {
  dir: '/data',
  unixsocket: '/run/valkey/valkey.sock',
  'protected-mode': 'no',
  'cluster-enabled': 'yes',
  'cluster-allow-replica-migration': 'no',
};

const tlsConfig: Config = {
  port: '0',
  'tls-port': String(clientPort),
  'tls-cluster': 'yes',
  'tls-replication': 'yes',
  'tls-ca-cert-file': '/tls/ca.crt',
  'tls-cert-file': '/tls/tls.crt',
  'tls-key-file': '/tls/tls.key',
};

const reasons: readonly (readonly [RegExp, string])[] = [
  [
    /^(dir|dbfilename|append(dir|file)name|cluster-config-file)$/,
    'the pods recover from files of fixed names in /data',
  ],
  [/^(port|bind|unixsocket|protected-mode|cluster-port)$/, 'the probes, Services and peers rely on the default'],
  [/^cluster-announce-(ip|hostname|human-nodename|(bus-|tls-)?port)$/, 'each pod announces its own address and name'],
  [/^(cluster-enabled|cluster-allow-replica-migration)$/, 'each pod must stay in the cluster and in its own shard'],
  [/^(aclfile|primaryuser|masteruser)$/, 'logins come from auth and users'],
  [/^tls-(port|cluster|replication|(ca-cert|cert|key)-file)$/, 'the tls prop sets this'],
  [/^shutdown-on-sigterm$/, 'a pod hands over before its server gets the signal'],
  [/^rename-command$/, 'the pods need the commands under their own names, and users can restrict a client'],
];

export function checkReservedConfig(props: WorkloadProps): Problem[] {
  return Object.entries(props.config ?? {}).flatMap(([key, value]) => {
    const reason = value === undefined ? undefined : reasons.find(([pattern]) => pattern.test(key.toLowerCase()));
    return reason ? [{ path: ['config', key], value, message: `${reason[1]}; remove it` }] : [];
  });
}

function maxMemoryOf(server: Container | undefined): Config {
  const limit = parseQuantity(server?.resources?.limits?.memory);
  return limit ? { maxmemory: String((limit * maxMemoryPercent) / 100n / nanosPerUnit) } : {};
}

function valkeyConf(props: WorkloadProps, server: Container | undefined): string {
  const config: Config = {
    'cluster-node-timeout': '10000',
    // The agent reads this log on every round.
    'cluster-slot-migration-log-max-len': '10',
    'repl-diskless-sync-delay': '0',
    ...(props.persistence ? { appendonly: 'yes' } : { save: '""' }),
    ...maxMemoryOf(server),
    ...(props.tls && { 'tls-auth-clients': 'optional', 'cluster-preferred-endpoint-type': 'hostname' }),
    ...configOf(props),
    ...fixedConfig,
    ...(props.tls && tlsConfig),
  };
  return Object.entries(config)
    .map(([key, value]) => `${key} ${value}\n`)
    .join('');
}

/** What the ConfigMap holds. `revision` covers all but the size, so that anything else rolls the pods. */
export function configData(
  props: WorkloadProps,
  server: Container | undefined,
): Config & { readonly revision: string } {
  const scripts = podScripts();
  const files = { 'valkey.conf': valkeyConf(props, server), 'users.conf': usersFile(props) };
  const digest = createHash('sha256').update(scripts.digest).update(JSON.stringify(files)).digest('hex');
  const size = { shards: String(props.shards), replicas: String(props.replicas ?? 0) };
  return { ...size, revision: digest.slice(0, 16), ...files, ...scripts.files };
}
