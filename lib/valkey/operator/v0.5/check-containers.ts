import { equalJson } from '../../../kubernetes/json';
import { type Problem, under } from '../../../kubernetes/problem';
import type { Container, Probe } from '../../../kubernetes/types';
import { probeKinds } from '../../../pod/probes';
import { checkStoreProbe, readinessConditions, storeCheckOf } from '../../../store/store-check';
import { checkServerImage } from '../../checks/image';
import { aclMount, serverCommand } from './base-containers';
import { volumesOf } from './predict-pod';
import { serverContainer } from './facts';
import type { ClusterSpec } from './spec';

const waitsForAll = 'the operator joins, assigns and repairs nothing until every pod is ready';
const deadlocks = Object.fromEntries(readinessConditions.map((condition) => [condition, waitsForAll]));

/** What a script can only see once the operator has acted. */
const needsOperator =
  /cluster_(state|slots_\w+|known_nodes|size)|master_(link_status|last_io_seconds_ago)|connected_(slaves|replicas)|(slave|replica)_repl_offset|state=online|state:ok|(?<=cluster\s+info\s*\|[^;&\n]*)\bok\b|--cluster\s+check/i;

/** A role that a script insists on. One that names both roles takes either. */
function awaitedRole(script: string): string | undefined {
  if (!/\brole\b|myself,/i.test(script)) return undefined;
  const [primary, replica] = [/\bmaster\b/.test(script), /\bslave\b/.test(script)];
  return primary === replica ? undefined : `the role ${primary ? 'master' : 'slave'}`;
}

/** A call of the command line, up to the end of its pipeline stage. */
const clientCall = /(?:valkey|redis)-cli\b[^|;&\n]*/g;
const deniedToProbes =
  /\s(dbsize|bgsave|lastsave|cluster\s+(?:shards|slots)|(?<!config\s+)(?:get|set)|exists|scan|keys|eval)\b/i;

/** What a call in the server's container has to pass. */
interface ClientNeeds {
  readonly hasTls: boolean;
  readonly needsUser: boolean;
}

function isClosed({ users = [] }: ClusterSpec): boolean {
  return users.some(({ name, nopass, enabled }) => name === 'default' && (!nopass || enabled === false));
}

function checkClientCall(call: string, { hasTls, needsUser }: ClientNeeds): string | undefined {
  // Options may come from a variable of the script's own.
  const isOpaque = /\$[{(]?(?!VALKEY_|POD_IP|HOSTNAME|hostname)[\w@*]/.test(call);
  if (hasTls && !isOpaque && !/VALKEY_TLS_ARGS|--tls|rediss:|valkeys:/.test(call)) {
    return 'this calls valkey-cli without TLS, so it can never pass; add $VALKEY_TLS_ARGS';
  }
  if (needsUser && !isOpaque && !/\s(--user|--pass|-a|-u)\s/.test(call)) {
    return 'this calls valkey-cli as the user default with the password of another, so it cannot log in; add --user "$VALKEY_USER"';
  }
  const denied = /VALKEY_USER|_operator/.test(call) ? deniedToProbes.exec(call)?.[1] : undefined;
  return denied && `the operator's user may not run ${denied.toUpperCase()}; use PING, INFO, ROLE or CLUSTER INFO`;
}

function checkScript(probe: Probe | undefined, client: ClientNeeds | undefined): Problem[] {
  const command = probe?.exec?.command;
  if (!Array.isArray(command) || storeCheckOf(probe)) return [];
  const script = command.join(' ');
  const path = ['exec', 'command'];
  const awaited = needsOperator.exec(script)?.[0] ?? awaitedRole(script);
  if (awaited !== undefined) {
    const fix = 'check only what a pod reaches by itself, as Probes.storeReadiness() does';
    return [{ path, message: `waiting for ${awaited} would deadlock the cluster's formation: ${waitsForAll}; ${fix}` }];
  }
  if (!client) return [];
  const needs = { ...client, needsUser: client.needsUser && !script.includes('CLI_AUTH') };
  const message = (script.match(clientCall) ?? []).map((call) => checkClientCall(call, needs)).find(Boolean);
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
  const loginOf = (each?: Container): unknown => each?.env?.find(({ name }) => name === 'VALKEYCLI_AUTH');
  const client = isServer
    ? {
        hasTls: spec.networking !== undefined,
        needsUser: isClosed(spec) && equalJson(loginOf(container), loginOf(base[0])),
      }
    : undefined;
  return [
    ...(isServer ? [...checkServerCommand(container), ...checkServerImage(['image'], container.image)] : []),
    ...checkMounts(container, spec),
    ...checkPorts(container, base),
    // A startup or liveness probe that fails keeps a pod unready too, and so does any sidecar.
    ...probeKinds.flatMap((kind) => {
      const probe = container[`${kind}Probe`];
      const problems = [...checkStoreProbe(probe, kind, { deadlocks }), ...checkScript(probe, client)];
      return under([`${kind}Probe`], problems);
    }),
  ];
}
