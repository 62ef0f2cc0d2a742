import { formatPath } from '../kubernetes/field-path';
import type { Problem, Remark } from '../kubernetes/problem';
import type { Finding } from '../validate/finding';
import { formatReportLine, SynthesisError } from './report';

/** Gathers the findings of one synth, to be reported together. An id is a construct's path. */
export class Diagnostics {
  private readonly findings = new Map<string, Finding>();

  constructor(readonly isSuppressed: (id: string, rule: string) => boolean) {}

  of(severity: Finding['severity']): Finding[] {
    return [...this.findings.values()].filter((finding) => finding.severity === severity);
  }

  /** Two outputs may say the very same, and it is then kept once. */
  add(finding: Finding): void {
    this.findings.set(formatReportLine(finding), finding);
  }

  /** A mistake in a prop, or with plain text, in the construct as a whole. */
  error(id: string, problem: Problem | string): void {
    const isProp = typeof problem !== 'string' && problem.path.length > 0;
    this.addProblem('error', id, isProp ? 'invalid-prop' : 'invalid-construct', problem);
  }

  warning(id: string, rule: string, problem: Problem | string): void {
    if (!this.isSuppressed(id, rule)) this.addProblem('warning', id, rule, problem);
  }

  remark(id: string, remark: Remark): void {
    if (!this.isSuppressed(id, remark.rule)) this.addProblem(remark.severity, id, remark.rule, remark);
  }

  throwOnErrors(): void {
    if (this.of('error').length > 0) throw new SynthesisError(this.of('error'));
  }

  private addProblem(severity: Finding['severity'], construct: string, rule: string, problem: Problem | string): void {
    const { path, value, message }: Problem = typeof problem === 'string' ? { path: [], message: problem } : problem;
    const field = formatPath(path);
    this.add({
      severity,
      rule,
      construct,
      object: '',
      field,
      message,
      ...(field && { prop: field }),
      ...(value !== undefined && { value }),
    });
  }
}
