import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { isUnderOurApp } from '../construct/context';
import { isBeingCheckedWhole } from '../construct/problems';
import { describeObject } from '../kubernetes/object';
import { formatProblem } from '../kubernetes/problem';
import { scopesNamedBy } from '../plan/claims';
import { compilePlans } from '../plan/compile';
import { append, type OwnedProblem, scopesOf } from '../plan/program';
import { declarationOf } from './declaration';
import { constructOf, readTree } from './read-tree';

// cdk8s validates every bundle in turn, so the first one's look at the tree serves them all until one asks again.
const lastRounds = new WeakMap<
  Construct,
  { readonly byOwner: Map<string, OwnedProblem[]>; readonly served: Set<Construct> }
>();

function findProblems(root: Construct): OwnedProblem[] {
  const tree = readTree(root);
  const { problems, steps } = compilePlans(tree);
  if (problems.length > 0 || isUnderOurApp(root)) return [...problems];
  const namers = new Map(
    tree.bundles.flatMap(({ id, tasks }) =>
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
    }));
}

/** The mistakes in one bundle's plans, for an App that does not compile them itself. */
export function checkPlansAlone(bundle: Construct): string[] {
  const { tasks = {}, plans = {}, parameters = {} } = declarationOf(bundle)?.plans ?? {};
  if (isBeingCheckedWhole(bundle) || [tasks, plans, parameters].every((each) => Object.keys(each).length === 0))
    return [];
  const { root, path } = bundle.node;
  let round = lastRounds.get(root);
  if (!round || round.served.has(bundle)) {
    round = { byOwner: new Map(), served: new Set() };
    for (const problem of findProblems(root)) append(round.byOwner, problem.owner, problem);
    lastRounds.set(root, round);
  }
  round.served.add(bundle);
  return (round.byOwner.get(path) ?? []).map(formatProblem);
}
