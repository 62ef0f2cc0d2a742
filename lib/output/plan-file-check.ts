import { checkHealthShape, strategy, taskShapeOf } from '../bundle/check-plan-props';
import { isRecord } from '../kubernetes/json';
import { type Problem, under } from '../kubernetes/problem';
import { checkBundle, findPlanCycles } from '../plan/check-plans';
import { type PlanFile, planFileFormat, type StoredBundle } from '../plan/plan-file';
import { appId, type Bundle } from '../plan/program';
import {
  allOf,
  anything,
  fragment,
  including,
  kubernetesObject,
  listOf,
  mapOf,
  satisfying,
  text,
  wholeNumber,
} from '../props/checks';

// A plan file is generated, but a merge or an editor may have been at it since.

const texts = listOf(text);
// Unlike a plan in props, a derived one may be empty, and its names are as long as construct paths make them.
const step = including({ name: text, tasks: texts, timeoutSeconds: wholeNumber(1, Infinity) }, 'name', 'tasks');
const phase = including({ name: text, strategy, steps: listOf(step) }, 'name', 'steps');
const bundleFields = {
  id: text,
  name: text,
  namespace: text,
  metadata: including({ version: text, kubernetesVersion: text }),
  parameters: mapOf(anything, including({ enum: satisfying(Array.isArray, 'use a list') })),
  plans: mapOf(anything, including({ strategy, phases: listOf(phase) }, 'phases')),
  tasks: mapOf(anything, taskShapeOf(text, text)),
  deployed: texts,
  keep: texts,
  noPrune: texts,
  onDemand: mapOf(anything, allOf(kubernetesObject, including({ metadata: fragment }, 'metadata'))),
};
const storedBundle = including(bundleFields, 'id', 'name', 'namespace', 'plans');
const shape = including({ health: listOf(checkHealthShape), bundles: listOf(storedBundle) }, 'bundles');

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
    return under(['bundles', index], [...checkBundle(bundle, bundles), ...unknown, ...noDeploy]);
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
