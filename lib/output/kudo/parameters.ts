import type { JsonRecord } from '../../kubernetes/json';
import { listSome } from '../../kubernetes/problem';
import { effectivePlanName } from '../../plan/model';
import type { ResolvedParameter } from '../../plan/parameters';
import type { BundleExport } from '../bundle-export';
import type { FlatBundle } from './flatten';
import { extension } from './plans';

/** The bundle's parameters, and the run-time ones of the bundles whose steps it has taken in. */
export function parametersOf({ bundle }: BundleExport, { guests }: FlatBundle): Map<string, ResolvedParameter> {
  const borrowed = [...guests].flatMap((guest) => Object.entries(guest.parameters)).filter(([, each]) => each.runTime);
  return new Map([
    ...borrowed.map(([name, each]) => [name, { ...each, trigger: undefined }] as const),
    ...Object.entries(bundle.parameters),
  ]);
}

/** The list in `params.yaml`. Each default is the value that the bundle has now. */
export function kudoParameters(job: BundleExport, flat: FlatBundle): JsonRecord[] {
  const switches = new Set(
    [...flat.tasks.values()].flatMap((task) => (task.kind === 'toggle' ? [task.parameter] : [])),
  );
  const parameters = parametersOf(job, flat);
  const fixed = [...parameters].filter(([name, each]) => !each.runTime && !switches.has(name)).map(([name]) => name);
  if (fixed.length > 0) {
    job.warn(
      `the program has already put the values of ${listSome(fixed)} into the objects, so KUDO cannot change them`,
    );
  }
  const seen = new Set<string>();
  return [...parameters].map(([name, { type = 'string', value, ...parameter }]) => {
    if (/[;,]/.test(name) || seen.has(name.toLowerCase())) {
      const message = "KUDO needs names without ';' and ',' that differ in more than case; rename this parameter";
      job.fail({ path: ['parameters', name], message });
    }
    seen.add(name.toLowerCase());
    const isScalar = type !== 'array' && type !== 'map';
    // KUDO reads an unquoted number as a float, which is no integer to it.
    const written = (each: unknown): unknown => (isScalar ? String(each) : each);
    // With one choice, KUDO refuses another value instead of ignoring it.
    const choices = fixed.includes(name) && value !== undefined ? [value] : parameter.enum;
    return {
      name,
      description: parameter.description,
      type,
      default: value === undefined ? (switches.has(name) ? 'false' : undefined) : written(value),
      required: value === undefined ? false : undefined,
      enum: isScalar ? choices?.map(written) : undefined,
      immutable: value === undefined ? undefined : parameter.immutable,
      trigger: parameter.trigger && effectivePlanName(job.bundle.plans, parameter.trigger),
      ...extension({ runTime: parameter.runTime }),
    };
  });
}
