import type { Problem } from '../../kubernetes/problem';
import { nanosPerUnit, parseQuantity } from '../../kubernetes/quantity';
import type { Container } from '../../kubernetes/types';
import { parseMemory } from '../../store/settings/numbers';
import { mayHoldSecret } from '../../store/settings/setting';
import { wordsOf } from '../../store/settings/words';
import { clientPort } from '../connection';
import { configOf } from '../settings';
import type { ServerProps } from './layout';
import { canChangeLive, liveText } from './live-config';

type Config = Readonly<Record<string, string>>;

/** Keys that users may not set, and why. */
type Reserved = readonly (readonly [RegExp, string])[];

/** What a topology adds to valkey.conf. Users can override only its defaults. */
export interface TopologyConfig {
  readonly defaults: Config;
  readonly fixed: Config;
  readonly reserved: Reserved;
  /** Keys that its scripts read when the pod starts, and that therefore cannot change live. */
  readonly readAtStart?: RegExp;
}

/** The rest is for the copy that a snapshot makes, for replication buffers and for fragmentation. */
const maxMemoryPercent = 75n;

const fixedConfig: Config = {
  dir: '/data',
  unixsocket: '/run/valkey/valkey.sock',
  'protected-mode': 'no',
};

export const tlsFilesConfig = (port: number): Config => ({
  port: '0',
  'tls-port': String(port),
  'tls-replication': 'yes',
  'tls-ca-cert-file': '/tls/ca.crt',
  'tls-cert-file': '/tls/tls.crt',
  'tls-key-file': '/tls/tls.key',
});

const reserved: Reserved = [
  [
    /^(dir|dbfilename|append(dir|file)name|cluster-config-file)$/,
    'the pods recover from files of fixed names in /data',
  ],
  [/^(port|bind|unixsocket|protected-mode|cluster-port)$/, 'the probes, Services and peers rely on the default'],
  [/^(aclfile|primaryuser|masteruser)$/, 'logins come from auth and users'],
  [/^tls-(port|cluster|replication|(ca-cert|cert|key)-file)$/, 'the tls prop sets this'],
  [/^shutdown-on-sigterm$/, 'a pod hands over before its server gets the signal'],
  [/^rename-command$/, 'the pods need the commands under their own names, and users can restrict a client'],
];

export function checkReservedConfig(props: ServerProps, topology: TopologyConfig): Problem[] {
  const reasons = [...reserved, ...topology.reserved];
  return Object.entries(props.config ?? {}).flatMap(([key, value]) => {
    const reason = value === undefined ? undefined : reasons.find(([pattern]) => pattern.test(key.toLowerCase()));
    return reason
      ? [{ path: ['config', key], ...(!mayHoldSecret(key) && { value }), message: `${reason[1]}; remove it` }]
      : [];
  });
}

function maxMemoryOf(server: Container | undefined): Config {
  const limit = parseQuantity(server?.resources?.limits?.memory);
  return limit ? { maxmemory: String((limit * maxMemoryPercent) / 100n / nanosPerUnit) } : {};
}

/** A pod refuses such a value from outside its revision, since the limit may be that of an earlier one. */
function isAboveLimit(maxMemory: string, server: Container | undefined): boolean {
  const limit = parseQuantity(server?.resources?.limits?.memory);
  return Boolean(limit) && (parseMemory(wordsOf(maxMemory)?.[0] ?? '') ?? 0n) * nanosPerUnit > (limit ?? 0n);
}

/** valkey.conf, which belongs to a revision, and the settings that reach running pods. */
export function serverConfig(
  props: ServerProps,
  server: Container | undefined,
  topology: TopologyConfig,
): { revision: string; live: string } {
  const isLive = ([key, value]: [string, string]): boolean =>
    canChangeLive(key) && !topology.readAtStart?.test(key) && !(key === 'maxmemory' && isAboveLimit(value, server));
  const given = Object.entries(configOf(props));
  const config: Config = {
    ...topology.defaults,
    'repl-diskless-sync-delay': '0',
    ...(props.persistence ? { appendonly: 'yes' } : { save: '""' }),
    ...maxMemoryOf(server),
    ...(props.tls && { 'tls-auth-clients': 'optional' }),
    ...Object.fromEntries(given.filter((entry) => !isLive(entry))),
    ...fixedConfig,
    ...topology.fixed,
    ...(props.tls && tlsFilesConfig(clientPort)),
  };
  return { revision: configText(config), live: liveText(given.filter(isLive)) };
}

export function configText(config: Config): string {
  return Object.entries(config)
    .map(([key, value]) => `${key} ${value}\n`)
    .join('');
}
