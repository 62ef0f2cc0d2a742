import type { FieldPath } from '../kubernetes/field-path';
import { isRecord, own } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import { checkBundle, findPlanCycles } from './check-plans';
import { type PlanFile, planFileFormat, type StoredBundle } from './plan-file';
import { appId, type Bundle } from './program';

// A plan file is generated, but a merge or an editor may have been at it since.

type Check = (path: FieldPath, value: unknown) => Problem[];

const is =
  (what: string, test: (value: unknown) => boolean): Check =>
  (path, value) =>
    test(value) ? [] : [{ path, message: `it should be ${what}` }];
const text = is('text', (value) => typeof value === 'string');
const mapping = is('a mapping', isRecord);
const oneOf = (...choices: string[]): Check => is(choices.join(' or '), (value) => choices.includes(value as string));
const optional =
  (check: Check): Check =>
  (path, value) =>
    value === undefined ? [] : check(path, value);
const listOf =
  (check: Check): Check =>
  (path, value) =>
    Array.isArray(value)
      ? value.flatMap((item, index) => check([...path, index], item))
      : [{ path, message: 'it should be a list' }];
const mapOf =
  (check: Check): Check =>
  (path, value) =>
    isRecord(value)
      ? Object.entries(value).flatMap(([key, item]) => check([...path, key], item))
      : mapping(path, value);
const fields =
  (checks: Readonly<Record<string, Check>>): Check =>
  (path, value) =>
    isRecord(value)
      ? Object.entries(checks).flatMap(([key, check]) => check([...path, key], value[key]))
      : mapping(path, value);

const texts = listOf(text);
const strategy = optional(oneOf('serial', 'parallel'));
const seconds = is('a number above 0', (value) => typeof value === 'number' && value > 0);
const step = fields({ name: text, tasks: texts, timeoutSeconds: optional(seconds) });
const plan = fields({ strategy, phases: listOf(fields({ name: text, strategy, steps: listOf(step) })) });
const taskShapes: Readonly<Record<string, Check>> = {
  apply: fields({ resources: texts }),
  delete: fields({ resources: texts }),
  toggle: fields({ parameter: text, resources: texts }),
  pipe: fields({ pod: text, files: listOf(fields({ path: text, name: text, kind: oneOf('Secret', 'ConfigMap') })) }),
  plan: fields({ bundle: text, plan: optional(text) }),
  dummy: fields({ outcome: oneOf('succeed', 'fail', 'wait') }),
};
const task: Check = (path, value) =>
  (own(taskShapes, String(isRecord(value) && value.kind)) ?? fields({ kind: oneOf(...Object.keys(taskShapes)) }))(
    path,
    value,
  );
const tests = listOf((path, value) =>
  fields(isRecord(value) && 'field' in value ? { field: text } : { condition: text })(path, value),
);
const shape = fields({
  health: optional(listOf(fields({ apiVersion: text, kind: text, ready: tests, failed: optional(tests) }))),
  bundles: listOf(
    fields({
      id: text,
      name: text,
      namespace: text,
      metadata: optional(fields({ version: optional(text), kubernetesVersion: optional(text) })),
      parameters: optional(mapOf(fields({ enum: optional(is('a list', Array.isArray)) }))),
      plans: mapOf(plan),
      tasks: optional(mapOf(task)),
      deployed: optional(texts),
      keep: optional(texts),
      noPrune: optional(texts),
      onDemand: optional(mapOf(fields({ apiVersion: text, kind: text, metadata: mapping }))),
    }),
  ),
});

export function bundleOf({ id, name, namespace, plans, ...stored }: StoredBundle): Bundle {
  const { metadata = {}, parameters = {}, tasks = {} } = stored;
  return { id, name, namespace, metadata, parameters, tasks, plans, runsOperator: false };
}

function checkReferences({ bundles: stored }: PlanFile): Problem[] {
  if (stored[0]?.id !== appId) return [{ path: ['bundles'], message: 'the first one should be the app' }];
  const bundles = new Map(stored.map((each) => [each.id, bundleOf(each)]));
  const keys = new Set(stored.flatMap(({ deployed = [], onDemand = {} }) => [...deployed, ...Object.keys(onDemand)]));
  const problems = [...bundles.values()].flatMap((bundle, index) => {
    const unknown = Object.entries(bundle.tasks).flatMap(([name, each]) =>
      (each.kind === 'pipe' ? [each.pod] : 'resources' in each ? each.resources : [])
        .filter((key) => !keys.has(key))
        .map((key) => ({ path: ['tasks', name], message: `no bundle has the object ${key}` })),
    );
    const noDeploy = bundle.plans.deploy ? [] : [{ path: ['plans'], message: 'the deploy plan is missing' }];
    return [...checkBundle(bundle, bundles), ...unknown, ...noDeploy].map((problem) => ({
      ...problem,
      path: ['bundles', index, ...problem.path],
    }));
  });
  return problems.length > 0 ? problems : findPlanCycles(bundles);
}

/** What keeps a value from being a plan file that this version can run. */
export function checkPlanFile(value: unknown): Problem[] {
  const format = isRecord(value) ? value.format : undefined;
  if (format !== planFileFormat) {
    return [{ path: ['format'], value: format, message: `this version of opsynth reads '${planFileFormat}'` }];
  }
  const problems = shape([], value);
  return problems.length > 0 ? problems : checkReferences(value as PlanFile);
}
