import { isRecord, type JsonRecord } from '../kubernetes/json';
import { portName } from '../kubernetes/names';
import { type Problem, under } from '../kubernetes/problem';
import type { LifecycleHandler, Probe } from '../kubernetes/types';

// What an API server refuses, beyond the types in its schema. Paths start at the probe or the handler.

export const probeKinds = ['startup', 'liveness', 'readiness'] as const;

export type ProbeKind = (typeof probeKinds)[number];

export const probeHandlers = ['exec', 'httpGet', 'tcpSocket', 'grpc'] as const;

const probeTimings = [
  'initialDelaySeconds',
  'timeoutSeconds',
  'periodSeconds',
  'successThreshold',
  'failureThreshold',
] as const;

const lifecycleHandlers = ['exec', 'httpGet', 'tcpSocket', 'sleep'] as const;

function checkPort(port: unknown, takesName: boolean): Problem[] {
  if (typeof port === 'number' && Number.isInteger(port) && port >= 1 && port <= 65535) return [];
  if (takesName && typeof port === 'string' && portName.test(port)) return [];
  let message = `use a number from 1 to 65535${takesName ? ", or the name of one of the container's ports" : ''}`;
  if (typeof port === 'string' && /^\d+$/.test(port)) message = 'write the number without quotes';
  else if (takesName && typeof port === 'string') message = `use a number, or a name of ${portName.description}`;
  return [{ path: ['port'], value: port ?? undefined, message }];
}

function checkHttpGet({ port, scheme, httpHeaders }: JsonRecord): Problem[] {
  const problems = checkPort(port, true);
  if (scheme && scheme !== 'HTTP' && scheme !== 'HTTPS') {
    problems.push({ path: ['scheme'], value: scheme, message: "use 'HTTP' or 'HTTPS'" });
  }
  (Array.isArray(httpHeaders) ? httpHeaders : []).forEach((header: unknown, index) => {
    const name = isRecord(header) ? header.name : undefined;
    if (typeof name === 'string' && /^[-A-Za-z0-9]+$/.test(name)) return;
    problems.push({ path: ['httpHeaders', index, 'name'], value: name, message: 'use letters, digits and dashes' });
  });
  return problems;
}

function checkAction(handler: string, action: JsonRecord): Problem[] {
  if (handler === 'httpGet') return checkHttpGet(action);
  if (handler === 'tcpSocket' || handler === 'grpc') return checkPort(action.port, handler === 'tcpSocket');
  if (handler !== 'exec' || (Array.isArray(action.command) && action.command.length > 0)) return [];
  return [{ path: ['command'], message: 'give the program and its arguments as a list' }];
}

function checkHandlers(owner: JsonRecord, handlers: readonly string[]): Problem[] {
  const given = handlers.filter((handler) => owner[handler] != null);
  const [handler] = given;
  if (handler === undefined) return [{ path: [], message: `there is no handler; add one of ${handlers.join(', ')}` }];
  if (given.length > 1) return [{ path: [], message: `${given.join(' and ')} are both handlers; keep one of them` }];
  const action = owner[handler];
  return isRecord(action) ? under([handler], checkAction(handler, action)) : [];
}

/** The server's rules for `postStart` and `preStop`, except for the length of a sleep, which depends on the pod. */
export function checkHookAsServer(hook: LifecycleHandler): Problem[] {
  return isRecord(hook) ? checkHandlers(hook, lifecycleHandlers) : [];
}

/** The server's rules for a probe. Values of the wrong type are passed over, and 0 means the default. */
export function checkProbeAsServer(probe: Probe, kind: ProbeKind): Problem[] {
  if (!isRecord(probe)) return [];
  const problems = checkHandlers(probe, probeHandlers);
  for (const field of probeTimings) {
    const value = probe[field];
    if (typeof value === 'number' && value < 0)
      problems.push({ path: [field], value, message: 'it cannot be negative' });
  }
  const { successThreshold, terminationGracePeriodSeconds: grace } = probe;
  if (kind !== 'readiness' && typeof successThreshold === 'number' && successThreshold > 1) {
    problems.push({ path: ['successThreshold'], value: successThreshold, message: `a ${kind} probe must use 1` });
  }
  if (typeof grace === 'number' && (kind === 'readiness' || grace <= 0)) {
    const message = kind === 'readiness' ? 'a readiness probe stops no container; leave it out' : 'use 1 or more';
    problems.push({ path: ['terminationGracePeriodSeconds'], value: grace, message });
  }
  return problems;
}
