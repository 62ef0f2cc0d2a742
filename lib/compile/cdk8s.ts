import { ApiObject, Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { describeObject, isHookForLater } from '../kubernetes/object';
import type { KubernetesVersion } from '../kubernetes/versions';
import { scopesNamedBy } from '../plan/claims';
import type { DeployStep } from '../plan/deploy-steps';
import { appId, type OwnedProblem, scopesOf } from '../plan/program';
import { checkObjects } from './check-objects';
import { declarationsOf } from './declarations';
import { constructOf, hasOwnPlans, type Tree } from './read-tree';
import { isUnderOurApp } from './target';

// Where our writers and cdk8s's own App differ.

// cdk8s validates the whole tree again for each chart.
const lastChecked = new WeakMap<
  Construct,
  { readonly json: string; readonly result: ReturnType<typeof checkObjects> }
>();

/** The errors in our own objects, each of which is wrong in any cluster. */
export function checkDeclaredObjects(
  root: Construct,
  tree: Tree,
  version: KubernetesVersion,
): ReturnType<typeof checkObjects> {
  const resources = tree.resources.filter(({ id }) => declarationsOf(constructOf(tree, id)).object);
  const json = JSON.stringify([tree.constructs.size, resources]);
  const last = lastChecked.get(root);
  const result = last?.json === json ? last.result : checkObjects(tree, resources, version);
  lastChecked.set(root, { json, result });
  const found = result.found.filter(
    ({ finding }) => finding.severity === 'error' && finding.rule !== 'duplicate-object',
  );
  return { ...result, found };
}

/** The mistakes of the bundles that have plans of their own, and else the objects that cdk8s would wrongly write or drop. */
export function planProblemsUnderCdk8s(
  tree: Tree,
  problems: readonly OwnedProblem[],
  steps: readonly DeployStep[],
): OwnedProblem[] {
  const planners = tree.bundles.filter(hasOwnPlans);
  const isOfPlanner = ({ owner }: OwnedProblem): boolean => planners.some(({ id }) => id === owner);
  if (problems.length > 0 || planners.length === 0 || isUnderOurApp(tree.constructs.get(appId) as Construct))
    return problems.filter(isOfPlanner);
  const namers = new Map(
    planners.flatMap(({ id, tasks }) =>
      Object.values(tasks)
        .flatMap(scopesNamedBy)
        .map((scope) => [scope, id] as const),
    ),
  );
  const deployed = new Set(steps.flatMap((step) => step.resources));
  return tree.resources
    .filter((resource) => deployed.has(resource) !== ApiObject.isApiObject(constructOf(tree, resource.id)))
    .map((resource) => ({
      owner: scopesOf(resource.id).flatMap((scope) => namers.get(scope) ?? [])[0] ?? resource.bundle,
      path: ['tasks'],
      message: deployed.has(resource)
        ? `cdk8s's App would leave out ${describeObject(resource.object)}; use opsynth's App, or add it with addObject`
        : `cdk8s's App would write ${describeObject(resource.object)} for kubectl to apply, though it is not to be deployed; use opsynth's App, or give the task a plain object`,
    }))
    .filter(isOfPlanner);
}

/** Counted, not compared with Chart's own method, since a chart may come from another copy of cdk8s. */
function overridesToJson(chart: Chart): boolean {
  let count = 0;
  for (let holder: object | null = chart; holder; holder = Object.getPrototypeOf(holder) as object | null) {
    if (Object.hasOwn(holder, 'toJson')) count++;
  }
  return count > 1;
}

/** What someone who comes from cdk8s would not expect. Its `Helm` passes every hook on, even one that deletes data. */
export function findCdk8sSurprises({ constructs }: Tree, steps: readonly DeployStep[]): OwnedProblem[] {
  const charts = [...constructs].filter(([, construct]) => Chart.isChart(construct) && overridesToJson(construct));
  const hooks = steps.flatMap((step) => step.resources).filter(({ object }) => isHookForLater(object));
  const message =
    "opsynth reads each object by itself, and never calls the chart's own toJson; use addJsonPatch on the objects, or a resolver";
  const fix = "give the Helm construct to OperatorBundle.fromManifests, which leaves it out, or pass '--no-hooks'";
  return [
    ...charts.map(([owner]) => ({ owner, rule: 'chart-to-json', path: [], message })),
    ...hooks.map(({ id: owner, object }) => ({
      ...{ owner, rule: 'helm-hook', path: [] },
      message: `${describeObject(object)} is a Helm hook that an install does not run, but it will be applied; ${fix}`,
    })),
  ];
}
