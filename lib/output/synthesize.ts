import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { isHookForLater } from '../import/manifests/sources';
import { readTree, type Tree } from '../bundle/read-tree';
import { kubernetesVersionOf } from '../construct/context';
import { warningsOf, whileCheckingWhole } from '../construct/problems';
import { describeObject } from '../kubernetes/object';
import { formatProblem } from '../kubernetes/problem';
import type { KubernetesVersion } from '../kubernetes/versions';
import { type CompiledPlans, compilePlans } from '../plan/compile';
import type { HealthCheck } from '../plan/health-check';
import { checkObjects } from './check-objects';
import { Diagnostics } from './diagnostics';

/** A checked and ordered app, as plain data. Every output is made from this. */
export interface Synthesis extends CompiledPlans {
  readonly kubernetesVersion: KubernetesVersion;
  /** One for each custom kind that has declared its health. */
  readonly health: readonly HealthCheck[];
  /** Every construct by id. */
  readonly constructs: ReadonlyMap<string, Construct>;
  /** Holds the warnings so far, and takes those of the outputs. */
  readonly diagnostics: Diagnostics;
}

/** Counted, not compared with Chart's own method, since a chart may come from another copy of cdk8s. */
function overridesToJson(chart: Chart): boolean {
  let count = 0;
  for (let holder: object | null = chart; holder; holder = Object.getPrototypeOf(holder) as object | null) {
    if (Object.hasOwn(holder, 'toJson')) count++;
  }
  return count > 1;
}

function checkConstructs(root: Construct, tree: Tree, diagnostics: Diagnostics): void {
  whileCheckingWhole(root, () => {
    for (const [id, construct] of tree.constructs) {
      for (const message of construct.node.validate()) diagnostics.error(id, message);
      for (const warning of warningsOf(construct)) diagnostics.warning(id, warning.rule, formatProblem(warning));
      if (Chart.isChart(construct) && overridesToJson(construct)) {
        const message =
          "opsynth reads each object by itself, and never calls the chart's own toJson; use addJsonPatch on the objects, or a resolver";
        diagnostics.warning(id, 'chart-to-json', message);
      }
    }
  });
}

/** cdk8s's `Helm` passes every hook on, and one meant for an uninstall may well delete data. */
function warnOfHelmHooks({ steps }: Pick<CompiledPlans, 'steps'>, diagnostics: Diagnostics): void {
  for (const { id, object } of steps.flatMap((step) => step.resources)) {
    if (!isHookForLater(object)) continue;
    const fix = "give the Helm construct to OperatorBundle.fromManifests, which leaves it out, or pass '--no-hooks'";
    diagnostics.warning(
      id,
      'helm-hook',
      `${describeObject(object)} is a Helm hook that an install does not run, but it will be applied; ${fix}`,
    );
  }
}

/** Reads, checks and orders an app. Throws one error that lists every mistake. */
export function synthesize(root: Construct, appName?: string): Synthesis {
  const kubernetesVersion = kubernetesVersionOf(root);
  const tree = readTree(root, appName);
  const { constructs, health } = tree;
  const diagnostics = new Diagnostics(constructs);
  checkConstructs(root, tree, diagnostics);
  checkObjects(tree, kubernetesVersion, diagnostics);
  const { problems, warnings, ...plans } = compilePlans(tree);
  for (const problem of [...tree.problems, ...problems]) diagnostics.error(problem.owner, formatProblem(problem));
  for (const warning of warnings) diagnostics.warning(warning.owner, warning.rule, formatProblem(warning));
  warnOfHelmHooks(plans, diagnostics);
  diagnostics.throwOnErrors();
  return { ...plans, kubernetesVersion, health, constructs, diagnostics };
}
