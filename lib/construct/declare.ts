import type { Construct } from 'constructs';
import { compile } from '../compile/compile';
import {
  type Declarations,
  declarationsFormat,
  declarationsKey,
  declarationsOf,
  type Review,
  type SideOutput,
} from '../compile/declarations';
import { describeInConstruct, formatReportLine, printWarnings, SynthesisError } from '../compile/report';
import type { Problem } from '../kubernetes/problem';
import type { Origins } from '../props/origins';
import { lookUpHint } from '../validate/format';

/** cdk8s's App, `Testing.synth` and `chart.toJson` all begin by validating the root, so the compiler joins in there. */
function joinCdk8s(root: Construct, declarations: Declarations): void {
  const printed = new Set<string>();
  // An added validation would not do: the compiler runs all of those, for its one report, and would then run itself.
  declarations.validate = root.node.validate.bind(root.node);
  root.node.validate = () => {
    const { diagnostics } = compile(root, { writer: 'cdk8s' });
    const errors = diagnostics.of('error');
    const lines = errors.map((each) => `\n  [${each.construct}] ${describeInConstruct(each)}`);
    if (errors.length > 0)
      throw new SynthesisError(errors, `Validation failed with the following errors:${lines.join('')}\n${lookUpHint}`);
    printWarnings(diagnostics.of('warning').filter((each) => printed.size < printed.add(formatReportLine(each)).size));
    return [];
  };
}

/** A construct's declarations, to add to. From the first one on, any synth of its app runs the compiler. */
export function declare(construct: Construct): Declarations {
  if (!(declarationsKey in construct)) {
    const declarations: Declarations = { format: declarationsFormat };
    Object.defineProperty(construct, declarationsKey, { value: declarations });
    if (construct.node.scope) declare(construct.node.root);
    else joinCdk8s(construct, declarations);
  }
  return declarationsOf(construct) as Declarations;
}

/** Reports errors and warnings when the app is synthesized, under any App, so that all mistakes share one report. */
export function reportProblems(owner: Construct, problems: readonly Problem[]): void {
  if (problems.length > 0) (declare(owner).problems ??= []).push(...problems);
}

/** Silences the findings of these rules for a construct and everything in it. */
export function suppressFindings(scope: Construct, ...rules: string[]): void {
  (declare(scope).suppressed ??= []).push(...rules);
}

/**
 * Says which props fill which fields of the objects in a construct. A mistake in such a field is then reported once,
 * under the prop's name, however many objects have it.
 */
export function declareOrigins(owner: Construct, props: object, origins: Origins): void {
  (declare(owner).origins ??= []).push({ props, origins });
}

/** Has the compiler run a check of props against the final objects, which a patch or another construct may decide. */
export function addReview(owner: Construct, review: Review): void {
  (declare(owner).reviews ??= []).push(review);
}

/** Has our App write a folder along with the manifests. */
export function addSideOutput(owner: Construct, output: SideOutput): void {
  (declare(owner).outputs ??= []).push(output);
}
