import { isBuiltInNamespaced } from '../../kubernetes/scope';
import type { LabelSelector } from '../../kubernetes/types';
import { findMismatch, type Labels } from '../kinds/labels';
import { jobNameLabels, jobUidLabels } from '../kinds/workload/job';
import { append, type Inventory, type Workload } from './inventory';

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

function labelsOf({ template }: Workload): Labels {
  return template.metadata?.labels ?? {};
}

/** Finds the workloads that a selector picks, through the rarest of its labels. */
export class PodIndex {
  private readonly byNamespace = new Map<string, Workload[]>();
  private readonly byLabel = new Map<string, Workload[]>();

  /** Namespace and name of custom resources. An operator tends to label the pods that it makes with that name. */
  private readonly possibleOwners = new Set<string>();

  constructor({ entries, workloads }: Inventory) {
    for (const { object, namespace, name } of entries) {
      if (isBuiltInNamespaced(object) === undefined) this.possibleOwners.add(`${namespace} ${name}`);
    }
    for (const workload of workloads) {
      const labels = labelsOf(workload);
      this.possibleOwners.delete(`${workload.namespace} ${workload.name}`);
      append(this.byNamespace, workload.namespace, workload);
      for (const key of Object.keys(labels))
        append(this.byLabel, `${workload.namespace} ${key} ${labels[key]}`, workload);
    }
  }

  hasWorkloads(namespace: string): boolean {
    return this.byNamespace.has(namespace);
  }

  /** Undefined if the answer cannot be known here. */
  trySelect(namespace: string, selector: LabelSelector): Workload[] | undefined {
    const stated = Object.entries(selector.matchLabels ?? {}).filter(([key]) => !generatedKeys.has(key));
    const matchExpressions = selector.matchExpressions?.filter(({ key }) => !generatedKeys.has(key));
    let candidates = this.byNamespace.get(namespace) ?? [];
    for (const [key, value] of stated) {
      const labelled = this.byLabel.get(`${namespace} ${key} ${value}`) ?? [];
      if (labelled.length < candidates.length) candidates = labelled;
    }
    if (candidates.length > maxCandidates) return undefined;
    if (stated.some(([, value]) => this.possibleOwners.has(`${namespace} ${value}`))) return undefined;
    const known = { matchLabels: Object.fromEntries(stated), matchExpressions };
    return candidates.filter((workload) => findMismatch(known, labelsOf(workload)) === undefined);
  }
}
