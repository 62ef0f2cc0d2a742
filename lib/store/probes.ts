import { throwProblems } from '../compile/report';
import { copyJson } from '../kubernetes/json';
import type { GRPCAction, HTTPGetAction, Probe, TCPSocketAction } from '../kubernetes/types';
import { type Fields, flag, objectOf, passedOn, wholeNumber } from '../props/checks';
import { storeCheckCommand } from './store-check';

const timingKeys = [
  'initialDelaySeconds',
  'periodSeconds',
  'timeoutSeconds',
  'successThreshold',
  'failureThreshold',
  'terminationGracePeriodSeconds',
] as const;

/** When and how often a probe runs, under Kubernetes' own names. */
export type ProbeTimings = Pick<Probe, (typeof timingKeys)[number]>;

export interface StoreLivenessOptions extends ProbeTimings {
  /**
   * The server's port.
   * @default - SENTINEL_PORT, REDIS_PORT or VALKEY_PORT in the container, else 6379
   */
  readonly port?: number;
}

/**
 * A leader that owns no slots passes every condition, so that a cluster can form and grow. The Redis constructs refuse
 * a condition where it can deadlock. "With a limit" means with `giveUpAfterSeconds`:
 *
 * | Kind | `clusterState`, `slots` | `leaderLink` | `minFollowers` |
 * | --- | --- | --- | --- |
 * | `Redis` | Never | Yes; with `dynamicConfig`, with a limit | With a limit |
 * | `RedisCluster` | With a limit | With a limit | With a limit |
 * | `RedisReplication` | Never | With a limit | With a limit |
 * | `RedisSentinel` | Never | Never | Never |
 */
export interface StoreReadinessOptions extends StoreLivenessOptions {
  /**
   * The node must report `cluster_state:ok`.
   * @default false
   */
  readonly clusterState?: boolean;
  /**
   * Every assigned slot must be ok.
   * @default false
   */
  readonly slots?: boolean;
  /**
   * A follower's link to its leader must be up.
   * @default false
   */
  readonly leaderLink?: boolean;
  /**
   * A leader must have this many followers online.
   * @default 0
   */
  readonly minFollowers?: number;
  /**
   * The conditions hold only until the server has run this long. They then pace a rolling update, and cannot
   * deadlock an operator that waits for readiness before it repairs. They delay a repair by that time for each pod that
   * starts in turn, and no longer take a pod out of its Service later in its life.
   * @default - they hold for ever
   */
  readonly giveUpAfterSeconds?: number;
}

const switches = ['clusterState', 'slots', 'leaderLink'] as const;

/** Parts the timings from a factory's own options. Their values are checked by the construct that takes the probe. */
function split<T extends ProbeTimings>(
  factory: string,
  options: T,
  fields: Fields,
): { timings: ProbeTimings; own: Omit<T, keyof ProbeTimings> } {
  throwProblems(`Probes.${factory}`, objectOf({ ...fields, ...passedOn(timingKeys) })([], options ?? null));
  const entries = Object.entries(copyJson(options));
  return {
    timings: Object.fromEntries(entries.filter(([key]) => !(key in fields))),
    own: Object.fromEntries(entries.filter(([key]) => key in fields)) as Omit<T, keyof ProbeTimings>,
  };
}

const port = wholeNumber(1, 65535);
const readinessFields: Fields = {
  port,
  ...Object.fromEntries(switches.map((key) => [key, flag])),
  minFollowers: wholeNumber(0),
  giveUpAfterSeconds: wholeNumber(1),
};

/**
 * Factories for probes. Each returns a plain Kubernetes probe, and throws on an unknown option.
 *
 * The two store checks are shell scripts inside the probe. The image needs `sh`, `sed`, `grep`, `tr`, `cut`, and
 * `valkey-cli` or `redis-cli`. The user needs `PING`, `INFO` and `ROLE`, and for conditions in a cluster also
 * `CLUSTER INFO` and `CLUSTER NODES`. They connect to 127.0.0.1, and read the variables that the two operators set:
 *
 * - The password is the first of `VALKEYCLI_AUTH`, `REDISCLI_AUTH`, `REDIS_PASSWORD` and `VALKEY_PASSWORD`.
 * - The user is `VALKEY_USER`, or else `default`.
 * - TLS comes from `VALKEY_TLS_ARGS`, or from `TLS_MODE=true` with `REDIS_TLS_CERT`, `REDIS_TLS_CERT_KEY` and
 *   `REDIS_TLS_CA_CERT`. Without the last, the server's certificate is not verified.
 */
export class Probes {
  /** Runs a program in the container, with no shell. */
  static exec(command: readonly string[], timings: ProbeTimings = {}): Probe {
    const isCommand = Array.isArray(command) && command.length > 0 && command.every((word) => typeof word === 'string');
    const problem = { path: ['command'], message: "use a list of a program and its arguments, as ['sh', '-c', '…']" };
    throwProblems('Probes.exec', isCommand ? [] : [problem]);
    return { exec: { command: [...command] }, ...split('exec', timings, {}).timings };
  }

  /** Passes on a status from 200 to 399. */
  static httpGet(options: HTTPGetAction & ProbeTimings): Probe {
    const { own, timings } = split('httpGet', options, passedOn(['path', 'port', 'scheme', 'host', 'httpHeaders']));
    return { httpGet: own, ...timings };
  }

  /** Passes if the port takes a connection. */
  static tcpSocket(options: TCPSocketAction & ProbeTimings): Probe {
    const { own, timings } = split('tcpSocket', options, passedOn(['port', 'host']));
    return { tcpSocket: own, ...timings };
  }

  /** Calls the standard gRPC health service. */
  static grpc(options: GRPCAction & ProbeTimings): Probe {
    const { own, timings } = split('grpc', options, passedOn(['port', 'service']));
    return { grpc: own, ...timings };
  }

  /**
   * For Valkey, Redis or a sentinel: passes while the server answers, even if it is loading, busy or cut off. A refused
   * login fails it, since only a restart reads the Secret again. It runs every 10 seconds, times out after 5, and allows
   * 6 failures.
   */
  static storeLiveness(options: StoreLivenessOptions = {}): Probe {
    const { own, timings } = split('storeLiveness', options, { port });
    const command = storeCheckCommand('liveness', own.port, []);
    return { exec: { command }, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6, ...timings };
  }

  /**
   * For Valkey, Redis or a sentinel: passes once the server has loaded and synced, and meets the chosen conditions. It
   * fails while the server is busy with a script. It runs every 5 seconds, times out after 5, and allows 3 failures.
   */
  static storeReadiness(options: StoreReadinessOptions = {}): Probe {
    const { own, timings } = split('storeReadiness', options, readinessFields);
    const conditions = [
      ...switches.filter((key) => own[key]),
      ...(own.minFollowers ? [`minFollowers=${own.minFollowers}`] : []),
    ];
    const limit = own.giveUpAfterSeconds ? [`giveUpAfterSeconds=${own.giveUpAfterSeconds}`] : [];
    const command = storeCheckCommand('readiness', own.port, conditions.length > 0 ? [...conditions, ...limit] : []);
    return { exec: { command }, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 3, ...timings };
  }
}
