import type { FieldPath } from '../../kubernetes/field-path';
import { equalJson } from '../../kubernetes/json';
import { minorOf } from '../../kubernetes/versions';
import type { Report, Reporter } from '../report';
import type { Rule } from './rules';

type Item<T> = T extends readonly (infer Element)[] ? Element : never;

/**
 * A place in an object, and the value there, if any. It knows only its parent, so that a path is built only for a
 * finding. Every field below an absent one is absent too.
 */
export class Field<out T = unknown> {
  private constructor(
    readonly value: T | undefined,
    private readonly reporter: Reporter,
    private readonly parent?: Field,
    readonly key: string | number = '',
  ) {}

  static root<T>(value: T, reporter: Reporter): Field<T> {
    return new Field(value, reporter);
  }

  get path(): FieldPath {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** The minor version of the target. */
  get minor(): number {
    return minorOf(this.reporter.kubernetesVersion);
  }

  /** Whether the target is Kubernetes 1.`minor` or later. */
  since(minor: number): boolean {
    return this.minor >= minor;
  }

  get<Parent, Key extends keyof Parent & string>(this: Field<Parent>, key: Key): Field<NonNullable<Parent[Key]>> {
    return new Field(this.value?.[key] ?? undefined, this.reporter, this, key);
  }

  /** Like `get`, for the many fields in which the server cannot tell '' or 0 from no value. */
  filled<Parent, Key extends keyof Parent & string>(this: Field<Parent>, key: Key): Field<NonNullable<Parent[Key]>> {
    return new Field(this.value?.[key] || undefined, this.reporter, this, key);
  }

  /** Like `get`, for a field that came after the version of Kubernetes that our types describe. */
  later<Value = unknown>(key: string): Field<Value> {
    return (this as Field<Record<string, Value>>).get(key);
  }

  /** Runs `check` on a field if it is there. */
  with<Parent, Key extends keyof Parent & string>(
    this: Field<Parent>,
    key: Key,
    check: (field: Field<NonNullable<Parent[Key]>>) => void,
  ): void {
    const value = this.value?.[key];
    if (value != null) check(new Field(value, this.reporter, this, key));
  }

  /** The items of the list in a field. */
  items<Parent, Key extends keyof Parent & string>(this: Field<Parent>, key: Key): Field<Item<Parent[Key]>>[] {
    const list = this.value?.[key] as Item<Parent[Key]>[] | undefined;
    if (!list?.length) return [];
    const parent = new Field(list, this.reporter, this, key);
    return list.map((item, index) => new Field(item, this.reporter, parent, index));
  }

  /** The values of this map, each of which knows its key. */
  entries<Value>(this: Field<Readonly<Record<string, Value>>>): (Field<Value> & { readonly key: string })[] {
    const map = this.value;
    if (!map) return [];
    return Object.keys(map).map(
      (key) => new Field(map[key], this.reporter, this, key) as Field<Value> & { key: string },
    );
  }

  /** A field at any depth below this one, for a finding; it holds no value. */
  below(path: FieldPath): Field {
    return path.reduce<Field>((parent, key) => new Field(undefined, this.reporter, parent, key), this);
  }

  /** The same place with another value, such as a default or a part of the text. */
  holding<Other>(value: Other | undefined): Field<Other> {
    return new Field(value, this.reporter, this.parent, this.key);
  }

  /** The same place, for checks whose errors turn out to be something else, such as late failures. */
  reportingTo(wrap: (reporter: Reporter) => Reporter): Field<T> {
    return new Field(this.value, wrap(this.reporter), this.parent, this.key);
  }

  /** Runs `check`, unless it has just found nothing in an equal value. `context` is all else that the check reads. */
  unlessRepeated(context: unknown, check: (field: Field<T>) => void): void {
    const { passed, kubernetesVersion } = this.reporter;
    const input = [this.value, context];
    if (equalJson(passed?.last, input)) return;
    let last: unknown = input;
    const noting = (severity: 'error' | 'warning') => (report: Report) => {
      last = undefined;
      this.reporter[severity](report);
    };
    check(this.reportingTo(() => ({ kubernetesVersion, error: noting('error'), warning: noting('warning') })));
    if (passed) passed.last = last;
  }

  refuse(rule: Rule, message: string, fix: string): void {
    this.reporter.error({ rule, path: this.path, message, fix });
  }

  warn(rule: Rule, message: string, fix: string): void {
    this.reporter.warning({ rule, path: this.path, message, fix });
  }
}
