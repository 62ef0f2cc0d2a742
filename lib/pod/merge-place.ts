import type { FieldPath } from '../kubernetes/field-path';
import { own } from '../kubernetes/json';
import { formatProblem, type Problem } from '../kubernetes/problem';
import { type ApiDescription, dereference, type Schema } from '../kubernetes/schema';
import { suggestName } from '../kubernetes/suggest';

/** A patch that Kubernetes refuses. The problem's path starts at the top of the patch. */
export class PatchError extends Error {
  constructor(readonly problem: Problem) {
    super(`cannot apply the patch: ${formatProblem(problem)}`);
    this.name = 'PatchError';
  }
}

/** Where a strategic merge has got to, in the patch and in the schema. */
export class MergePlace {
  constructor(
    private readonly api: ApiDescription,
    private readonly schema: Schema,
    private readonly path: FieldPath,
  ) {}

  get mergeKey(): string | undefined {
    return this.schema['x-kubernetes-patch-merge-key'];
  }

  hasStrategy(strategy: 'merge' | 'replace'): boolean {
    return this.schema['x-kubernetes-patch-strategy']?.split(',').includes(strategy) ?? false;
  }

  /** Kubernetes asks only when both sides hold an object or a list there, and falls back on ignoring case. */
  field(name: string): MergePlace {
    const { properties = {} } = dereference(this.api, this.schema);
    const names = Object.keys(properties);
    const schema =
      own(properties, name) ?? own(properties, names.find((key) => key.toLowerCase() === name.toLowerCase()) ?? '');
    if (schema) return new MergePlace(this.api, schema, [...this.path, name]);
    const fix = names.length > 0 ? suggestName(name, names) : 'remove it with null, or use $patch: replace above it';
    return this.fail(`Kubernetes has no rule for merging this field; ${fix}`, name);
  }

  listField(name: string): MergePlace {
    const field = this.field(name);
    return field.schema.type === 'array' ? field : this.fail('this field is not a list', name);
  }

  item(index: number): MergePlace {
    return new MergePlace(this.api, this.schema.items ?? {}, [...this.path, index]);
  }

  fail(message: string, ...below: FieldPath): never {
    throw new PatchError({ path: [...this.path, ...below], message });
  }
}
