import { readFileSync, statSync } from 'node:fs';
import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { isRecord, own } from '../../kubernetes/json';
import { formatProblem } from '../../kubernetes/problem';
import { formatMebibytes } from '../../yaml/read-limits';
import { tryParseYaml, type YamlDocument } from '../../yaml/read';
import { resolvePlainScalar } from '../../yaml/scalar';
import { decodeText } from '../../yaml/split';
import type { Report } from './report';

// Helm loads no larger file.
const maxFileBytes = 5 * 1024 * 1024;

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A file's text with plain line ends, whatever editor saved it. */
export function tryReadText(file: string, report: Report): string | undefined {
  try {
    if (statSync(file).size <= maxFileBytes) return decodeText(readFileSync(file)).replace(/\r\n?/g, '\n');
    report.error(file, `the file is larger than the limit of ${formatMebibytes(maxFileBytes)}; split it`);
  } catch (error) {
    report.error(file, `the file cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
  return undefined;
}

/** A field of `operator.yaml` or `params.yaml`. A wrong one is reported with its line, and then reads as absent. */
export class Source {
  /** An empty file gives an empty field; one that cannot be read gives none. */
  static tryRead(file: string, report: Report): Source | undefined {
    const text = tryReadText(file, report);
    if (text === undefined) return undefined;
    const { documents, problems } = tryParseYaml(text, file);
    for (const { line = 1, rule, message } of problems) {
      if (rule === 'duplicate-key') report.warn(`${file}:${line}`, 'kudo-duplicate-key', message);
      else report.error(`${file}:${line}`, message);
    }
    if (problems.some(({ rule }) => rule !== 'duplicate-key')) return undefined;
    const [document = { value: undefined, lineOf: () => 1 }, second] = documents;
    if (second) report.error(`${file}:${second.lineOf([])}`, 'a second document starts here; keep one in the file');
    return second ? undefined : new Source({ file, text, document, report }, []);
  }

  private constructor(
    private readonly origin: { file: string; text: string; document: YamlDocument; report: Report },
    private readonly path: FieldPath,
  ) {}

  get value(): unknown {
    return valueAt(this.origin.document.value, this.path) ?? undefined;
  }

  get place(): string {
    return `${this.origin.file}:${this.origin.document.lineOf(this.path)}`;
  }

  at(key: string | number): Source {
    return new Source(this.origin, [...this.path, key]);
  }

  /** The first of these keys that is set, for fields that were renamed. */
  atAny(current: string, ...earlier: string[]): Source {
    return (
      [current, ...earlier].map((key) => this.at(key)).find((each) => each.value !== undefined) ?? this.at(current)
    );
  }

  /** With `show` false the value stays out of the message, since it may be a password. */
  fail(message: string, show = true): undefined {
    const value = show && typeof this.value !== 'object' ? this.value : undefined;
    this.origin.report.error(this.place, formatProblem({ path: this.path, value, message }));
    return undefined;
  }

  /** Text as it was typed, so that an unquoted `1.10` does not become 1.1. */
  text(): string | undefined {
    const { value } = this;
    if (value === undefined || typeof value === 'string') return value || undefined;
    if (typeof value === 'object') return this.fail('use text');
    const line = this.origin.text.split('\n')[this.origin.document.lineOf(this.path) - 1] ?? '';
    const words = line.replace(/\s#.*/, '').split(/[\s,:[\]{}]+/);
    return words.find((word) => resolvePlainScalar(word) === value) ?? String(value);
  }

  requiredText(): string {
    return (this.value === undefined || this.value === '' ? this.fail('give it a value') : this.text()) ?? '';
  }

  flag(): boolean | undefined {
    const { value } = this;
    return value === undefined ? undefined : (toBoolean(value) ?? this.fail('use true or false'));
  }

  items(): Source[] {
    const { value = [] } = this;
    return (Array.isArray(value) ? value : (this.fail('use a list') ?? [])).map((_, index) => this.at(index));
  }

  entries(): [string, Source][] {
    const { value = {} } = this;
    return Object.keys(isRecord(value) ? value : (this.fail('use a map') ?? {})).map((key) => [key, this.at(key)]);
  }

  /** The named keys of a map that are set, unchecked. */
  pick(...keys: string[]): object {
    const { value } = this;
    const set = keys.filter((key) => isRecord(value) && own(value, key) != null);
    return Object.fromEntries(set.map((key) => [key, this.at(key).value]));
  }
}

/** What Go takes for a boolean. */
export function toBoolean(value: unknown): boolean | undefined {
  if (typeof value === 'object') return undefined;
  if (/^(1|t|T|true|True|TRUE)$/.test(String(value))) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(String(value)) ? false : undefined;
}
