import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { formatYaml } from '../yaml/write';
import type { Reference, ResourceMarkers } from './resource-values';

/**
 * Text for the inside of YAML's double quotes. Each opening brace becomes an escape that only YAML reads, so Jinja
 * finds nothing to run, whatever stands beside the text. The rest are characters that YAML would fold or refuse.
 */
function escapeText(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[{\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, (character) => {
      return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    });
}

/** Writes objects as Jinja templates of YAML. A resource's values enter as JSON, so they cannot change the structure. */
export class TemplateWriter {
  constructor(
    private readonly markers: ResourceMarkers,
    /** The variable in which the operator passes the spec. */
    private readonly specVariable: string,
  ) {}

  write(object: KubernetesObject, path: FieldPath): string {
    const scalars: string[] = [];
    // The YAML writer lays out the document, with a plain word standing in for each scalar that Jinja must see.
    let word = 'jinja';
    for (const json = JSON.stringify(object); json.includes(word);) word += 'x';
    const standIn = (text: string, isKey: boolean, at: FieldPath): string => {
      if (!/\{|\uFDD0/.test(text)) return text;
      return `${word}${scalars.push(isKey ? this.quoted(text, at) : this.inline(text, at)) - 1}`;
    };
    const prepare = (value: unknown, at: FieldPath): unknown => {
      if (typeof value === 'string') return standIn(value, false, at);
      if (Array.isArray(value)) return value.map((item, index) => prepare(item, [...at, index]));
      if (!isRecord(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, field]) => [standIn(key, true, at), prepare(field, [...at, key])]),
      );
    };
    const yaml = formatYaml(prepare(object, path));
    return yaml.replace(new RegExp(`${word}(\\d+)`, 'g'), (_, index: string) => scalars[Number(index)] ?? '');
  }

  /** Any value on one line, in flow style. */
  private inline(value: unknown, at: FieldPath): string {
    if (Array.isArray(value)) return `[${value.map((item) => this.inline(item, at)).join(', ')}]`;
    if (isRecord(value)) {
      const fields = Object.entries(value).filter(([, field]) => field !== undefined);
      return `{ ${fields.map(([key, field]) => `${this.quoted(key, at)}: ${this.inline(field, at)}`).join(', ')} }`;
    }
    if (typeof value !== 'string') return JSON.stringify(value);
    const whole = this.markers.tryWholeField(value);
    if (!whole) return this.quoted(value, at);
    return this.field(whole, (name) => `${name} | to_json`, this.inline(whole.fallback ?? null, at));
  }

  private quoted(text: string, at: FieldPath): string {
    return `"${this.insideQuotes(text, at)}"`;
  }

  private insideQuotes(text: string, at: FieldPath): string {
    const parts = this.markers.split(text).map((part) => {
      if (typeof part === 'string') return escapeText(part);
      // Kubernetes allows nothing in these two that YAML would have to escape.
      if (part.source !== 'spec') return `{{ ansible_operator_meta.${part.source} }}`;
      if (part.schema.type === 'object' || part.schema.type === 'array') {
        const message = `spec.${part.keys.join('.')} is an ${part.schema.type}, so it cannot be part of a text; use it whole`;
        this.markers.problems.push({ path: at, message });
      }
      // Python would write a boolean as True.
      const asText = (name: string): string =>
        part.schema.type === 'boolean' ? `${name} | to_json` : `(${name} | string | to_json)[1:-1]`;
      return this.field(part, asText, this.insideQuotes(String(part.fallback), at));
    });
    return parts.join('');
  }

  private field(reference: Reference & { source: 'spec' }, format: (name: string) => string, fallback: string): string {
    // `get`, because Jinja answers a missing key named `items` or `keys` with a method.
    const parent = reference.keys
      .slice(0, -1)
      .reduce((name, key) => `(${name}.get('${key}') or {})`, this.specVariable);
    const name = `${parent}.get('${reference.keys.at(-1)}')`;
    if (reference.fallback === undefined) return `{{ ${format(name)} }}`;
    // The plus keeps the line break that Ansible would trim after a block.
    return `{% if ${name} is none %}${fallback}{% else %}{{ ${format(name)} }}{% endif +%}`;
  }
}
