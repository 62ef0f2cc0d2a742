import { formatPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import { counted, isError, type Problem } from '../kubernetes/problem';
import type { Finding } from '../validate/finding';
import { describeFinding, formatFinding, lookUpHint, oneLine } from '../validate/format';

// Where problems become findings, and findings become text.

export function findingOf(construct: string, problem: Problem): Finding {
  const field = formatPath(problem.path);
  const { value, message, rule = field ? 'invalid-prop' : 'invalid-construct' } = problem;
  const about = { construct, object: '', field, ...(field && { prop: field }), ...(value !== undefined && { value }) };
  return { severity: isError(problem) ? 'error' : 'warning', rule, message, ...about };
}

/** A finding without its construct. One that has a prop to correct leads with that, and names the object last. */
export function describeInConstruct(finding: Finding): string {
  const { rule, object, prop, predicted, others = [] } = finding;
  if (object === '') return `${describeFinding(finding)} [${rule}]`;
  if (prop === undefined) {
    const more = others.length > 0 ? ` (and ${others.length} more of its kind)` : '';
    return `${predicted ? 'its operator would make ' : ''}${formatFinding({ ...finding, object: object + more })}`;
  }
  const place = `${predicted ? "its operator's " : ''}${object}${others.length > 0 ? ` and ${others.length} more` : ''}`;
  return oneLine(`${describeFinding({ ...finding, field: prop })} (in ${place}) [${rule}]`);
}

export function formatReportLine(finding: Finding): string {
  return `${finding.construct ? `${finding.construct}: ` : ''}${describeInConstruct(finding)}`;
}

export function printWarnings(warnings: readonly Finding[]): void {
  if (warnings.length === 0) return;
  console.warn([...warnings.map((each) => `warning: ${formatReportLine(each)}`), lookUpHint].join('\n'));
}

function formatReport(errors: readonly Finding[]): string {
  const heading = `opsynth found ${counted(errors.length, 'error')} and wrote nothing:`;
  return `${[heading, ...errors.map(formatReportLine)].join('\n  ')}\n${lookUpHint}`;
}

/** Node would bury the report between a line of our source and a dump of the findings. */
function printIfUncaught(error: unknown): void {
  const isHandled = process.listenerCount('uncaughtException') > 0 || process.hasUncaughtExceptionCaptureCallback();
  if (isHandled || !(error instanceof SynthesisError)) return;
  console.error(error.stack?.slice(error.stack.indexOf(error.message)));
  process.exit(1);
}

/** What a failed synth throws. If nothing catches it, the program prints the report alone and exits with 1. */
export class SynthesisError extends Error {
  /** The error may come from another installed copy of opsynth. */
  static override [Symbol.hasInstance](value: unknown): value is SynthesisError {
    return isRecord(value) && value.name === 'SynthesisError' && Array.isArray(value.findings);
  }

  override readonly name = 'SynthesisError';
  /** Every error of the synth. */
  declare readonly findings: readonly Finding[];

  constructor(findings: readonly Finding[], message: string = formatReport(findings)) {
    super(message);
    // Neither our frames nor the findings help where the error is printed, since the message has it all.
    Object.defineProperty(this, 'findings', { value: findings });
    this.stack = `${this.name}: ${message}`;
    process.off('uncaughtExceptionMonitor', printIfUncaught).on('uncaughtExceptionMonitor', printIfUncaught);
  }
}

/** For a call that can give no result, so that its mistakes cannot wait for the report. `where` names it. */
export function throwProblems(where: string, problems: readonly Problem[]): void {
  if (problems.length === 0) return;
  const findings = problems.map((problem) => findingOf(where, problem));
  // The stack leads to a wrong call, so the name of a rule would add nothing.
  const lines = findings.map((each) => `${where ? `${where}: ` : ''}${describeFinding(each)}`);
  const error = new SynthesisError(findings, lines.join('\n'));
  Error.captureStackTrace(error, throwProblems);
  throw error;
}

export function refuseCall(where: string, message: string): never {
  return throwProblems(where, [{ path: [], message }]) as never;
}
