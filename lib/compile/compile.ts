import type { Construct } from 'constructs';
import { equalJson } from '../kubernetes/json';
import { isError, type Problem } from '../kubernetes/problem';
import { compilePlans } from '../plan/compile';
import type { OwnedProblem } from '../plan/program';
import { blameProps } from './blame';
import { checkDeclaredObjects, findCdk8sSurprises, planProblemsUnderCdk8s } from './cdk8s';
import { checkObjects } from './check-objects';
import { declarationsFormat, declarationsOf } from './declarations';
import { Diagnostics } from './diagnostics';
import { readTree, type Tree } from './read-tree';
import { isSuppressedIn } from './suppression';
import type { Synthesis } from './synthesis';
import { kubernetesVersionOf } from './target';

export interface CompileOptions {
  /** @default - the id of the first chart */
  readonly appName?: string;
  /**
   * Who writes the objects. cdk8s writes every ApiObject as it is, and its charts may be meant for several clusters. So
   * only what our constructs declared is judged then, and nothing is said of the app as a whole.
   */
  readonly writer: 'opsynth' | 'cdk8s';
}

/** An operator would hand an object that two resources claim back and forth between them. */
function findSharedClaims({ constructs }: Tree): OwnedProblem[] {
  const firsts = new Map<string, { owner: string; holder: string }>();
  return [...constructs].flatMap(([owner, construct]) => {
    const { holder = '', objects = [] } = declarationsOf(construct).claims ?? {};
    for (const object of objects) {
      const first = firsts.get(object) ?? { owner, holder };
      firsts.set(object, first);
      if (first.holder === holder) continue;
      const message = `the operator would also make ${object} for ${first.holder} (${first.owner}); rename one of the two`;
      return { owner, path: ['name'], message };
    }
    return [];
  });
}

/** Reports what constructs have said of themselves, and gives the errors among that by construct. */
function checkConstructs(tree: Tree, diagnostics: Diagnostics): Map<string, Problem[]> {
  const refused = new Map<string, Problem[]>();
  const clashes = findSharedClaims(tree);
  for (const [id, construct] of tree.constructs) {
    const { format = declarationsFormat, problems: own = [], validate } = declarationsOf(construct);
    const problems = [...own, ...clashes.filter(({ owner }) => owner === id)];
    if (format > declarationsFormat) diagnostics.error(id, 'it comes from a later release of opsynth; upgrade to that');
    if (problems.length > 0) refused.set(id, problems.filter(isError));
    for (const problem of problems) diagnostics.report(id, problem);
    for (const message of validate?.() ?? construct.node.validate()) diagnostics.error(id, message);
  }
  return refused;
}

/** Reads, checks and orders an app, after every patch has run. What is wrong with it is in the diagnostics. */
export function compile(root: Construct, { appName, writer }: CompileOptions): Synthesis {
  const kubernetesVersion = kubernetesVersionOf(root);
  const tree = readTree(root, appName, writer === 'opsynth');
  const { constructs, health } = tree;
  const diagnostics = new Diagnostics((id, rule) => isSuppressedIn(tree, id, rule));
  const refused = checkConstructs(tree, diagnostics);
  const { found, problems: remarks } =
    writer === 'opsynth'
      ? checkObjects(tree, tree.resources, kubernetesVersion)
      : checkDeclaredObjects(root, tree, kubernetesVersion);
  for (const remark of remarks) {
    const isRefused = refused.get(remark.owner)?.some(({ path }) => equalJson(path, remark.path));
    if (!isRefused) diagnostics.report(remark.owner, remark);
  }
  const counted = found.filter(({ id, finding }) => !diagnostics.isSuppressed(id, finding.rule));
  for (const finding of blameProps(counted, tree, refused)) diagnostics.add(finding);

  const { problems, ...plans } = compilePlans(tree);
  const ofPlans =
    writer === 'opsynth'
      ? [...problems, ...findCdk8sSurprises(tree, plans.steps)]
      : planProblemsUnderCdk8s(tree, problems.filter(isError), plans.steps);
  for (const problem of [...tree.problems, ...ofPlans]) diagnostics.report(problem.owner, problem);
  return { ...plans, kubernetesVersion, health, constructs, diagnostics };
}

/** An app that one of our own outputs can write. Throws a `SynthesisError` if anything is wrong with it. */
export function synthesize(root: Construct, appName?: string): Synthesis {
  const synthesis = compile(root, { appName, writer: 'opsynth' });
  synthesis.diagnostics.throwOnErrors();
  return synthesis;
}
