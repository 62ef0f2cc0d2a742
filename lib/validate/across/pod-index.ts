import { append } from '../../kubernetes/json';
import { isCustom } from '../../kubernetes/scope';
import type { LabelSelector } from '../../kubernetes/types';
import { findMismatch, type Labels } from '../kinds/labels';
import { jobNameLabels, jobUidLabels } from '../kinds/workload/job';
import type { Inventory, Workload } from './inventory';
import { Lookup } from './lookup';

/** Labels that controllers add to pods, with values that are known only in a cluster. */
const generatedKeys = new Set([
  ...jobNameLabels,
  ...jobUidLabels,
  'batch.kubernetes.io/job-completion-index',
  'pod-template-hash',
  'pod-template-generation',
  'controller-revision-hash',
  'statefulset.kubernetes.io/pod-name',
  'apps.kubernetes.io/pod-index',
]);

// Bounds the work for one selector, so that the whole stays linear. Past it, nothing is claimed.
const maxCandidates = 200;

/** Whether a selector picks some of a workload's pods only, or pods of whichever workload. */
export function usesGeneratedLabels({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  return [...Object.keys(matchLabels), ...matchExpressions.map(({ key }) => key)].some((key) => generatedKeys.has(key));
}

function labelsOf({ template }: Workload): Labels {
  return template.metadata?.labels ?? {};
}

/** Finds the workloads that a selector picks, through the rarest of its labels. */
export class PodIndex {
  private readonly byNamespace = new Map<string, Workload[]>();
  private readonly byLabel = new Lookup<Workload>();
  private readonly predictedByLabel = new Lookup<Workload>();

  /** Namespace and name of custom resources. An operator tends to label the pods that it makes with that name. */
  private readonly possibleOwners = new Set<string>();

  /** For those whose pods are predicted: the pods' labels, which show under which keys the name does not stand. */
  private readonly predictedLabels = new Map<string, Labels[]>();

  constructor({ entries, workloads }: Inventory) {
    for (const { object, namespace, name } of entries) {
      if (isCustom(object)) this.possibleOwners.add(`${namespace} ${name}`);
    }
    for (const workload of workloads) {
      const labels = labelsOf(workload);
      const owner = workload.madeBy === undefined ? undefined : entries[workload.madeBy];
      if (owner) append(this.predictedLabels, `${owner.namespace} ${owner.name}`, labels);
      else this.possibleOwners.delete(`${workload.namespace} ${workload.name}`);
      append(this.byNamespace, workload.namespace, workload);
      for (const [key, value] of Object.entries(labels)) {
        this.byLabel.add(workload.namespace, key, value, workload);
        if (workload.madeBy !== undefined) this.predictedByLabel.add(workload.namespace, key, value, workload);
      }
    }
  }

  hasWorkloads(namespace: string): boolean {
    return this.byNamespace.has(namespace);
  }

  /** Undefined if the answer cannot be known here. */
  trySelect(namespace: string, selector: LabelSelector): Workload[] | undefined {
    const stated = Object.entries(selector.matchLabels ?? {}).filter(([key]) => !generatedKeys.has(key));
    const matchExpressions = selector.matchExpressions?.filter(({ key }) => !generatedKeys.has(key));
    let candidates: readonly Workload[] = this.byNamespace.get(namespace) ?? [];
    for (const [key, value] of stated) {
      const labelled = this.byLabel.get(namespace, key, value) ?? [];
      if (labelled.length < candidates.length) candidates = labelled;
    }
    if (candidates.length > maxCandidates) return undefined;
    const known = { matchLabels: Object.fromEntries(stated), matchExpressions };
    const picked = candidates.filter((workload) => findMismatch(known, labelsOf(workload)) === undefined);
    if (picked.some(({ madeBy }) => madeBy !== undefined)) return picked;
    return stated.some(([key, value]) => this.mayComeFromOperator(namespace, key, value)) ? undefined : picked;
  }

  private mayComeFromOperator(namespace: string, key: string, value: string): boolean {
    // A prediction may stand for many pods, and an operator may add labels as it runs.
    const isPredicted = this.predictedByLabel.get(namespace, key, value) !== undefined;
    const predicted = this.predictedLabels.get(`${namespace} ${value}`);
    const hasOtherValue = predicted?.every((labels) => Object.hasOwn(labels, key));
    return isPredicted || (this.possibleOwners.has(`${namespace} ${value}`) && !hasOtherValue);
  }
}
