import type { Api } from '../cluster/api/api';
import { awaitVacancy } from '../cluster/plans/lease';
import {
  checkServerVersion,
  type PreparedRun,
  prepareRun,
  readSnapshot,
  type RunRequest,
} from '../cluster/plans/prepare';
import { checkResumption } from '../cluster/plans/resume';
import { refuseImpossible, reviewChanges, updatedBy } from '../cluster/plans/review';
import { runPlan } from '../cluster/plans/runner';
import type { StateStore } from '../cluster/plans/state';
import { worksOf } from '../cluster/plans/tree';
import type { Releases } from '../cluster/releases/find-release';
import { Release, type ReleaseOptions } from '../cluster/releases/release';
import { restartOfTaking } from '../cluster/releases/take-over';
import { WrongCall } from '../cluster/wrong-call';
import type { ObjectChange } from '../diff/model';
import type { KubernetesObject } from '../kubernetes/object';
import { defaultStepSeconds } from '../plan/model';
import { announceCluster, approveCommand, openStore, type StateFlags } from './plan-cluster';
import { printDryRun } from './plan-dry-run';
import { describeForeign, describeLeftovers } from './plan-leftovers';
import { describeRun } from './plan-outline';
import { liveProgress, plainProgress, type Progress } from './plan-progress';
import { interruption, requireConsent } from './plan-terminal';

export interface SessionFlags extends StateFlags {
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly resume?: boolean;
  readonly forceConflicts?: boolean;
  readonly takeOwnership?: boolean;
  readonly timeout?: number;
}

/** A run that has passed every check, and has changed nothing yet. */
export interface Proposal {
  readonly run: PreparedRun;
  readonly release: Release;
  /** What `diff` says of it. */
  readonly changes: readonly ObjectChange[];
  /** Whether an object's fields are taken from those who manage them. */
  readonly forces: (object: KubernetesObject) => boolean;
}

async function review(
  api: Api,
  run: PreparedRun,
  { survey, doomed, fromHelm, options }: Release,
): Promise<ObjectChange[]> {
  const wanted = updatedBy(run);
  const live = [...wanted.flatMap((object) => survey.live.of(object) ?? []), ...doomed.map(({ object }) => object)];
  const changes = await reviewChanges(api, wanted, live, options.rollbackTo !== undefined);
  const taken = new Set(fromHelm);
  const restarts = wanted.flatMap((object) => {
    const found = survey.live.of(object);
    return found && taken.has(found) ? restartOfTaking(found, object) : [];
  });
  const isKnown = ({ object }: ObjectChange): boolean =>
    changes.some((each) => each.object === object && each.dangers.some(({ kind }) => kind === 'restart'));
  return [...changes, ...restarts.filter((change) => !isKnown(change))];
}

/** The way that every run takes, a rollback too: check, show, ask, run. */
export class Session {
  private constructor(
    readonly store: StateStore,
    private readonly serverVersion: string,
    private readonly progress: Progress,
    private readonly flags: SessionFlags,
  ) {}

  static async open(directory: string, flags: SessionFlags): Promise<Session> {
    const hint = approveCommand(directory, flags);
    const isLive = process.stdout.isTTY && process.env.TERM !== 'dumb';
    const progress = isLive ? liveProgress(process.stdout, hint) : plainProgress(console.log, hint);
    const warnings = new Set<string>();
    const store = await openStore(flags, (text) => {
      if (!warnings.has(text)) progress.note(`warning: ${text}`);
      warnings.add(text);
    });
    return new Session(store, await announceCluster(store), progress, flags);
  }

  /** For the rollback after a failure. It asks nothing, and a short `--timeout` does not cut it off too. */
  forRecovery(): Session {
    const timeout = Math.max(this.flags.timeout ?? 0, defaultStepSeconds);
    return new Session(this.store, this.serverVersion, this.progress, {
      ...this.flags,
      yes: true,
      resume: false,
      timeout,
    });
  }

  async propose(request: RunRequest, releases: Releases, options: ReleaseOptions): Promise<Proposal> {
    const { store, flags } = this;
    const found = prepareRun(request, await readSnapshot(store, request.catalog));
    const prepared = await checkResumption(store.api, found, request.values, flags.resume ?? false);
    checkServerVersion(prepared, this.serverVersion);
    if (worksOf(prepared.tree).some((work) => work.delete.includes(`/Namespace//${store.namespace}`))) {
      throw new WrongCall(
        `the plan deletes the namespace ${store.namespace}, which holds its state; pass another --state-namespace`,
      );
    }
    if (!flags.dryRun) await awaitVacancy(store, prepared.record, this.progress.note);
    const release = await Release.prepare(store, releases, prepared, {
      ...options,
      takeOwnership: flags.takeOwnership,
    });
    const run = release.shape(prepared);
    const changes = await review(store.api, run, release);
    refuseImpossible(changes);
    const taken = new Set<KubernetesObject | undefined>(release.fromHelm);
    const forces = (object: KubernetesObject): boolean =>
      flags.forceConflicts === true || taken.has(release.survey.live.of(object));
    return { run, release, changes, forces };
  }

  /** Gives false after a dry run. `lead` is printed before the steps, and `warnings` right before the question. */
  async carryOut(
    { run, release, forces }: Proposal,
    { lead = [], warnings }: { readonly lead?: readonly string[]; readonly warnings: readonly string[] },
  ): Promise<boolean> {
    const { store, progress } = this;
    const { dryRun, yes, forceConflicts = false, timeout: stepSeconds = defaultStepSeconds } = this.flags;
    const lines = [
      ...lead,
      ...describeRun(run),
      ...describeForeign(release, run.target.plan),
      ...describeLeftovers(release, run.target.plan),
      ...warnings,
    ];
    console.log(lines.join('\n'));
    if (dryRun) {
      await printDryRun(store.api, run, forces);
      return false;
    }
    await requireConsent(yes, 'run the plan');
    console.log();
    const options = { forceConflicts, stepSeconds, release, signal: interruption(), observer: progress };
    await runPlan(run, store, options).finally(progress.end);
    return true;
  }
}
