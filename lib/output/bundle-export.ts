import { Construct } from 'constructs';
import { type BundleDeclaration, declarationsOf } from '../compile/declarations';
import { refuseCall } from '../compile/report';
import type { Synthesis } from '../compile/synthesis';
import { isUnderOurApp } from '../compile/target';
import { addSideOutput, reportProblems } from '../construct/declare';
import type { Files } from '../construct/owned-files';
import type { OperatorBundle } from '../import/operator-bundle';
import type { Problem } from '../kubernetes/problem';
import type { Bundle } from '../plan/program';
import { type Fields, filledText, objectOf } from '../props/checks';

export interface ExportOptions {
  /** A relative path starts at the folder that holds the App's `outdir`. It must lie outside `outdir`. */
  readonly directory: string;
  /**
   * The version of the package.
   * @default - the bundle's `version`, or else its `appVersion`
   */
  readonly version?: string;
}

/** One bundle on its way into another project's format. */
export interface BundleExport {
  readonly synthesis: Synthesis;
  readonly bundle: Bundle;
  readonly construct: OperatorBundle;
  readonly declaration: BundleDeclaration;
  readonly version: string | undefined;
  /** Reports something that the format cannot hold. */
  readonly warn: (message: string) => void;
  readonly fail: (problem: Problem) => void;
}

export interface ExportFormat<Options> {
  /** The public function, for messages. */
  readonly caller: string;
  readonly rule: string;
  /** Its options besides the common ones. */
  readonly fields?: Fields;
  readonly files: (job: BundleExport, options: Options) => Files;
}

/** Has the App write a bundle in a format, once the app is whole. */
export function addExport<Options extends ExportOptions>(
  construct: OperatorBundle,
  given: Options | undefined,
  { caller, rule, fields, files }: ExportFormat<Options>,
): void {
  const declaration = Construct.isConstruct(construct) ? declarationsOf(construct).bundle : undefined;
  // With no construct to carry it, the mistake cannot wait for the report.
  if (!declaration) refuseCall(caller, 'the first argument is no OperatorBundle; give the bundle to export');
  const options = given ?? ({} as Options);
  const problems = objectOf({ directory: filledText, version: filledText, ...fields }, 'directory')([caller], options);
  if (!isUnderOurApp(construct))
    problems.push({ path: [caller], message: "cdk8s's App writes only manifests; use opsynth's App" });
  reportProblems(construct, problems);
  if (problems.length > 0) return;
  addSideOutput(construct, {
    directory: options.directory,
    files(synthesis) {
      const id = construct.node.path;
      const bundle = synthesis.bundles.get(id) as Bundle;
      const job: BundleExport = {
        ...{ synthesis, bundle, construct, declaration },
        version: options.version ?? bundle.metadata.version ?? bundle.metadata.appVersion,
        warn: (message) => synthesis.diagnostics.warning(id, rule, `${options.directory}: ${message}`),
        fail: (problem) => synthesis.diagnostics.report(id, { ...problem, path: [caller, ...problem.path] }),
      };
      return files(job, options);
    },
  });
}
