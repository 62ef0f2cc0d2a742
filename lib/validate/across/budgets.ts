import { valueAt } from '../../kubernetes/field-path';
import type { PodDisruptionBudget, PodDisruptionBudgetSpec } from '../../kubernetes/types';
import type { Field } from '../kinds/field';
import { autoscalersIn, targetsOf } from './autoscalers';
import { describeEntry, type Entry, type Inventory, textAt, type Workload } from './inventory';
import { type PodIndex, usesGeneratedLabels } from './pod-index';

const replicated = ['Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController'];

/** The fewest pods that each autoscaled workload runs, by its index. KEDA's are not known. */
function autoscaledSizes(inventory: Inventory): Map<number, number | undefined> {
  const sizes = new Map<number, number | undefined>();
  for (const scaler of autoscalersIn(inventory)) {
    for (const { index } of targetsOf(inventory, scaler)) sizes.set(index, scaler.object.spec?.minReplicas ?? 1);
  }
  for (const scaler of inventory.ofKind('keda.sh/ScaledObject')) {
    const [target] = inventory.fieldsAt(scaler, 'spec.scaleTargetRef');
    const name = target && textAt(target, 'name');
    for (const kind of replicated) {
      for (const { index } of inventory.find(`apps/${kind}`, scaler.namespace, name)) sizes.set(index, undefined);
    }
  }
  return sizes;
}

/** NaN where the objects do not tell. One predicted workload may stand for many, except under its own operator's budget. */
function podCountOf(
  { object, index, madeBy }: Workload,
  budget: Entry<unknown>,
  autoscaled: ReadonlyMap<number, number | undefined>,
): number {
  if (madeBy !== budget.madeBy || !replicated.includes(object.kind)) return NaN;
  return Number(autoscaled.has(index) ? autoscaled.get(index) : (valueAt(object, ['spec', 'replicas']) ?? 1));
}

/** `count` is NaN where it is not known. */
function checkRoom(spec: Field<PodDisruptionBudgetSpec>, count: number, isAutoscaled: boolean): void {
  const { minAvailable, maxUnavailable } = spec.value ?? {};
  const outcome = 'so no node with one of them can be drained';
  const rule = 'budget-blocks-drain';
  if (count === 0) return;
  if (maxUnavailable === 0 || maxUnavailable === '0%') {
    spec.get('maxUnavailable').warn(rule, `no pod may ever be evicted, ${outcome}`, 'use 1 or more');
  } else if (minAvailable === '100%') {
    spec.get('minAvailable').warn(rule, `no pod may ever be evicted, ${outcome}`, 'use maxUnavailable: 1 instead');
  } else if (minAvailable !== undefined) {
    const needed =
      typeof minAvailable === 'number' ? minAvailable : Math.ceil((parseInt(minAvailable, 10) * count) / 100);
    if (!(needed >= count)) return;
    const pods = `${count} ${count === 1 ? 'pod' : 'pods'}${isAutoscaled ? " at the autoscaler's minimum" : ''}`;
    const message = `it picks ${pods} and lets none go, ${outcome}`;
    spec.get('minAvailable').warn(rule, message, 'run more replicas, or use maxUnavailable: 1 instead');
  }
}

/** Disruption budgets under which the server refuses every eviction. */
export function checkBudgets(inventory: Inventory, pods: PodIndex): void {
  const budgets = inventory.ofKind<PodDisruptionBudget>('policy/PodDisruptionBudget');
  if (budgets.length === 0) return;
  const autoscaled = autoscaledSizes(inventory);
  const guards = new Map<number, Entry<PodDisruptionBudget>>();
  // An operator's own budget goes first, so that the finding is on the one that the user can change.
  for (const entry of budgets.toSorted(
    (left, right) => Number(left.madeBy === undefined) - Number(right.madeBy === undefined),
  )) {
    const spec = inventory.fieldOf(entry).get('spec');
    const selector = spec.value?.selector;
    if (!selector) continue;
    const picked = (!usesGeneratedLabels(selector) && pods.trySelect(entry.namespace, selector)) || [];
    const count =
      picked.length === 0 ? NaN : picked.reduce((sum, workload) => sum + podCountOf(workload, entry, autoscaled), 0);
    // A drain leaves the pods of a DaemonSet where they are.
    if (picked.length > 0 && picked.every(({ object }) => object.kind === 'DaemonSet')) continue;
    checkRoom(
      spec,
      count,
      picked.some(({ index }) => autoscaled.has(index)),
    );

    const shared = picked.find(({ index }) => (guards.get(index) ?? entry).name !== entry.name);
    const other = shared && guards.get(shared.index);
    if (shared && other) {
      const message = `${describeEntry(other)} also picks the pods of ${describeEntry(shared)}, and a pod with two budgets can never be evicted`;
      spec.get('selector').warn('budget-overlap', message, 'keep one budget for them');
    }
    for (const { index } of picked) if (!guards.has(index)) guards.set(index, entry);
  }
}
