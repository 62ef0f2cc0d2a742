import { type FieldPath, valueAt } from '../kubernetes/field-path';
import type { JsonRecord } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import type { Platform } from '../pod/platform';
import type { Check } from '../props/checks';
import type { RedisRelease } from './model';

/** A resource's props while they are turned into its spec, and the mistakes found on the way. */
export class Draft {
  readonly problems: Problem[] = [];

  constructor(
    readonly name: string,
    readonly namespace: string,
    readonly props: JsonRecord,
    readonly release: RedisRelease,
    readonly platform: Platform,
  ) {}

  at(...path: FieldPath): unknown {
    return valueAt(this.props, path);
  }

  /** Reports the prop with its value. */
  refuse(path: FieldPath, message: string): void {
    this.problems.push({ path, value: this.at(...path), message });
  }

  /** Checks a part of a prop that is otherwise left to the CRD's schema. */
  check(path: FieldPath, check: Check): void {
    this.problems.push(...check(path, this.at(...path)));
  }

  /** Reports the prop if it is set, without its value, which may be a password in the wrong place. */
  refuseIfSet(path: FieldPath, message: string): void {
    if (this.at(...path) !== undefined) this.problems.push({ path, message });
  }
}
