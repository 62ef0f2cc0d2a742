import type { Container, PodSpec, PodTemplateSpec } from '../../kubernetes/types';
import { exporterContainer, serverContainer } from './layout';

/** Kept from the grace period for the server's own shutdown. */
const shutdownSeconds = 20;

/**
 * A sidecar's own command, such as a shell loop, ignores SIGTERM as process 1. One that keeps its image's command is
 * left alone, since some images start an init system that must be process 1.
 */
const mayLinger = ({ name, command }: Container): boolean =>
  name !== serverContainer && name !== exporterContainer && command !== undefined;

/** Tells the server's scripts how its pod stops, which is known only after the user's patches. */
export function withStopping(template: PodTemplateSpec): PodTemplateSpec {
  const spec = template.spec as PodSpec;
  const grace = Number(spec.terminationGracePeriodSeconds ?? 30);
  const shares = !spec.hostPID && (spec.shareProcessNamespace ?? spec.containers.some(mayLinger)) === true;
  const env = [
    { name: 'VALKEY_LEAVE_SECONDS', value: String(Math.max(grace - shutdownSeconds, Math.ceil(grace / 2))) },
    ...(shares ? [{ name: 'VALKEY_SHARES_PROCESSES', value: 'true' }] : []),
  ];
  const told = (container: Container): Container =>
    container.name === serverContainer ? { ...container, env: [...(container.env ?? []), ...env] } : container;
  const containers = spec.containers.map(told);
  return { ...template, spec: { ...spec, ...(shares && { shareProcessNamespace: true }), containers } };
}
