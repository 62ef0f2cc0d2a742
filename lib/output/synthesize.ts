import type { Construct } from 'constructs';
import { readTree, type Tree } from '../bundle/read-tree';
import { kubernetesVersionOf } from '../construct/context';
import { manifestOptionsOf } from '../construct/manifest';
import { warningsOf, whileCheckingWhole } from '../construct/problems';
import { formatProblem } from '../kubernetes/problem';
import type { KubernetesVersion } from '../kubernetes/versions';
import { type CompiledPlans, compilePlans } from '../plan/compile';
import type { HealthCheck } from '../plan/health-check';
import { formatFinding } from '../validate/format';
import { locateFindings } from '../validate/validate';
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

function checkConstructs(root: Construct, tree: Tree, diagnostics: Diagnostics): void {
  whileCheckingWhole(root, () => {
    for (const [id, construct] of tree.constructs) {
      for (const message of construct.node.validate()) diagnostics.error(id, message);
      for (const warning of warningsOf(construct)) diagnostics.warning(id, warning.rule, formatProblem(warning));
    }
  });
}

function checkObjects(tree: Tree, kubernetesVersion: KubernetesVersion, diagnostics: Diagnostics): void {
  // What a construct makes of wrong props would only repeat its errors in other words.
  const checked = tree.resources
    .filter(
      ({ id, bundle }) => !diagnostics.hasErrorAt(bundle) && !diagnostics.hasErrorAt(id.slice(0, id.lastIndexOf('/'))),
    )
    .flatMap(({ id, object }) => {
      const { predicted = [] } = manifestOptionsOf(tree.constructs.get(id));
      return [
        { id, object, lead: '' },
        ...predicted.map((each) => ({ id, object: each, lead: 'its operator would make ' })),
      ];
    });
  const objects = checked.map(({ object }) => object);
  for (const finding of locateFindings(objects, { kubernetesVersion, crds: tree.knownCrds })) {
    const { id = '', lead = '' } = checked[finding.index] ?? {};
    if (!diagnostics.isSuppressed(id, finding.rule))
      diagnostics.add(finding.severity, id, lead + formatFinding(finding));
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
  diagnostics.throwOnErrors();
  return { ...plans, kubernetesVersion, health, constructs, diagnostics };
}
