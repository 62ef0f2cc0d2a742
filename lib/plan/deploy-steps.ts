import { definedGroupKind, isCrd } from '../kubernetes/crd';
import { describeObject, groupKindOf } from '../kubernetes/object';
import { slugOf, uniqueNames } from './derive';
import type { DesiredState, Gap } from './desired-state';
import { defaultStepSeconds, type Phase } from './model';
import { appId, type Bundle, type OwnedProblem, type Resource } from './program';
import { inApplyOrder, type Stage, stages } from './stages';
import { type Visit, type Walker, walkPlan } from './walk';

/** The deploy plan as a graph, for the outputs that cannot run a plan. Only steps that leave objects behind are in it. */
export interface DeployStep {
  /** Unique in the app; lower-case letters, digits and dashes. */
  readonly name: string;
  /** Higher than that of every step in `after`. Each stage starts at its own thousand, so positions seldom shift. */
  readonly position: number;
  /** The steps that must be healthy first. Steps that start together share one list. */
  readonly after: readonly DeployStep[];
  /** In the order in which to send them. */
  readonly resources: readonly Resource[];
  readonly timeoutSeconds: number;
}

/** What has finished at one point of a plan. */
interface Progress {
  readonly lastSteps: readonly DeployStep[];
  readonly nextPosition: number;
  readonly definedKinds: ReadonlySet<string>;
}

const positionsPerStage = 1000;

function join(ends: readonly Progress[]): Progress {
  const distinct = <T>(pick: (end: Progress) => Iterable<T>): Set<T> =>
    new Set([...new Set(ends.map(pick))].flatMap((each) => [...each]));
  return {
    lastSteps: [...distinct((end) => end.lastSteps)],
    nextPosition: ends.reduce((last, end) => Math.max(last, end.nextPosition), 0),
    definedKinds: distinct((end) => end.definedKinds),
  };
}

function kindsDefinedBy(resources: Iterable<Resource>): string[] {
  return [...resources].flatMap(({ object }) => (isCrd(object) ? [definedGroupKind(object)] : []));
}

function nameOf({ bundle, phase, step }: Visit): string {
  return slugOf(bundle.id === appId ? `${step.name}-${phase.name}` : `${bundle.id}-${phase.name}-${step.name}`);
}

/** Orders the desired state by the app's deploy plan, and finds the resources that come ahead of their CRDs. */
export function deployStepsOf(
  bundles: ReadonlyMap<string, Bundle>,
  app: Bundle,
  resources: ReadonlyMap<string, Resource>,
  { appliedAt }: DesiredState,
  stageOf: ReadonlyMap<Phase, Stage>,
): { steps: DeployStep[]; approvals: Gap[]; problems: OwnedProblem[] } {
  const steps: DeployStep[] = [];
  const approvals: Gap[] = [];
  const problems: OwnedProblem[] = [];
  const unplaced = new Set(appliedAt.keys());
  const deployedKinds = new Set(kindsDefinedBy(unplaced));
  const uniqueName = uniqueNames();

  const walker: Walker<Progress> = {
    join,
    startPhase(bundle, phase, before) {
      if (phase.approval)
        approvals.push({ bundle: bundle.id, kind: 'approval', description: `phase ${phase.name} waits for approval` });
      const stage = stageOf.get(phase);
      const first = stage ? (stages.indexOf(stage) + 1) * positionsPerStage : 0;
      return { ...before, nextPosition: Math.max(before.nextPosition, first) };
    },
    step(visit, before) {
      const applied = visit.tasks
        .flatMap((task) => (task.kind === 'apply' ? task.resources : []))
        .flatMap((id) => resources.get(id) ?? []);
      for (const { object } of applied) {
        if (!deployedKinds.has(groupKindOf(object)) || before.definedKinds.has(groupKindOf(object))) continue;
        const message = `step ${visit.step.name} applies ${describeObject(object)} before its CRD is established; apply the CRD in an earlier step of a serial phase, or in an earlier phase`;
        problems.push({ owner: visit.bundle.id, path: ['plans', visit.plan], message });
      }
      const newKinds = kindsDefinedBy(applied);
      const definedKinds = newKinds.length > 0 ? new Set([...before.definedKinds, ...newKinds]) : before.definedKinds;
      const placed = applied.filter(
        (resource) => appliedAt.get(resource)?.step === visit.step && unplaced.delete(resource),
      );
      if (placed.length === 0) return { ...before, definedKinds };
      const step: DeployStep = {
        name: uniqueName(nameOf(visit)),
        position: before.nextPosition,
        after: before.lastSteps,
        resources: inApplyOrder(placed),
        timeoutSeconds: visit.step.timeoutSeconds ?? defaultStepSeconds,
      };
      steps.push(step);
      return { lastSteps: [step], nextPosition: step.position + 1, definedKinds };
    },
  };
  walkPlan(bundles, app, 'deploy', walker, { lastSteps: [], nextPosition: 0, definedKinds: new Set<string>() });
  return { steps: steps.sort((left, right) => left.position - right.position), approvals, problems };
}
