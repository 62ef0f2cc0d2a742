import { inspect } from 'node:util';
import * as pulumi from '@pulumi/pulumi';
import { type FieldPath, formatPath, startsWith, valueAt } from '../../kubernetes/field-path';
import { copyJson, equalJson, isRecord, type JsonRecord, own } from '../../kubernetes/json';
import type { Run } from './run-define';

// Constructs need plain text, and Pulumi must know every resource before its inputs are known. So the chart is built
// with stand-ins to learn the objects, and again with the real values to fill in the fields that depend on them.
// Replacing the stand-ins instead would skip the escaping, the checks and the digests of those values.

type Values = Readonly<Record<string, string>>;

/**
 * Its `data` has an Output in each field that depends on one. Its `synthesis` has the stand-ins, whose names and order
 * hold for the real values too.
 */
export interface LateRun extends Run {
  /** Resolves once the real values have passed the checks. */
  readonly checked: pulumi.Output<unknown>;
}

/** A valid name, label value, image and tag. */
function standIn(index: number, variant: string): string {
  return `opsynth-input-${index}${variant}`;
}

/** The smallest parts of `left` in which `right` differs. A list that changes its length, or a record its keys, is one part. */
function differences(left: unknown, right: unknown, path: FieldPath = []): FieldPath[] {
  if (equalJson(left, right)) return [];
  if (Array.isArray(left) && Array.isArray(right) && left.length === right.length) {
    return left.flatMap((item, index) => differences(item, right[index], [...path, index]));
  }
  if (!isRecord(left) || !isRecord(right) || !equalJson(Object.keys(left).sort(), Object.keys(right).sort()))
    return [path];
  return Object.keys(left).flatMap((key) => differences(left[key], own(right, key), [...path, key]));
}

function describe([, id = 'the list of objects', ...field]: FieldPath): string {
  return field.length > 0 ? `${formatPath(field)} of ${id}` : String(id);
}

/** Pulumi names resources, and orders them, before any Output is known. */
function decidesIdentity([, , field, key = 'name']: FieldPath): boolean {
  return (
    field === undefined ||
    field === 'apiVersion' ||
    field === 'kind' ||
    (field === 'metadata' && (key === 'name' || key === 'namespace'))
  );
}

/** Runs with the real values. A report quotes values, so one that involves a secret is made again without it. */
function runWithValues(run: (values: Values) => Run, values: Values, withoutSecrets: Values): Run {
  try {
    return run(values);
  } catch (error) {
    const secrets = Object.keys(values).filter((name) => values[name] !== withoutSecrets[name]);
    if (secrets.length === 0) throw error;
    run(withoutSecrets);
    // eslint-disable-next-line preserve-caught-error -- the cause quotes the secret
    throw new Error(
      `the value of the secret input ${secrets.join(' or ')} does not fit a prop that it is given to; the report is withheld, since it quotes that value`,
    );
  }
}

/** Pulumi hangs a promise on a late error and inspects all that it reaches, which takes minutes. */
function reportOnly(error: unknown): never {
  const { message } = error as Error;
  throw Object.assign(new pulumi.RunError(message), { [inspect.custom]: () => message });
}

export function runWithLateValues(
  inputs: Readonly<Record<string, pulumi.Input<string>>>,
  run: (values: Values) => Run,
): LateRun {
  const late = Object.entries(inputs)
    .filter(([, input]) => typeof input !== 'string')
    .map(([name, input], index) => ({ name, index, output: pulumi.output(input) }));
  const standIns = {
    ...inputs,
    ...Object.fromEntries(late.map(({ name, index }) => [name, standIn(index, 'a')])),
  } as Values;
  const first = run(standIns);
  const data = copyJson(first.data);
  if (late.length === 0) return { ...first, data, checked: pulumi.output(undefined) };

  const effects = late.flatMap(({ name, index, output }) =>
    differences(data, copyJson(run({ ...standIns, [name]: standIn(index, 'b') }).data)).map((path) => ({
      name,
      output,
      path,
    })),
  );
  const identity = effects.find(({ path }) => decidesIdentity(path) && path[0] === 'objects');
  if (identity)
    throw new Error(
      `inputs.${identity.name} decides ${describe(identity.path)}, which a preview must know; use a plain value there`,
    );

  const secrecy = Promise.all(late.map(({ output }) => pulumi.isSecret(output)));
  const skeleton = copyJson(data);
  function runForReal(resolved: readonly string[], isSecret: readonly boolean[]): (path: FieldPath) => unknown {
    const valuesOf = (wanted: typeof late): Values =>
      ({ ...standIns, ...Object.fromEntries(wanted.map(({ name, index }) => [name, resolved[index]])) }) as Values;
    const result = copyJson(
      runWithValues(run, valuesOf(late), valuesOf(late.filter(({ index }) => !isSecret[index]))).data,
    );
    const stray = differences(skeleton, result).find(
      (path) => !effects.some((effect) => startsWith(path, effect.path)),
    );
    if (stray)
      throw new Error(
        `${describe(stray)} depends on what an input holds, or changes from run to run; pass inputs to props as they are, or within longer text`,
      );
    // In a function, so that Pulumi does not search every object for Outputs.
    return (path: FieldPath) => valueAt(result, path);
  }
  const real = pulumi
    .unsecret(pulumi.all(late.map(({ output }) => output)))
    .apply((resolved) => secrecy.then((isSecret) => runForReal(resolved, isSecret)).catch(reportOnly));

  for (const { path } of effects.filter(
    (each) => !effects.some((outer) => outer.path.length < each.path.length && startsWith(each.path, outer.path)),
  )) {
    const sources = effects.filter((each) => startsWith(each.path, path)).map(({ output }) => output);
    // Through the sources, a field is secret exactly when one of its own inputs is.
    (valueAt(data, path.slice(0, -1)) as JsonRecord)[String(path.at(-1))] = pulumi
      .all(sources)
      .apply(() => real.apply((at) => at(path)));
  }
  return { ...first, data, checked: real.apply(() => undefined) };
}
