import type { Construct } from 'constructs';
import { constructOf } from '../bundle/read-tree';
import { isSuppressed } from '../construct/problems';

/** Gathers the errors and warnings of one synth, each under its construct's path, to be reported together. */
export class Diagnostics {
  private readonly lines = { error: new Set<string>(), warning: new Set<string>() };

  constructor(private readonly constructs: ReadonlyMap<string, Construct>) {}

  get warnings(): readonly string[] {
    return [...this.lines.warning];
  }

  add(severity: 'error' | 'warning', id: string, message: string): void {
    this.lines[severity].add(id === '' ? message : `${id}: ${message}`);
  }

  error(id: string, message: string): void {
    this.add('error', id, message);
  }

  /** Left out if the rule is suppressed on the construct. */
  warning(id: string, rule: string, message: string): void {
    if (!this.isSuppressed(id, rule)) this.add('warning', id, `${message} [${rule}]`);
  }

  isSuppressed(id: string, rule: string): boolean {
    const construct = constructOf({ constructs: this.constructs }, id);
    return construct !== undefined && isSuppressed(construct, rule);
  }

  throwOnErrors(): void {
    const errors = [...this.lines.error];
    if (errors.length === 0) return;
    const report = `opsynth found ${errors.length} ${errors.length === 1 ? 'error' : 'errors'} and wrote nothing:\n  ${errors.join('\n  ')}`;
    const error = new Error(report);
    // The frames are ours, and would only bury the report.
    error.stack = `Error: ${report}`;
    throw error;
  }

  printWarnings(): void {
    if (this.lines.warning.size > 0) console.warn(this.warnings.map((line) => `warning: ${line}`).join('\n'));
  }
}
