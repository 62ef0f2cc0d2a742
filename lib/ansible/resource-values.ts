import type { CustomResourceDefinition } from '../kubernetes/crd';
import { equalJson, own } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import type { Schema } from '../kubernetes/schema';
import { suggestName } from '../kubernetes/suggest';

/**
 * The custom resource that the operator is reconciling. Its values are markers until the playbook runs: put them in
 * objects, whole or inside other text, but do not compute with them.
 *
 * Where a number or a boolean must be text, as in a ConfigMap, write `String(spec('port'))`.
 */
export interface ResourceValues {
  readonly name: string;
  readonly namespace: string;
  /**
   * A field of the spec, by a dotted path such as `server.replicas`. Used whole, it keeps its type.
   * A field that a resource may leave out needs a `fallback`.
   */
  readonly spec: <T = string>(path: string, fallback?: T) => T;
}

export type Reference =
  | { readonly source: 'name' | 'namespace' }
  | {
      readonly source: 'spec';
      readonly keys: readonly string[];
      readonly schema: Schema;
      readonly fallback?: unknown;
      /** Even used whole, it is to be written as text. */
      readonly isText?: boolean;
    };

// Noncharacters, which Unicode keeps for a program's inner use.
const markerPattern = /\uFDD0(\d+)\uFDD1/;

/** Hands out markers for a resource's values, and finds them again in text. */
export class ResourceMarkers {
  readonly problems: Problem[] = [];
  readonly values: ResourceValues;
  private readonly references: Reference[] = [];

  constructor(private readonly crd: CustomResourceDefinition) {
    this.values = {
      name: this.mark({ source: 'name' }),
      namespace: this.mark({ source: 'namespace' }),
      spec: <T>(path: string, fallback?: T) => this.markField(String(path), fallback) as T,
    };
  }

  /** The text as its literal parts and its references, in order. */
  split(text: string): (string | Reference)[] {
    return text
      .split(markerPattern)
      .map((part, index) => (index % 2 === 0 ? part : (this.references[Number(part)] ?? `\uFDD0${part}\uFDD1`)))
      .filter((part) => part !== '');
  }

  /** The text as a reader would write it, for messages. */
  describe(text: string): string {
    const label = (part: Reference): string => (part.source === 'spec' ? `spec.${part.keys.join('.')}` : part.source);
    return this.split(text)
      .map((part) => (typeof part === 'string' ? part : `<${label(part)}>`))
      .join('');
  }

  /** The field of the spec that the text stands for whole, and whose type it therefore takes. */
  tryWholeField(text: string): (Reference & { source: 'spec' }) | undefined {
    const [only, ...others] = this.split(text);
    return typeof only === 'object' && only.source === 'spec' && !only.isText && others.length === 0 ? only : undefined;
  }

  /** For a marker that stands alone: one for the same value as text. */
  asText(text: string): string {
    const whole = this.tryWholeField(text);
    return whole ? this.mark({ ...whole, isText: true }) : text;
  }

  /** One value always has the same marker, so that two names made from it are equal. */
  private mark(reference: Reference): string {
    const known = this.references.findIndex((each) => equalJson(each, reference));
    return `\uFDD0${known >= 0 ? known : this.references.push(reference) - 1}\uFDD1`;
  }

  private markField(path: string, fallback: unknown): string {
    const keys = path.split('.');
    const complain = (message: string): string => {
      this.problems.push({ path: ['objects'], message: `resource.spec('${path}'): ${message}` });
      return '';
    };
    if (!keys.every((key) => /^[-\w]+$/.test(key))) return complain("use a dotted path, such as 'server.image'");
    let schema: Schema = this.crd.spec.versions[0]?.schema?.openAPIV3Schema ?? {};
    let isAlwaysSet = true;
    for (const key of ['spec', ...keys]) {
      const open = schema['x-kubernetes-preserve-unknown-fields'] && { 'x-kubernetes-preserve-unknown-fields': true };
      const anyKey = typeof schema.additionalProperties === 'object' ? schema.additionalProperties : open;
      const field: Schema | false | undefined = own(schema.properties, key) ?? anyKey;
      if (!field) return complain(`the CRD has no '${key}'; ${suggestName(key, Object.keys(schema.properties ?? {}))}`);
      isAlwaysSet &&= !field.nullable && (field.default !== undefined || (schema.required?.includes(key) ?? false));
      schema = field;
    }
    if (!isAlwaysSet && fallback === undefined) {
      return complain(
        'a resource may leave it out; pass a fallback, or require or default it and its parents in the CRD',
      );
    }
    return this.mark({ source: 'spec', keys, schema, fallback });
  }
}
