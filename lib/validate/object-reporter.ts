import { type FieldPath, formatPath, valueAt } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import type { KubernetesVersion } from '../kubernetes/versions';
import type { Finding, LocatedFinding } from './finding';
import type { Report, Reporter } from './report';

/** Names the rules, separated by commas, whose findings on this object are dropped. */
const suppressAnnotation = 'opsynth.dev/suppress';

const maxShownEntries = 8;
const maxShownCharacters = 256;

function cut(text: string): string {
  return text.length > maxShownCharacters ? `${text.slice(0, maxShownCharacters)}…` : text;
}

function isSecret(value: unknown): boolean {
  return isRecord(value) && typeof value.kind === 'string' && value.kind.toLowerCase() === 'secret';
}

/** All of a Secret but a few known fields, because a misplaced or mistyped key holds a password just the same. */
function mayBeSecret(root: unknown, path: FieldPath): boolean {
  let value = root;
  for (const [depth, part] of path.entries()) {
    // A reference such as { kind: Secret, name } has no metadata.
    if (isSecret(value) && (depth === 0 || valueAt(value, ['metadata']) || /data$/i.test(String(part)))) {
      const isPublic =
        part === 'metadata'
          ? ['name', 'namespace', 'generateName', 'labels'].includes(String(path[depth + 1]))
          : ['apiVersion', 'kind', 'type', 'immutable'].includes(String(part));
      if (!isPublic) return true;
    }
    value = valueAt(value, [part]);
  }
  return isSecret(value);
}

/** In a Secret, a key that no Secret can have is mostly a value that has run into it, as in `password=abc`. */
function shownPath(root: unknown, path: FieldPath): FieldPath {
  return path.map((part, depth) => {
    if (typeof part !== 'string' || /^[-.\w]{0,253}$/.test(part)) return part;
    if (path[0] === 'metadata' || !mayBeSecret(root, path.slice(0, depth + 1))) return cut(part);
    return `${/^[-.\w]{1,63}[=:](?!=|$)/.exec(part)?.[0] ?? ''}…`;
  });
}

/** In PEM or its base64, as when the wrong file is given for a certificate or a request. */
function hasPrivateKey(text: string): boolean {
  return (text + Buffer.from(text, 'base64').toString('latin1')).includes('PRIVATE KEY-----');
}

/** Scalars, and short collections of them. Anything larger would bury the message. */
function shownValue(root: unknown, path: FieldPath): unknown {
  if (path.length === 0 || mayBeSecret(root, path)) return undefined;
  const value = valueAt(root, path);
  if (typeof value === 'string') return hasPrivateKey(cut(value)) ? undefined : cut(value);
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.values(value);
  const isShort = (entry: unknown): boolean =>
    entry === null || (typeof entry !== 'object' && String(entry).length <= maxShownCharacters);
  return entries.length <= maxShownEntries && entries.every(isShort) ? value : undefined;
}

/** Like `describeObject`, for a value of any shape. */
export function describeLoosely(object: unknown): string {
  const text = (...path: string[]): string | undefined => {
    const value = valueAt(object, path);
    return (typeof value === 'string' && value !== '') || typeof value === 'number' ? cut(String(value)) : undefined;
  };
  const namespace = text('metadata', 'namespace');
  const name = text('metadata', 'name') ?? text('metadata', 'generateName') ?? '(no name)';
  return `${text('kind') ?? '(no kind)'} ${namespace === undefined ? '' : `${namespace}/`}${name}`;
}

/** Turns the reports on one object into findings. */
export class ObjectReporter implements Reporter {
  // Most objects have no findings, so these are made on first use.
  private mutedTrees?: Set<string>;
  private mutedFields?: Set<string>;
  private pruned?: Map<string, FieldPath>;
  private reported?: Set<string>;
  private suppressed?: Set<string>;

  constructor(
    readonly kubernetesVersion: KubernetesVersion,
    private readonly object: unknown,
    private readonly index: number,
    private readonly findings: LocatedFinding[],
    /** Where the object is inside a List. */
    private readonly prefix: FieldPath = [],
    readonly passed?: Reporter['passed'],
  ) {}

  error(report: Report): void {
    this.add('error', report);
  }

  warning(report: Report): void {
    this.add('warning', report);
  }

  /** Drops later reports on a field that was pruned or repaired, and on all below it: they would repeat one mistake. */
  mute(path: FieldPath): void {
    (this.mutedTrees ??= new Set()).add(formatPath(path));
  }

  /** Drops later reports on this very field, which may only seem incomplete because a part of it was pruned. */
  muteExactly(path: FieldPath): void {
    if (path.length > 0) (this.mutedFields ??= new Set()).add(formatPath(path));
  }

  /** Notes a field whose value is lost. Reports on it, and on the mapping that holds it, end with `finishDecoding`. */
  muteOnceDecoded(path: FieldPath): void {
    (this.pruned ??= new Map()).set(formatPath(path), [...path]);
  }

  willMute(path: FieldPath): boolean {
    return this.pruned?.has(formatPath(path)) ?? false;
  }

  finishDecoding(): void {
    for (const path of this.pruned?.values() ?? []) {
      this.mute(path);
      this.muteExactly(path.slice(0, -1));
    }
    this.pruned = undefined;
  }

  private isMuted(path: FieldPath, field: string): boolean {
    if (this.mutedFields?.has(field)) return true;
    const trees = this.mutedTrees;
    return trees !== undefined && path.some((_, depth) => trees.has(formatPath(path.slice(0, depth + 1))));
  }

  private isSuppressed(rule: string): boolean {
    if (!this.suppressed) {
      const rules = valueAt(this.object, ['metadata', 'annotations', suppressAnnotation]);
      this.suppressed = new Set(typeof rules === 'string' ? rules.split(',').map((each) => each.trim()) : []);
    }
    return this.suppressed.has(rule);
  }

  private add(severity: Finding['severity'], { rule, path, message, fix }: Report): void {
    const field = formatPath(path);
    const identity = `${rule} ${field} ${message}`;
    if (this.isSuppressed(rule) || this.isMuted(path, field) || this.reported?.has(identity)) return;
    (this.reported ??= new Set()).add(identity);
    const value = shownValue(this.object, path);
    this.findings.push({
      severity,
      rule,
      object: describeLoosely(this.object),
      field: formatPath(shownPath(this.object, path)),
      message,
      ...(value !== undefined && { value }),
      ...(fix !== undefined && { fix }),
      index: this.index,
      path: [...this.prefix, ...path],
    });
  }
}
