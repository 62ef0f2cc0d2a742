import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1ContainerState, V1EphemeralContainer, V1SecurityContext } from '@kubernetes/client-node' with {
  'resolution-mode': 'import',
};
import type { ResolvedProfile } from '../../squash/profiles';
import { type PodApi, reasonOf, statusOf } from './pod-api';
import { explainRefusedContainer } from './refusals';
import type { Target } from './target';

/** With no word from the command line for this long, the container detaches and ends. */
const patienceSeconds = 60;

function securityContextFor(target: Target, sameUser: boolean): V1SecurityContext {
  const shared = { allowPrivilegeEscalation: false, seccompProfile: { type: 'RuntimeDefault' } };
  if (!sameUser) {
    // An added capability works for root alone. KILL and DAC_OVERRIDE let it pause and read another user's process.
    const capabilities = { drop: ['ALL'], add: ['SYS_PTRACE', 'KILL', 'DAC_OVERRIDE'] };
    return { ...shared, runAsUser: 0, runAsNonRoot: false, capabilities };
  }
  if (target.user === undefined) {
    throw new Error(`--same-user: the pod does not say which user container ${target.name} runs as; set its runAsUser`);
  }
  const identity = { runAsUser: target.user, runAsGroup: target.group, runAsNonRoot: target.user !== 0 };
  return { ...shared, ...identity, capabilities: { drop: ['ALL'] } };
}

export function debugContainer(profile: ResolvedProfile, target: Target): V1EphemeralContainer {
  // The kubelet expands $(NAME) in a command, and reads $$ as one dollar sign.
  const script = readFileSync(join(__dirname, 'agent.sh'), 'utf8').split('$').join('$$');
  return {
    name: `opsynth-${profile.debugger}-${randomBytes(3).toString('hex')}`,
    image: profile.image,
    targetContainerName: target.name,
    command: ['sh', '-c', script, 'opsynth-debug', profile.debugger, target.id, String(patienceSeconds)],
    // Delve saves its settings on start, and the program's user may have no home.
    env: [{ name: 'XDG_CONFIG_HOME', value: '/tmp' }],
    // The input ends when our connection does, however that happens, and the script then detaches.
    stdin: true,
    stdinOnce: true,
    terminationMessagePolicy: 'FallbackToLogsOnError',
    securityContext: securityContextFor(target, profile.sameUser ?? false),
  };
}

export async function addContainer(api: PodApi, container: V1EphemeralContainer, sameUser: boolean): Promise<void> {
  const { client, namespace, name } = api;
  try {
    await api.core.patchNamespacedPodEphemeralcontainers(
      { namespace, name, body: { spec: { ephemeralContainers: [container] } } },
      client.setHeaderOptions('Content-Type', client.PatchStrategy.StrategicMergePatch),
    );
  } catch (error) {
    if (statusOf(error) === undefined) throw error;
    throw new Error(explainRefusedContainer(namespace, reasonOf(error), sameUser), { cause: error });
  }
}

/** Why a container in this state will not come to run; undefined while it still may. */
export function whyStuck({ waiting, terminated }: V1ContainerState): string | undefined {
  if (terminated) {
    const said = terminated.message?.trim() || `exit code ${terminated.exitCode}`;
    return `it ended at once (${said}); the image needs sh and sleep`;
  }
  if (!waiting?.reason || !/Err|BackOff|Invalid/.test(waiting.reason)) return undefined;
  return `${waiting.reason}: ${waiting.message ?? 'the kubelet gave no reason'}`;
}

export async function waitUntilRunning(
  api: PodApi,
  container: V1EphemeralContainer,
  timeoutSeconds: number,
  signal: AbortSignal,
): Promise<void> {
  const deadline = Date.now() + timeoutSeconds * 1000;
  for (;;) {
    const pod = await api.core.readNamespacedPod({ namespace: api.namespace, name: api.name });
    const state = pod.status?.ephemeralContainerStatuses?.find((each) => each.name === container.name)?.state ?? {};
    if (state.running) return;
    const late = Date.now() > deadline ? `it is not running after ${timeoutSeconds} s; raise --timeout` : undefined;
    const reason = whyStuck(state) ?? late;
    if (reason) throw new Error(`container ${container.name} (image ${container.image}) did not start: ${reason}`);
    await sleep(300, undefined, { signal });
  }
}
