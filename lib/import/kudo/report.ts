import { isError, type Problem } from '../../kubernetes/problem';

/** The errors and warnings of one package. A `place` is a file, with its line where there is one. */
export class Report {
  readonly problems: Problem[] = [];

  get errorCount(): number {
    return this.problems.filter(isError).length;
  }

  error(place: string, message: string): void {
    this.problems.push({ path: [], message: `${place}: ${message}` });
  }

  warn(place: string, rule: string, message: string): void {
    this.problems.push({ path: [], rule, message: `${place}: ${message}` });
  }
}
