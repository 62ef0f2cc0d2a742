import type { Probe as PlusProbe } from 'cdk8s-plus-28';
import { recordsIn } from '../kubernetes/json';
import { portName } from '../kubernetes/names';
import type { Problem } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';
import type { Container, Probe } from '../kubernetes/types';
import type { Patch } from './patch';
import { fromPlusProbe, isPlusProbe } from './plus-probe';
import { checkProbeAsServer, type ProbeKind, probeKinds } from './probe-rules';

export { type ProbeKind, probeKinds };

/**
 * Any part of a Kubernetes probe, or a cdk8s-plus Probe. Timings alone keep the default handler.
 *
 * A handler of the same kind merges, so `{ httpGet: { path: '/up' } }` keeps the port. A cdk8s-plus Probe that names no
 * port gets the container's first. A port's name that the container does not declare is an error, since that probe
 * could never pass.
 */
export type ProbeInput = Patch<Probe> | PlusProbe;

/** Changes to the probes of the main container. `false` turns one off. */
export interface ProbeSettings {
  /**
   * Holds the other two probes back until it passes.
   * @default - the construct's own
   */
  readonly startup?: ProbeInput | false;
  /**
   * Restarts the container when it fails.
   * @default - the construct's own
   */
  readonly liveness?: ProbeInput | false;
  /**
   * Keeps the pod out of Services, and holds a rollout, while it fails.
   * @default - the construct's own
   */
  readonly readiness?: ProbeInput | false;
}

/** The input as plain data. A cdk8s-plus Probe that names no port gets the container's first. */
export function toProbe(input: ProbeInput, container?: Pick<Container, 'ports'>): Probe {
  return isPlusProbe(input) ? fromPlusProbe(input, container?.ports) : (input as Probe);
}

/** A port name that the container does not declare. The server accepts it, and the probe then never passes. */
export function checkProbePort(probe: Probe, container: Pick<Container, 'name' | 'ports'>): Problem[] {
  const handler = probe?.httpGet ? 'httpGet' : 'tcpSocket';
  const port = probe?.[handler]?.port;
  if (typeof port !== 'string' || !portName.test(port)) return [];
  const names = recordsIn(container.ports).flatMap(({ name }) => (typeof name === 'string' ? name : []));
  if (names.includes(port)) return [];
  const fix = names.length > 0 ? suggestName(port, names) : 'use a number, or declare the port';
  return [
    { path: [handler, 'port'], value: port, message: `container '${container.name}' has no port of this name; ${fix}` },
  ];
}

/** The server's rules and our stricter one, for a whole probe. Paths start at the probe. */
export function checkProbe(probe: Probe, kind: ProbeKind, container: Pick<Container, 'name' | 'ports'>): Problem[] {
  return [...checkProbeAsServer(probe, kind), ...checkProbePort(probe, container)];
}
