import { type Problem, under } from '../../kubernetes/problem';
import type { Container, Probe } from '../../kubernetes/types';
import { probeKinds } from '../../pod/probes';
import { checkStoreProbe, readinessConditions, storeCheckOf } from '../../store/store-check';
import { aclMount, serverCommand } from './base-containers';
import { volumesOf } from './predict-pod';
import { serverContainer } from './release';
import type { ClusterSpec } from './spec';

const waitsForAll = 'the operator joins, assigns and repairs nothing until every pod is ready';
const deadlocks = Object.fromEntries(readinessConditions.map((condition) => [condition, waitsForAll]));

/** What a script can only see once the operator has acted. */
const needsOperator =
  /cluster_(state|slots_\w+|known_nodes|size)|master_(link_status|last_io_seconds_ago)|connected_(slaves|replicas)|role:(slave|replica)|(slave|replica)_repl_offset|state=online|--cluster\s+check/i;

/** A call of the command line, up to the end of its pipeline stage. */
const clientCall = /(?:valkey|redis)-cli\b[^|;&\n]*/g;
const deniedToProbes =
  /\s(dbsize|bgsave|lastsave|cluster\s+(?:shards|slots)|(?<!config\s+)(?:get|set)|exists|scan|keys|eval)\b/i;

function checkClientCall(call: string, spec: ClusterSpec): string | undefined {
  // Options may come from a variable of the script's own.
  const isOpaque = /\$[{(]?(?!VALKEY_|POD_IP|HOSTNAME|hostname)[\w@*]/.test(call);
  if (spec.networking && !isOpaque && !/VALKEY_TLS_ARGS|--tls|rediss:|valkeys:/.test(call)) {
    return 'this calls valkey-cli without TLS, so it can never pass; add $VALKEY_TLS_ARGS';
  }
  const isClosed = spec.users?.some(
    ({ name, nopass, enabled }) => name === 'default' && (!nopass || enabled === false),
  );
  if (isClosed && !isOpaque && !/\s(--user|--pass|-a|-u)\s/.test(call)) {
    return 'this calls valkey-cli as the user default with the password of another, so it cannot log in; add --user "$VALKEY_USER"';
  }
  const denied = /VALKEY_USER|_operator/.test(call) ? deniedToProbes.exec(call)?.[1] : undefined;
  return denied && `the operator's user may not run ${denied.toUpperCase()}; use PING, INFO, ROLE or CLUSTER INFO`;
}

function checkScript(probe: Probe | undefined, isServer: boolean, spec: ClusterSpec): Problem[] {
  const command = probe?.exec?.command;
  if (!Array.isArray(command) || storeCheckOf(probe)) return [];
  const script = command.join(' ');
  const path = ['exec', 'command'];
  const awaited = needsOperator.exec(script)?.[0];
  if (awaited !== undefined) {
    const fix = 'check only what a pod reaches by itself, as Probes.storeReadiness() does';
    return [{ path, message: `waiting for ${awaited} would deadlock the cluster's formation: ${waitsForAll}; ${fix}` }];
  }
  const setsOwnLogin = /CLI_AUTH/.test(script);
  const calls = isServer ? (script.match(clientCall) ?? []) : [];
  const message = calls
    .map((call) => checkClientCall(call, setsOwnLogin ? { ...spec, users: undefined } : spec))
    .find((each) => each !== undefined);
  return message === undefined ? [] : [{ path, message }];
}

function checkMounts({ name: container, volumeMounts = [] }: Container, spec: ClusterSpec): Problem[] {
  if (volumeMounts.length === 0) return [];
  const volumes = volumesOf('', '', spec).map(({ name }) => name);
  return volumeMounts.flatMap(({ name, mountPath }): Problem[] => {
    const path = ['volumeMounts', mountPath];
    if (container === serverContainer && mountPath.replace(/\/+$/, '') === aclMount.mountPath) {
      return [{ path, message: 'the operator mounts the ACL file here after the merge; use another path' }];
    }
    const message = `the pod has no such volume, and the operator cannot add one; use one of ${volumes.join(', ')}`;
    return volumes.includes(name) ? [] : [{ path: [...path, 'name'], value: name, message }];
  });
}

function checkPorts({ name, ports = [] }: Container, base: readonly Container[]): Problem[] {
  return ports.flatMap(({ containerPort, protocol = 'TCP' }) => {
    const holder = base.find((other) => other.ports?.some((port) => port.containerPort === containerPort));
    if (!holder || holder.name === name || protocol !== 'TCP') return [];
    return [{ path: ['ports'], message: `${holder.name} listens on ${containerPort} in this pod; use another port` }];
  });
}

function checkServerCommand({ command = [], args = [] }: Container): Problem[] {
  const line = [...command, ...args].join(' ');
  // A wrapper may well read the variables through its shell.
  const lost = serverCommand.slice(1).filter((word) => !line.includes(word.replace(/^\$\((.*)\)$/, '$1')));
  if (command.length === 0 || lost.length === 0) return [];
  const message = `this replaces the operator's command, and so loses ${lost.join(' ')}; add flags with args`;
  return [{ path: ['command'], message }];
}

/** What would keep a container from working in the operator's pod. Paths start at the container. */
export function checkContainer(container: Container, base: readonly Container[], spec: ClusterSpec): Problem[] {
  const isServer = container.name === serverContainer;
  return [
    ...(isServer ? checkServerCommand(container) : []),
    ...checkMounts(container, spec),
    ...checkPorts(container, base),
    // A startup or liveness probe that fails keeps a pod unready too, and so does any sidecar.
    ...probeKinds.flatMap((kind) => {
      const probe = container[`${kind}Probe`];
      const problems = [...checkStoreProbe(probe, kind, { deadlocks }), ...checkScript(probe, isServer, spec)];
      return under([`${kind}Probe`], problems);
    }),
  ];
}
