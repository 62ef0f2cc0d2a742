import type { Container, PodSpec, PodTemplateSpec } from '../../kubernetes/types';
import { serverContainer } from './layout';

/** The scripts in /config follow a new password. Any other command may log in with the container's variable. */
function mayUseFirstPassword({ env, livenessProbe, readinessProbe, lifecycle }: Container): boolean {
  const commands = [livenessProbe, readinessProbe, lifecycle?.preStop].map((each) => each?.exec?.command);
  const isForeign = commands.some((command) => command && !/^\/config\/\w+\.sh$/.test(String(command[1])));
  return isForeign && (env ?? []).some(({ name }) => name === 'VALKEYCLI_AUTH');
}

/** A pod with the user's own probes keeps the password that it started with, so that a rotation cannot fail them. */
export function withOwnProbes(template: PodTemplateSpec, main = serverContainer): PodTemplateSpec {
  const spec = template.spec as PodSpec;
  const containers = spec.containers.map((container) =>
    container.name === main && mayUseFirstPassword(container)
      ? { ...container, env: [...(container.env ?? []), { name: 'VALKEY_KEEPS_PASSWORD', value: 'true' }] }
      : container,
  );
  return { ...template, spec: { ...spec, containers } };
}
