import type { Problem } from '../kubernetes/problem';
import type { Finding } from '../validate/finding';
import { findingOf, formatReportLine, SynthesisError } from './report';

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

  report(id: string, problem: Problem): void {
    if (problem.rule === undefined || !this.isSuppressed(id, problem.rule)) this.add(findingOf(id, problem));
  }

  error(id: string, message: string): void {
    this.report(id, { path: [], message });
  }

  warning(id: string, rule: string, message: string): void {
    this.report(id, { path: [], rule, message });
  }

  throwOnErrors(): void {
    if (this.of('error').length > 0) throw new SynthesisError(this.of('error'));
  }
}
