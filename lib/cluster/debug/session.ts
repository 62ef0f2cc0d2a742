import { once } from 'node:events';
import { own } from '../../kubernetes/json';
import { suggestName } from '../../kubernetes/suggest';
import { attachesToProcess, type ResolvedProfile } from '../../squash/profiles';
import { type ClusterFlags, connect } from '../connect';
import { Agent } from './agent';
import { attachDelve, attachGdb, type Attachment } from './attachments';
import { addContainer, debugContainer, waitUntilRunning } from './container';
import { findProfiles } from './find-profiles';
import { forwardTo, listenOnLoopback, type LocalPort, loopback } from './forward';
import { howToListen, type LaunchSettings, launchSettings } from './launch-settings';
import { type PodApi, podApi, statusOf } from './pod-api';
import { chooseProcess } from './processes';
import { explainFailure, requirePermissions, toAttach, toForward } from './refusals';
import { chooseTarget, type Target } from './target';

/** The flags of `opsynth debug`. */
export interface DebugOptions extends ClusterFlags {
  readonly namespace?: string;
  readonly container?: string;
  readonly process?: string;
  readonly profile: string;
  readonly from?: string;
  readonly image?: string;
  readonly sameUser?: boolean;
  readonly port?: number;
  readonly timeout: number;
}

export interface DebugReporter {
  readonly progress: (message: string) => void;
  readonly warn: (message: string) => void;
  readonly ready: (settings: LaunchSettings) => void;
}

interface Session {
  readonly api: PodApi;
  readonly options: DebugOptions;
  readonly profile: ResolvedProfile;
  readonly target: Target;
  readonly local: LocalPort;
  readonly report: DebugReporter;
  readonly signal: AbortSignal;
}

async function chooseProfile(api: PodApi, options: DebugOptions): Promise<ResolvedProfile> {
  const profiles = await findProfiles(api, options.from);
  const name = options.profile;
  const stored = own(profiles, name);
  if (!stored) throw new Error(`there is no profile '${name}'; ${suggestName(name, Object.keys(profiles))}`);
  if (attachesToProcess(stored.debugger)) {
    return { ...stored, image: options.image ?? stored.image, sameUser: options.sameUser ?? stored.sameUser };
  }
  if ((options.image ?? options.process ?? options.sameUser) === undefined) return stored;
  throw new Error(`profile ${name} is reached by port, so --image, --process and --same-user do not apply`);
}

/** Hands local connections to the debugger until Ctrl-C, or until it ends by itself. */
async function serve({ api, profile, target, local, report, signal }: Session, attachment: Attachment): Promise<void> {
  signal.throwIfAborted();
  const interrupted = once(signal, 'abort');
  if (target.livenessSeconds !== undefined) {
    report.warn(
      `container ${target.name} has a liveness probe; a pause of ${target.livenessSeconds} s or more may restart it`,
    );
  }
  local.serve(attachment.handle);
  report.ready(launchSettings(profile, `${api.namespace}/${api.name}`, local.port));
  report.progress(`Listening on ${loopback}:${local.port}. Press Ctrl-C to detach.`);
  await Promise.race([interrupted, attachment.ended]);
}

async function debugByPort(session: Session): Promise<void> {
  const { api, profile, report } = session;
  const handle = forwardTo(api, profile.port, (reason) => {
    const advice = `nothing listens on port ${profile.port} of the pod; start the program with ${howToListen(profile)}`;
    report.warn(/connection refused/i.test(reason) ? advice : reason);
  });
  await serve(session, { handle, ended: new Promise(() => undefined) });
}

async function debugProcess(session: Session): Promise<void> {
  const { api, options, profile, target, report, signal } = session;
  if (profile.image === undefined) {
    throw new Error(
      `profile ${options.profile} has no image; pass --image with one that has sh and ` +
        `${profile.debugger === 'dlv' ? 'dlv' : 'gdbserver'}, or set profiles.${options.profile}.image on the SquashDebugger`,
    );
  }
  const container = debugContainer(profile, target);
  signal.throwIfAborted();
  await addContainer(api, container, profile.sameUser ?? false);
  report.progress(`Added container ${container.name}; waiting for it to start.`);
  await waitUntilRunning(api, container, options.timeout, signal);
  const agent = await Agent.connect(api, container.name);
  let attachment: Attachment | undefined;
  try {
    const { pid, name } = chooseProcess(await agent.listProcesses(), options.process);
    report.progress(`Debugging process ${pid} (${name}) of container ${target.name}.`);
    attachment = await (profile.debugger === 'dlv' ? attachDelve : attachGdb)(api, agent, pid, report.warn);
    await serve(session, attachment);
  } finally {
    await attachment?.leave?.();
    session.local.close();
    await agent.detach();
  }
  if (agent.released) return report.progress('Detached. The program runs on.');
  if (!agent.started && signal.aborted) return report.progress('No debugger connected. The program was not touched.');
  throw new Error(
    'the session ended with no word that the program was released: it may have exited, or the connection was lost, ' +
      `in which case the debugger detaches within a minute\n${agent.lastWords}`.trimEnd(),
  );
}

/** Runs one debug session. It detaches and returns once `signal` is aborted. */
export async function debugPod(
  pod: string,
  options: DebugOptions,
  report: DebugReporter,
  signal: AbortSignal,
): Promise<void> {
  const connection = await connect(options);
  const { config } = connection;
  const namespace = options.namespace ?? config.getContextObject(config.getCurrentContext())?.namespace ?? 'default';
  report.progress(`Cluster ${connection.description}`);
  const api = podApi(connection, namespace, pod);
  let local: LocalPort | undefined;
  try {
    const profile = await chooseProfile(api, options);
    const needsContainer = attachesToProcess(profile.debugger);
    await requirePermissions(api, needsContainer ? toAttach : toForward);
    const found = await api.core.readNamespacedPod({ namespace, name: pod }).catch((error: unknown) => {
      throw statusOf(error) === 404 ? new Error(`namespace ${namespace} has no pod ${pod}; check it and -n`) : error;
    });
    const target = chooseTarget(found, options.container);
    local = await listenOnLoopback(options.port ?? profile.port);
    await (needsContainer ? debugProcess : debugByPort)({ api, options, profile, target, local, report, signal });
  } catch (error) {
    if ((error as Error).name !== 'AbortError') throw explainFailure(api, error);
  } finally {
    local?.close();
  }
}
