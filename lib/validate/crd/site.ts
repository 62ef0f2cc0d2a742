import type { FieldPath } from '../../kubernetes/field-path';
import type { Schema } from '../../kubernetes/schema';
import type { Reporter } from '../report';

/** A schema as a CRD may write it, with the keywords that the server then refuses. */
export type WrittenSchema = Schema & Readonly<Record<string, unknown>>;

/** A place in a CRD. Its path is made only for a report, since a large CRD has tens of thousands of places. */
export class Site {
  constructor(
    readonly reporter: Reporter,
    private readonly parent?: Site,
    private readonly parts: FieldPath = [],
  ) {}

  get path(): FieldPath {
    return [...(this.parent?.path ?? []), ...this.parts];
  }

  at(...parts: FieldPath): Site {
    return new Site(this.reporter, this, parts);
  }

  refuse(message: string, fix: string, rule = 'invalid-crd'): void {
    this.reporter.error({ rule, path: this.path, message, fix });
  }

  /** Refuses an absent or empty value, and tells whether there is one. */
  require<T>(value: T | undefined, fix = 'add it'): value is T {
    if (!value) this.refuse('is required', fix, 'required-field');
    return Boolean(value);
  }

  /** Passes an absent value. */
  requireOneOf(value: string | undefined, choices: readonly string[]): void {
    if (value === undefined || choices.includes(value)) return;
    this.refuse('is not supported', `use one of ${choices.join(', ')}`, 'unsupported-value');
  }
}

/** Whether Go would see a keyword as set. For most, false, '' and an empty collection are the same as absent. */
export function isSet(schema: Schema, keyword: string): boolean {
  const value = (schema as WrittenSchema)[keyword];
  if (value === undefined) return false;
  if (
    /^(default|example|additional\w+|not|items|externalDocs|\$ref|dependencies|x-kubernetes-(list|map)-type)$/.test(
      keyword,
    )
  )
    return true;
  return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : value !== false && value !== '';
}

export function keywordsOf(schema: Schema): string[] {
  return Object.keys(schema).filter((keyword) => isSet(schema, keyword));
}
