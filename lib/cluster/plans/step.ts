import { setMaxListeners } from 'node:events';
import { describeObject } from '../../kubernetes/object';
import type { Api } from '../api/api';
import { pause } from '../api/pause';
import { awaitSettings } from '../valkey/settings';
import { applyAll } from './apply';
import { deleteAll } from './delete';
import { type Explanation, tidy } from './explain';
import { runLasting } from './lasting';
import { pipe } from './pipe';
import { settleAll } from './settle';
import { type Delay, type StepContext, StepFailure } from './step-context';
import type { RunNode, Work } from './tree';

/** What a step needs from the run around it. */
export interface StepHost extends Pick<
  StepContext,
  'api' | 'run' | 'forceConflicts' | 'token' | 'load' | 'onApplied' | 'onUnhealthy'
> {
  /** The limit of a step that states none. */
  readonly stepSeconds: number;
  readonly prune: (context: StepContext) => Promise<void>;
  /** The node's message has changed. */
  readonly onMessage: () => void;
  readonly save: () => Promise<void>;
}

const firstLookMs = 1000;
const lookEveryMs = 2000;
// The most that a timer can hold.
const maxTimerMs = 2 ** 31 - 1;

/** Calls `onExpiry` after some seconds, unless the function that it gives is called first. */
export function startTimer(seconds: number, onExpiry: () => void): () => void {
  const timer = setTimeout(onExpiry, Math.min(seconds * 1000, maxTimerMs));
  return () => clearTimeout(timer);
}

/** A controller that also aborts with another signal. Thousands of requests may listen to it. */
export function linkedController(outer: AbortSignal | undefined): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  if (outer?.aborted) controller.abort(outer.reason);
  outer?.addEventListener('abort', () => controller.abort(outer.reason), { signal: controller.signal });
  return controller;
}

async function runDummy(context: StepContext, { outcome, message }: Work['dummies'][number]): Promise<void> {
  if (outcome === 'fail') throw new StepFailure(message ?? 'the task is set to fail');
  if (outcome === 'succeed') return;
  context.delays.set('', { reason: message ?? 'the task is set to wait' });
  await pause(maxTimerMs, context.api.manner.signal);
}

async function describeDelays(api: Api, delays: ReadonlyMap<string, Delay>): Promise<Explanation> {
  const [first] = delays;
  if (!first) return {};
  const [name, { reason, explain }] = first;
  const { text, logLines } = (await explain?.(api)) ?? {};
  const others = delays.size > 1 ? ` (and ${delays.size - 1} more)` : '';
  return { text: tidy(`${name ? `${name}${others}: ` : ''}${reason}${text ? `; ${text}` : ''}`), logLines };
}

/** Does a step's own work within its time limit, and keeps the node's message true meanwhile. */
export async function runWork(host: StepHost, node: RunNode, work: Work): Promise<void> {
  const controller = linkedController(host.api.manner.signal);
  const { signal } = controller;
  const outputs: { name: string; output: Explanation }[] = [];
  let outage: string | undefined;
  const context: StepContext = {
    ...host,
    api: host.api.with({ signal, retrySeconds: Infinity, onRetry: (error) => (outage = error?.message) }),
    delays: new Map(),
    hasStarted: (key) => node.started?.includes(key) ?? false,
    markStarted(key) {
      node.started = [...(node.started ?? []), key];
      return host.save();
    },
    report: (object, output) => outputs.push({ name: describeObject(object), output }),
    onProgress() {
      if (node.timeoutSeconds !== undefined || signal.aborted) return;
      stopTimer();
      stopTimer = startClock();
    },
  };
  const explain = async (api: Api): Promise<Explanation> =>
    outage ? { text: tidy(`retrying: ${outage}`) } : describeDelays(api, context.delays);

  async function keepExplaining(): Promise<void> {
    for (let delay = firstLookMs; ; delay = Math.max(lookEveryMs, host.load.waiting * 100)) {
      await pause(delay, signal);
      const { text, logLines } = await explain(context.api);
      signal.throwIfAborted();
      if (text === undefined || (text === node.message && String(logLines) === String(node.logLines))) continue;
      Object.assign(node, { message: text, logLines });
      host.onMessage();
    }
  }

  const seconds = node.timeoutSeconds ?? host.stepSeconds;
  const timeUp = new Error('time is up');
  const startClock = (): (() => void) => startTimer(seconds, () => controller.abort(timeUp));
  let stopTimer = startClock();
  keepExplaining().catch(() => {
    // It ends with the step.
  });
  try {
    await Promise.race([
      Promise.all([
        applyAll(context, work)
          .then(() => awaitSettings(context, work))
          .then(() => Promise.all([settleAll(context, work), runLasting(context, work)])),
        deleteAll(context, work),
        work.prune && host.prune(context),
        ...work.pipes.map((each) => pipe(context, each)),
        ...work.dummies.map((each) => runDummy(context, each)),
      ]),
      pause(maxTimerMs, signal),
    ]);
  } catch (error) {
    if (error !== timeUp) throw error;
    const { text, logLines } = await explain(host.api);
    throw new StepFailure(`not finished in ${seconds} s${text ? `: ${text}` : ''}`, logLines);
  } finally {
    stopTimer();
    controller.abort(new Error('the step has ended'));
  }
  const lead = (name: string): string => (outputs.length > 1 ? `${name}: ` : '');
  const said = outputs.flatMap(({ name, output }) => (output.text ? [lead(name) + output.text] : []));
  node.message = tidy([...said, ...work.dummies.flatMap(({ message }) => message ?? [])].join('\n'), 2000) || undefined;
  node.logLines = outputs.flatMap(({ name, output }) => output.logLines?.map((line) => lead(name) + line) ?? []);
}
