import { isCrd } from '../kubernetes/crd';
import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { readLimits } from '../yaml/read-limits';
import { suggestName } from '../kubernetes/suggest';
import { targetOf } from '../kubernetes/versions';
import { checkAcrossObjects } from './across';
import { checkCrd } from './crd';
import { decodeCustomResource } from './custom/definitions';
import { checkEmbeddedPods } from './custom/embedded-pods';
import { walkTransitions } from './custom/transitions';
import {
  type Decoded,
  decodeOther,
  definitionsOf,
  hasTypeFields,
  silentReporter,
  tryDecodeBuiltIn,
} from './decode-object';
import type { Finding, LocatedFinding } from './finding';
import { checkKind, checkMetadata } from './kinds';
import { warnOfNewerVersion } from './newer-version';
import { ObjectReporter } from './object-reporter';

export interface ValidateOptions {
  /**
   * The version of Kubernetes to check against, from '1.29' to '1.37'. A later one is checked as '1.37', with a warning.
   * @default '1.34'
   */
  readonly kubernetesVersion?: string;
  /**
   * CRDs that the cluster already has. They give schemas, and are not checked themselves.
   * @default - only the CRDs among the objects
   */
  readonly crds?: readonly object[];
}

interface Entry {
  readonly given: KubernetesObject;
  readonly reporter: ObjectReporter;
  decoded?: Decoded;
}

function checkArguments(objects: unknown, options: unknown): void {
  if (!Array.isArray(objects)) throw new Error('validate takes a list of objects; put a single one in [ ]');
  if (!isRecord(options)) throw new Error('the options of validate must be an object');
  const known = ['kubernetesVersion', 'crds'];
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new Error(`validate has no option '${unknown}'; ${suggestName(unknown, known)}`);
}

/** Also true for an object that holds itself. */
function isTooDeep(value: unknown, room: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (room === 0) return true;
  if (Array.isArray(value)) {
    for (const item of value) if (isTooDeep(item, room - 1)) return true;
  } else for (const key in value) if (isTooDeep((value as Record<string, unknown>)[key], room - 1)) return true;
  return false;
}

function isUsable(value: unknown, reporter: ObjectReporter): value is KubernetesObject {
  const refuse = (rule: string, path: FieldPath, message: string, fix: string): false => {
    reporter.error({ rule, path, message, fix });
    return false;
  };
  if (!hasTypeFields(value)) {
    const path = isRecord(value)
      ? [typeof value.apiVersion === 'string' && value.apiVersion ? 'kind' : 'apiVersion']
      : [];
    return refuse('not-an-object', path, 'every object needs an apiVersion and a kind', 'give both as text');
  }
  if (!isTooDeep(value, readLimits.depth)) return true;
  return refuse(
    'input-limit',
    [],
    `nesting is deeper than the limit of ${readLimits.depth} levels`,
    'look for a cycle',
  );
}

/** A List stands for its items, whose findings are then located inside it. */
function addEntries(
  entries: Entry[],
  value: unknown,
  reporterAt: (value: unknown, path: FieldPath) => ObjectReporter,
  path: FieldPath = [],
): void {
  const reporter = reporterAt(value, path);
  if (!isUsable(value, reporter)) return;
  const items = value.kind.endsWith('List') ? (value.items ?? (value.kind === 'List' ? [] : undefined)) : undefined;
  if (!Array.isArray(items)) entries.push({ given: value, reporter });
  else items.forEach((item, index) => addEntries(entries, item, reporterAt, [...path, 'items', index]));
}

/** Checks every object against its schema. Built-in kinds go first, so that a CRD may stand after its resources. */
function decodeAll(
  objects: readonly unknown[],
  options: ValidateOptions,
  findings: LocatedFinding[],
): Required<Entry>[] {
  checkArguments(objects, options);
  const version = targetOf(options.kubernetesVersion);
  const definitions = definitionsOf(options.crds);
  const entries: Entry[] = [];
  const passed = {};
  objects.forEach((object, index) => {
    addEntries(entries, object, (value, path) => new ObjectReporter(version, value, index, findings, path, passed));
  });
  for (const entry of entries) {
    entry.decoded = tryDecodeBuiltIn(entry.given, entry.reporter);
    if (entry.decoded && isCrd(entry.decoded.object)) definitions.add(entry.decoded.object);
  }
  for (const entry of entries) {
    entry.decoded ??= decodeOther(entry.given, definitions, entry.reporter);
    entry.reporter.finishDecoding();
  }
  return entries as Required<Entry>[];
}

function withoutPlace({ index, path, ...finding }: LocatedFinding): Finding {
  return finding;
}

/**
 * Like `validate`, and each finding also says which of the objects it is about, and the path in that object. `makers`
 * has the objects that are only predicted, each with the one from which an operator will make it.
 */
export function locateFindings(
  objects: readonly unknown[],
  options: ValidateOptions = {},
  makers?: ReadonlyMap<unknown, unknown>,
): LocatedFinding[] {
  const findings: LocatedFinding[] = [];
  const entries = decodeAll(objects, options, findings);
  findings.unshift(...warnOfNewerVersion(targetOf(options.kubernetesVersion), objects.length));
  // What is predicted is checked whole, so its maker's parts need no second, rougher look.
  const predictors = new Set(makers?.values());
  for (const { decoded, given, reporter } of entries) {
    const { object, sort, schema } = decoded;
    if (object.metadata && 'managedFields' in object.metadata) {
      const message = 'server-side apply refuses an object that brings its own';
      reporter.error({ rule: 'server-owned-field', path: ['metadata', 'managedFields'], message, fix: 'remove it' });
    }
    checkMetadata(object, reporter);
    if (sort === 'built-in') checkKind(object, reporter);
    else if (sort === 'crd') checkCrd(object, reporter);
    else if (schema && !predictors.has(given) && !makers?.has(given)) checkEmbeddedPods(object, schema, reporter);
  }
  checkAcrossObjects(
    entries.map(({ decoded: { object }, given, reporter }) => ({ object, given, reporter, maker: makers?.get(given) })),
  );
  return findings.sort((left, right) => left.index - right.index);
}

/**
 * Checks objects as an API server would under strict server-side apply, with no cluster. The objects are not changed.
 * Throws only on wrong arguments; whatever is wrong with an object is a finding.
 */
export function validate(objects: readonly unknown[], options: ValidateOptions = {}): Finding[] {
  return locateFindings(objects, options).map(withoutPlace);
}

/** Types, unknown fields and list keys without the server's other rules: the measure of what those rules add. */
export function validateSchemasOnly(objects: readonly unknown[], options: ValidateOptions = {}): Finding[] {
  const findings: LocatedFinding[] = [];
  decodeAll(objects, options, findings);
  return findings.map(withoutPlace);
}

/**
 * What the CRD's transition rules, such as `self == oldSelf`, say to replacing `before` with `after`. Nothing for a
 * kind that `options.crds` does not define, or if the two have different versions.
 */
export function validateTransition(
  before: KubernetesObject,
  after: KubernetesObject,
  options: ValidateOptions,
): Finding[] {
  const version = targetOf(options.kubernetesVersion);
  const kind = definitionsOf(options.crds).tryFindKind(after);
  if (!kind || before.apiVersion !== after.apiVersion) return [];
  const [old, value] = [before, after].map((object) =>
    decodeCustomResource(object, kind, silentReporter(version), true),
  );
  const findings: LocatedFinding[] = [];
  walkTransitions(old, value, kind.root, [], new ObjectReporter(version, after, 0, findings));
  return findings.map(withoutPlace);
}
