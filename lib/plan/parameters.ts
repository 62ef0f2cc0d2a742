import { equalJson, isRecord, own } from '../kubernetes/json';
import { formatValue, type Problem } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';

/** What a parameter of each type holds. */
export interface ParameterTypes {
  readonly string: string;
  readonly integer: number;
  readonly number: number;
  readonly boolean: boolean;
  readonly array: readonly unknown[];
  readonly map: Readonly<Record<string, unknown>>;
}

export type ParameterValue = ParameterTypes[keyof ParameterTypes];

/** A setting of a bundle. Values are written to the plan file and the cluster, so name a Secret instead of giving one. */
export interface Parameter {
  /** @default 'string' */
  readonly type?: keyof ParameterTypes;
  /** @default - none */
  readonly description?: string;
  /** @default - none */
  readonly default?: ParameterValue;
  /**
   * Whether a parameter with no default must be given.
   * @default true
   */
  readonly required?: boolean;
  /** @default - any value of the type */
  readonly enum?: readonly ParameterValue[];
  /**
   * The plan runner refuses to change the value once it is deployed.
   * @default false
   */
  readonly immutable?: boolean;
  /**
   * The plan that a change of the value calls for.
   * @default - `update`, or else `deploy`
   */
  readonly trigger?: string;
  /**
   * The value is text that `opsynth plan run --param` gives, for the objects of plans that run on demand.
   * @default false
   */
  readonly runTime?: boolean;
}

export interface ResolvedParameter extends Parameter {
  /** The given value, or else the default. */
  readonly value?: ParameterValue;
}

const typeTests: Readonly<Record<keyof ParameterTypes, (value: unknown) => boolean>> = {
  string: (value) => typeof value === 'string',
  integer: Number.isInteger,
  number: Number.isFinite,
  boolean: (value) => typeof value === 'boolean',
  array: Array.isArray,
  map: isRecord,
};

export const parameterTypes = Object.keys(typeTests);

/** What stands in an object for a run-time parameter until the runner fills it in. */
export function placeholderOf(name: string): string {
  return `$(opsynth:${name})`;
}

/** How to fix a value that does not fit its parameter; undefined if it fits. */
export function valueMistake(parameter: Parameter, value: unknown): string | undefined {
  const { type = 'string' } = parameter;
  if (!typeTests[type](value)) return `use a value of type ${type}`;
  if (parameter.enum?.some((choice) => equalJson(choice, value)) !== false) return undefined;
  return `use one of ${parameter.enum.map(formatValue).join(', ')}`;
}

function checkParameter(name: string, parameter: Parameter, given: unknown): Problem[] {
  const path = ['parameters', name];
  const { type = 'string', required = true, runTime = false } = parameter;
  const problems: Problem[] = [];
  if (runTime && type !== 'string') {
    problems.push({ path: [...path, 'type'], value: type, message: "a run-time parameter is text; use 'string'" });
  }
  if (required && !runTime && given === undefined && parameter.default === undefined) {
    problems.push({ path: ['values', name], message: 'the parameter is required and has no default; give it a value' });
  }
  for (const [at, value] of [
    [[...path, 'default'], parameter.default],
    [['values', name], given],
  ] as const) {
    const message = value === undefined ? undefined : valueMistake(parameter, value);
    if (message !== undefined) problems.push({ path: at, value, message });
  }
  return problems;
}

/** Pairs each parameter with its value. */
export function resolveParameters(
  parameters: Readonly<Record<string, Parameter>>,
  values: Readonly<Record<string, ParameterValue | undefined>>,
): { resolved: Record<string, ResolvedParameter>; problems: Problem[] } {
  const names = Object.keys(parameters);
  const entries = Object.entries(parameters);
  const problems: Problem[] = Object.keys(values)
    .filter((name) => !Object.hasOwn(parameters, name))
    .map((name) => ({ path: ['values', name], message: `there is no such parameter; ${suggestName(name, names)}` }));
  for (const [name, parameter] of entries) problems.push(...checkParameter(name, parameter, own(values, name)));
  const resolved = entries.map(
    ([name, each]) => [name, { ...each, value: own(values, name) ?? each.default }] as const,
  );
  return { resolved: Object.fromEntries(resolved), problems };
}
