import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { type Api, reference } from '../api/api';
import { ApiError, ignoring } from '../api/api-error';
import { pause } from '../api/pause';
import type { Release } from '../releases/release';
import { tidy } from './explain';
import { Journal } from './journal';
import { lastingJobsOf, lookIn } from './lasting';
import { HeldLease } from './lease';
import { type PreparedRun, prepareRun, readSnapshot } from './prepare';
import { shortHash, StateStore } from './state';
import { linkedController, runWork, startTimer, type StepHost } from './step';
import { StepFailure } from './step-context';
import { nodesOf, pathsOf, type RunNode } from './tree';

/** Told of progress. The nodes are live: they change as the run goes on. */
export interface RunObserver {
  readonly begin: (tree: RunNode) => void;
  /** A node's state or message is new. */
  readonly change: (node: RunNode, path: string) => void;
  readonly note: (message: string) => void;
}

export interface RunOptions {
  readonly forceConflicts: boolean;
  /** The limit of a step that states none. */
  readonly stepSeconds: number;
  readonly release: Release;
  /** Stops the run so that it can resume. */
  readonly signal: AbortSignal;
  readonly observer: RunObserver;
}

/** A step has failed or run out of time, as opposed to a run that was stopped. */
export class PlanFailure extends Error {}

// How long the state may stay out of reach before the run gives up.
const outageSeconds = 600;
const approvalPollMs = 500;
const pollsPerLook = 4;
const lastSaveMs = 20_000;

class Runner {
  readonly #paths: ReadonlyMap<RunNode, string>;
  readonly #load = { waiting: 0 };

  constructor(
    private readonly run: PreparedRun,
    private readonly store: StateStore,
    private readonly journal: Journal,
    private readonly controller: AbortController,
    private readonly options: RunOptions,
  ) {
    this.#paths = pathsOf(run.tree);
  }

  async runNode(node: RunNode): Promise<void> {
    if (node.state === 'complete') return;
    this.controller.signal.throwIfAborted();
    node.startedAt ??= new Date().toISOString();
    this.#update(node, { state: 'running' });
    try {
      const { children = [] } = node;
      const [pruning, planned] = [children.find(({ prunes }) => prunes), children.filter(({ prunes }) => !prunes)];
      if (pruning && node.removes) await this.runNode(pruning);
      if (node.type === 'step') await this.#runStep(node);
      else if (node.strategy === 'parallel') await Promise.all(planned.map((child) => this.runNode(child)));
      else for (const child of planned) await this.runNode(child);
      if (node.approval) await this.#awaitApproval(node);
      if (node.type === 'plan') await this.journal.noteOutcome(node);
      if (pruning) await this.runNode(pruning);
      if (node === this.run.tree) await this.options.release.end(this.store, 'deployed');
    } catch (error) {
      throw this.#fail(node, error);
    }
    Object.assign(node, { state: 'complete', endedAt: new Date().toISOString(), started: undefined });
    // What follows must not start, and nobody be told, until a resumed run would skip this step.
    if (node.work || node.approval || node === this.run.tree) await this.journal.save();
    this.#update(node, {});
  }

  /** The first failure stops the whole run. Gives the reason why it has stopped. */
  #fail(node: RunNode, error: unknown): unknown {
    const { controller } = this;
    const isOwnFault = node.type === 'step' && !(error instanceof ApiError && error.isPassing);
    if (!controller.signal.aborted && isOwnFault) {
      const message = tidy((error as Error).message, 2000);
      const logLines = error instanceof StepFailure ? error.logLines : undefined;
      this.#update(node, { state: 'failed', message, logLines, endedAt: new Date().toISOString() });
      controller.abort(new Error(`step ${this.#paths.get(node)} has failed: ${message}`));
    }
    controller.abort(error);
    return controller.signal.reason;
  }

  async #runStep(node: RunNode): Promise<void> {
    const { work, timeoutSeconds, children = [] } = node;
    const { forceConflicts, stepSeconds, release } = this.options;
    const host: StepHost = {
      api: this.store.api,
      run: this.run,
      forceConflicts,
      stepSeconds,
      token: `${this.run.record.id}-${shortHash(this.#paths.get(node) ?? '')}`,
      load: this.#load,
      onApplied: (object, live) => {
        this.#anchor(live);
        release.onApplied(object, live);
      },
      onUnhealthy: (context, live) => release.onUnhealthy(context, live),
      prune: (context) => release.prune(this.store, context),
      onMessage: () => this.#update(node, {}),
      save: () => this.journal.save(),
    };
    // Other bundles' plans have limits of their own and may wait for people, so only a stated limit covers them.
    const expire = (): unknown => this.#fail(node, new StepFailure(`not finished in ${timeoutSeconds} s`));
    const stopTimer =
      children.length > 0 && timeoutSeconds ? startTimer(timeoutSeconds + (work ? 1 : 0), expire) : undefined;
    try {
      await Promise.all([work && runWork(host, node, work), ...children.map((child) => this.runNode(child))]);
    } finally {
      stopTimer?.();
    }
  }

  #anchor(live: KubernetesObject): void {
    const { name, uid } = live.metadata ?? {};
    if (groupKindOf(live) === '/Namespace' && name && uid) this.run.record.namespaces[name] = uid;
  }

  async #awaitApproval(phase: RunNode): Promise<void> {
    const path = this.#paths.get(phase) ?? '';
    const { record } = this.journal;
    const isApproved = async (): Promise<boolean> => (await this.store.approvalsOf(record))(path);
    if (await isApproved()) return;
    phase.state = 'awaiting-approval';
    await this.journal.save();
    this.#update(phase, {});
    this.#load.waiting++;
    for (let polls = 0; !(await isApproved()); polls++) {
      if (polls % pollsPerLook === 0) await this.#watchLastingJobs(phase, path);
      await pause(Math.max(approvalPollMs, this.#load.waiting * 100), this.controller.signal);
    }
    phase.logLines = undefined;
    this.#load.waiting--;
  }

  /** Shows what they print. One that fails takes its step with it, so that nobody approves on the strength of it. */
  async #watchLastingJobs(phase: RunNode, path: string): Promise<void> {
    for (const { step, job } of lastingJobsOf(this.run, phase)) {
      try {
        phase.logLines = (await lookIn(this.store.api, job)).slice(-1);
      } catch (error) {
        phase.logLines = undefined;
        throw this.#fail(step, error);
      }
      this.options.observer.change(phase, path);
    }
  }

  #update(node: RunNode, fields: Partial<RunNode>): void {
    if (this.controller.signal.aborted) return;
    Object.assign(node, fields);
    this.options.observer.change(node, this.#paths.get(node) ?? '');
    this.journal.saveSoon();
  }
}

/** Gives every node that was under way its last state. */
function windUp(node: RunNode): void {
  const { children = [] } = node;
  children.forEach(windUp);
  if (node.state === 'failed' || node.state === 'complete' || node.state === 'pending') return;
  if (children.some(({ state }) => state === 'failed'))
    Object.assign(node, { state: 'failed', endedAt: new Date().toISOString() });
  // It can still be approved, for the run that resumes it.
  else if (node.state === 'running') Object.assign(node, { state: 'interrupted', logLines: undefined });
}

async function ensureNamespace(api: Api, name: string): Promise<void> {
  const namespace = reference('v1', 'Namespace', undefined, name);
  const exists = await api.get(namespace).then(Boolean, (error: unknown) => ignoring(403)(error) ?? true);
  if (!exists) await api.create(namespace).catch(ignoring(409));
}

/** Runs a plan under its Lease. Throws unless the plan is complete. */
export async function runPlan(shown: PreparedRun, plainStore: StateStore, options: RunOptions): Promise<void> {
  const { observer, release } = options;
  const controller = linkedController(options.signal);
  const { signal } = controller;
  let isLost = false;
  const lease = new HeldLease(plainStore, shown.record, (error) => {
    isLost = true;
    controller.abort(error);
  });
  await plainStore.explained(ensureNamespace(plainStore.api, plainStore.namespace));
  try {
    await lease.acquire();
    let isCutOff = false;
    const api = plainStore.api.with({
      signal,
      retrySeconds: outageSeconds,
      beforeWrite: () => lease.held(signal),
      onRetry(error) {
        if (error && !isCutOff) observer.note(`retrying: ${error.message}`);
        isCutOff = error !== undefined;
      },
    });
    const store = new StateStore(api, plainStore.namespace);
    const run = release.shape(prepareRun(shown, await readSnapshot(store, shown.catalog)));
    if (run.record.digest !== shown.record.digest || run.resumes !== shown.resumes) {
      throw new Error('another run has changed the state meanwhile; run the command again');
    }
    const journal = new Journal(store, run);
    await journal.begin();
    await release.begin(store);
    observer.begin(run.tree);
    try {
      await new Runner(run, store, journal, controller, options).runNode(run.tree);
    } catch (error) {
      controller.abort(error);
      windUp(run.tree);
      if (run.tree.state === 'failed')
        for (const node of nodesOf(run.tree)) if (node.state === 'awaiting-approval') node.state = 'interrupted';
      await journal.settle();
      const deadline = AbortSignal.timeout(lastSaveMs);
      const lastStore = new StateStore(
        plainStore.api.with({ signal: deadline, beforeWrite: () => lease.held(deadline) }),
        store.namespace,
      );
      const hasFailed = run.tree.state === 'failed';
      if (!isLost) {
        await Promise.all([
          lastStore.write(journal.record),
          release.end(lastStore, hasFailed ? 'failed' : 'interrupted'),
        ]).catch(() => observer.note('the last state could not be saved'));
      }
      throw hasFailed ? new PlanFailure((signal.reason as Error).message) : signal.reason;
    }
    await journal.settle();
  } finally {
    controller.abort(new Error('the run has ended'));
    await lease.release();
  }
}
