import type { Problem, Warning } from '../../kubernetes/problem';

/** The errors and warnings of one package. Several plans may render a template, so each is kept once. */
export class Report {
  readonly problems: Problem[] = [];
  readonly warnings: Warning[] = [];
  private readonly seen = new Set<string>();

  get hasFailed(): boolean {
    return this.problems.length > 0;
  }

  /** `place` is a file, with its line where there is one. */
  error(place: string, message: string): void {
    const text = `${place}: ${message}`;
    if (this.isNew(text)) this.problems.push({ path: [], message: text });
  }

  warn(place: string, rule: string, message: string): void {
    const text = `${place}: ${message}`;
    if (this.isNew(text)) this.warnings.push({ path: [], rule, message: text });
  }

  private isNew(text: string): boolean {
    return this.seen.size < this.seen.add(text).size;
  }
}
