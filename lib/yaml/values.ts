import type * as Yaml from 'yaml';
import { copyJson, isRecord, type JsonRecord, setOwn } from '../kubernetes/json';
import { DocumentError } from './read-error';
import { readLimits } from './read-limits';
import { keyText, resolvePlainScalar } from './scalar';
import { tooDeep, yaml } from './syntax';

/** What aliases have added to a file so far. */
export interface AliasBudget {
  values: number;
  characters: number;
}

interface Anchor {
  readonly value: unknown;
  readonly values: number;
  readonly characters: number;
  readonly height: number;
}

const standardTag = 'tag:yaml.org,2002:';
const typeOfTag = new Map([
  ['int', 'number'],
  ['float', 'number'],
  ['bool', 'boolean'],
  ['null', 'object'],
]);

function syntaxError(node: Yaml.ParsedNode, message: string): DocumentError {
  return new DocumentError('syntax', node.range[0], message);
}

function scalarValue(node: Yaml.Scalar.Parsed): unknown {
  const text = String(node.value ?? '');
  if (node.tag === undefined) return node.type === 'PLAIN' ? resolvePlainScalar(text) : text;
  const tag = node.tag.startsWith(standardTag) ? node.tag.slice(standardTag.length) : '';
  if (tag === 'binary') {
    if (!/^[A-Za-z\d+/\n]*(=\n*){0,2}$/.test(text)) throw syntaxError(node, 'a !!binary value is not base64');
    return Buffer.from(text, 'base64').toString();
  }
  if (!typeOfTag.has(tag)) return text;
  const value = resolvePlainScalar(text);
  if (typeof value === typeOfTag.get(tag) && (tag !== 'int' || Number.isInteger(value))) return value;
  throw syntaxError(node, `the value is no !!${tag}`);
}

/** Turns one document's syntax tree into plain data, as kubectl does. No two places share an object. */
export class ValueBuilder {
  /** Keys that one mapping sets twice. They do not stop the reading, so that all of them are found. */
  readonly duplicates: { readonly key: string; readonly offset: number; readonly firstOffset: number }[] = [];
  private readonly anchors = new Map<string, Anchor | undefined>();
  private values = 0;
  private characters = 0;
  private deepest = 0;

  constructor(private readonly aliased: AliasBudget) {}

  build(node: Yaml.ParsedNode | null, depth = 0): unknown {
    const value = this.buildAny(node, depth);
    if (node && typeof value === 'number' && !Number.isFinite(value)) {
      throw syntaxError(node, 'JSON has no infinity and no NaN; put the value in quotes');
    }
    return value;
  }

  private buildAny(node: Yaml.ParsedNode | null, depth: number): unknown {
    if (node === null) return null;
    if (yaml().isAlias(node)) return this.expand(node, depth);
    if (node.anchor === undefined) return this.buildContent(node, depth);
    const { values, characters, deepest } = this;
    this.anchors.set(node.anchor, undefined);
    this.deepest = depth;
    const value = this.buildContent(node, depth);
    const size = { values: this.values - values, characters: this.characters - characters };
    // An anchor of the same name inside this one comes later in the text, and so wins.
    if (!this.anchors.get(node.anchor)) this.anchors.set(node.anchor, { value, ...size, height: this.deepest - depth });
    this.deepest = Math.max(deepest, this.deepest);
    return value;
  }

  private buildContent(node: Exclude<Yaml.ParsedNode, Yaml.Alias.Parsed>, depth: number): unknown {
    this.values++;
    if (yaml().isScalar(node)) {
      this.characters += node.range[1] - node.range[0];
      return scalarValue(node);
    }
    if (depth >= readLimits.depth) throw tooDeep(node.range[0]);
    this.deepest = Math.max(this.deepest, depth + 1);
    return yaml().isMap(node) ? this.buildMapping(node, depth) : node.items.map((item) => this.build(item, depth + 1));
  }

  private buildMapping(node: Yaml.YAMLMap.Parsed, depth: number): JsonRecord {
    const record: JsonRecord = {};
    const offsets = new Map<string, number>();
    for (const { key, value } of node.items) {
      const source = yaml().isScalar(key) ? String(key.value) : '';
      if (source === '<<' && (key as Yaml.Scalar).type === 'PLAIN') {
        // Unlike the YAML standard, kubectl lets a merge replace the keys that stand above it.
        for (const merged of [this.build(value, depth)].flat().reverse()) {
          if (!isRecord(merged)) throw syntaxError(key, '<< takes a mapping or a list of mappings');
          for (const name of Object.keys(merged)) setOwn(record, name, merged[name]);
        }
        continue;
      }
      const built = this.buildAny(key, depth + 1);
      if (typeof built === 'object') {
        const hint = built === null ? 'put it in quotes' : 'a template such as {{ name }} must be rendered or quoted';
        throw syntaxError(key, `a key is ${built === null ? 'null' : 'a mapping or a list'}; ${hint}`);
      }
      const name = keyText(built as string, source);
      const firstOffset = offsets.get(name);
      if (firstOffset === undefined) offsets.set(name, key.range[0]);
      else this.duplicates.push({ key: name, offset: key.range[0], firstOffset });
      setOwn(record, name, this.build(value, depth + 1));
    }
    return record;
  }

  private expand(alias: Yaml.Alias.Parsed, depth: number): unknown {
    const anchor = this.anchors.get(alias.source);
    if (!anchor && this.anchors.has(alias.source)) throw syntaxError(alias, 'an alias stands inside its own anchor');
    if (!anchor) throw syntaxError(alias, 'an alias names no anchor above it; quote a value that starts with *');
    this.values += anchor.values;
    this.characters += anchor.characters;
    this.aliased.values += anchor.values;
    this.aliased.characters += anchor.characters;
    if (this.aliased.values > readLimits.aliasedValues || this.aliased.characters > readLimits.aliasedCharacters) {
      const limit = `${readLimits.aliasedValues} values or ${readLimits.aliasedCharacters} characters`;
      throw new DocumentError('input-limit', alias.range[0], `aliases expand to more than the limit of ${limit}`);
    }
    if (depth + anchor.height > readLimits.depth) throw tooDeep(alias.range[0]);
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    return copyJson(anchor.value);
  }
}
