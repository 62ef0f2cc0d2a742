import { copyJson, equalJson, isRecord, type JsonRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { type FieldPath, valueAt } from '../kubernetes/field-path';
import type { Problem } from '../kubernetes/problem';
import type { Schema } from '../kubernetes/schema';
import type { AnsibleOperatorProps } from './props';
import type { Reference, ResourceMarkers, ResourceValues } from './resource-values';

const identity = { name: 'some-name', namespace: 'some-namespace' };

// Each differs from a marker in what it does under a test, a sum or a change of case.
const valuesByType = { boolean: false, integer: 0, number: 0, array: [], object: {} };

function standInFor({ type }: Schema): unknown {
  return valuesByType[type as keyof typeof valuesByType] ?? 'Some-Text';
}

/** What the playbook would make of a value, given the stand-ins. */
function fillIn(value: unknown, markers: ResourceMarkers): unknown {
  if (Array.isArray(value)) return value.map((item) => fillIn(item, markers));
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map((entry) => entry.map((each) => fillIn(each, markers))));
  }
  if (typeof value !== 'string') return value;
  const valueOf = (part: Reference): unknown =>
    part.source === 'spec' ? standInFor(part.schema) : identity[part.source];
  const whole = markers.tryWholeField(value);
  if (whole) return valueOf(whole);
  return markers
    .split(value)
    .map((part) => (typeof part === 'string' ? part : valueOf(part)))
    .join('');
}

function firstDifference(left: unknown, right: unknown): FieldPath {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return [];
  const [ours, theirs] = [left as JsonRecord, right as JsonRecord];
  const key = Object.keys({ ...ours, ...theirs }).find((each) => !equalJson(ours[each], theirs[each]));
  if (key === undefined) return [];
  return [Array.isArray(left) ? Number(key) : key, ...firstDifference(ours[key], theirs[key])];
}

const advice =
  "the resource's values are markers until the playbook runs, so only put them in objects, whole or inside text";

/** Calls the user's function. A failure there is one more mistake for the report. */
function callObjects(
  objects: AnsibleOperatorProps['objects'],
  values: ResourceValues,
  problems: Problem[],
): readonly KubernetesObject[] | undefined {
  try {
    return objects(values) ?? [];
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    problems.push({ path: ['objects'], message: `it failed with "${reason}"; ${advice}` });
    return undefined;
  }
}

/** A marker is text already, so only a call with real values shows that `${spec('port')}` is meant as text. */
function markTexts(marked: unknown, made: unknown, markers: ResourceMarkers): unknown {
  const inside = (value: unknown, key: string | number): unknown =>
    markTexts(value, valueAt(made, [fillIn(key, markers) as string | number]), markers);
  if (Array.isArray(marked)) return marked.map(inside);
  if (isRecord(marked))
    return Object.fromEntries(Object.entries(marked).map(([key, value]) => [key, inside(value, key)]));
  const changesType =
    typeof marked === 'string' && typeof made === 'string' && typeof fillIn(marked, markers) !== 'string';
  return changesType ? markers.asText(marked) : marked;
}

/**
 * Calls `objects` with markers, and again for a made-up resource. If the playbook would not turn the first result into
 * the second, the function has computed with a marker. Mistakes are added to `markers.problems`.
 */
export function markObjects(
  objects: AnsibleOperatorProps['objects'],
  markers: ResourceMarkers,
): { marked?: unknown; madeUp?: readonly KubernetesObject[] } {
  const first = callObjects(objects, markers.values, markers.problems);
  if (markers.problems.length > 0) return { marked: first };
  const spec = <T>(path: string, fallback?: T): T => fillIn(markers.values.spec(path, fallback), markers) as T;
  const madeUp = copyJson(callObjects(objects, { ...identity, spec }, markers.problems));
  if (!madeUp) return { marked: first };
  const marked = markTexts(first, madeUp, markers);
  const filledIn = fillIn(marked, markers);
  if (equalJson(filledIn, madeUp)) return { marked, madeUp };
  const message = `this is computed from the resource, or depends on a test of it; ${advice}`;
  markers.problems.push({ path: ['objects', ...firstDifference(filledIn, madeUp)], message });
  return { marked };
}
