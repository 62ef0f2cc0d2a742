import { createHash } from 'node:crypto';
import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { isPlainRecord, isRecord, type JsonRecord } from '../kubernetes/json';
import { formatValue, isError, type Problem } from '../kubernetes/problem';
import { type Fields, objectOf } from './checks';
import { shownKey } from './shown-key';

/** A prop that must be given. */
export interface RequiredProp {
  /** Takes the place of a missing or wrong value, so that the constructor can go on and find the other mistakes. */
  readonly standIn: unknown;
  /**
   * What to tell someone who left the prop out.
   * @default - only that it is required
   */
  readonly advice?: string;
}

/** The key that a step of a problem's path stands for. */
function realKey(value: unknown, step: FieldPath[number] | undefined): FieldPath[number] | undefined {
  if (step === undefined || !isRecord(value) || value[step] !== undefined) return step;
  return Object.keys(value).find((key) => value[key] !== undefined && shownKey(key) === step);
}

/** Removes the innermost key on the path. A list goes whole, since taking an item out would renumber the others. */
function without(value: unknown, [step, ...rest]: FieldPath): unknown {
  const key = realKey(value, step);
  const inner = key === undefined ? undefined : valueAt(value, [key]);
  if (key === undefined || inner === undefined) return undefined;
  const kept = without(inner, rest);
  if (Array.isArray(value)) return kept === undefined ? undefined : value.with(key as number, kept);
  if (!isPlainRecord(value)) return undefined;
  const { [key]: _, ...others } = value;
  return kept === undefined ? others : { ...value, [key]: kept };
}

/**
 * Checks a construct's props. It gives the mistakes, for `reportProblems`, and the props without their wrong parts:
 * what is built from those can neither repeat a mistake nor hide another.
 */
export function checkProps<Props extends object>(
  given: Props | undefined,
  fields: Fields,
  required: Readonly<Record<string, RequiredProp>> = {},
): { props: Props; problems: Problem[] } {
  const check = objectOf(fields);
  const problems = check([], given ?? {});
  let sound: JsonRecord = isRecord(given) ? { ...given } : {};
  // A removal can leave an object without a field that it needs, and then that object goes too.
  for (let wrong = problems.find(isError); wrong; wrong = check([], sound).find(isError))
    sound = (without(sound, wrong.path) ?? {}) as JsonRecord;
  for (const [key, { standIn, advice }] of Object.entries(required)) {
    sound[key] ??= standIn;
    if (valueAt(given, [key]) === undefined)
      problems.push({ path: [key], message: `this is required${advice ? `; ${advice}` : ''}` });
  }
  return { props: sound as Props, problems };
}

/** Whether any error is in this prop. */
export function isWrong(problems: readonly Problem[], prop: string): boolean {
  return problems.some((problem) => isError(problem) && problem.path[0] === prop);
}

/** What a construct's objects are called when its name is wrong, so that each of them does not report the name again. */
export function standInName(wrongName: unknown): string {
  return `unnamed-${createHash('sha256').update(formatValue(wrongName)).digest('hex').slice(0, 8)}`;
}
