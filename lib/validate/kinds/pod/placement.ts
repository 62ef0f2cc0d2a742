import { own } from '../../../kubernetes/json';
import { dnsLabel, qualifiedName } from '../../../kubernetes/names';
import type {
  LabelSelector,
  NodeAffinity,
  PodAffinity,
  PodAffinityTerm,
  PodSpec,
  TopologySpreadConstraint,
} from '../../../kubernetes/types';
import { forbidden, inRange, matches, oneOf, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';
import { checkSelector, type Labels } from '../labels';
import { checkNodeSelector, checkNodeSelectorTerm } from './node-selector';

/** What placement rules need to know of the Pod that will be made. */
export interface PodLabels {
  readonly labels: Labels | undefined;
  /** Marks a field whose errors show only in a Pod. */
  readonly inPod: <T>(field: Field<T>) => Field<T>;
}

type Term = PodAffinityTerm | TopologySpreadConstraint;

function usesOf(key: string, { matchLabels, matchExpressions = [] }: LabelSelector): number {
  return matchExpressions.filter((each) => each.key === key).length + (own(matchLabels, key) === undefined ? 0 : 1);
}

/** Where the server merges these keys into a Pod's selector, it objects only to a key that ends up there twice. */
function checkMatchLabelKeys(term: Field<Term>, pod: PodLabels, isMerged: boolean): void {
  const selector = term.value?.labelSelector;
  if (!selector) return forbidden(term.get('matchLabelKeys'), 'without a labelSelector', 'add a labelSelector');
  const merged = new Set<string>();
  for (const field of term.items('matchLabelKeys')) {
    const key = field.value ?? '';
    matches(field, qualifiedName, 'invalid-selector');
    const uses = usesOf(key, selector);
    const message = 'labelSelector already has this key';
    if (uses > (isMerged ? 1 : 0)) field.refuse('invalid-selector', message, 'remove it from one of them');
    else if (isMerged && (uses > 0 || merged.has(key)) && own(pod.labels, key) !== undefined) {
      pod.inPod(field).refuse('invalid-selector', message, 'remove it from one of them');
    }
    merged.add(key);
  }
}

function checkAffinityTerm(term: Field<PodAffinityTerm>, pod: PodLabels): void {
  checkSelector(term.get('labelSelector'));
  checkSelector(term.get('namespaceSelector'));
  for (const namespace of term.items('namespaces')) matches(namespace, dnsLabel);
  matches(required(term.get('topologyKey')), qualifiedName);
  if (gated(term.get('matchLabelKeys'), 'MatchLabelKeysInPodAffinity').value) checkMatchLabelKeys(term, pod, true);
  const mismatchKeys = gated(term.get('mismatchLabelKeys'), 'MatchLabelKeysInPodAffinity');
  if (!mismatchKeys.value) return;
  if (!term.value?.labelSelector) forbidden(mismatchKeys, 'without a labelSelector', 'add a labelSelector');
  const matchKeys = new Set(term.value?.matchLabelKeys);
  for (const key of term.items('mismatchLabelKeys')) {
    matches(key, qualifiedName, 'invalid-selector');
    if (matchKeys.has(key.value ?? ''))
      key.refuse('invalid-selector', 'matchLabelKeys has this key too', 'remove it from one of them');
  }
}

function checkPodAffinity(affinity: Field<PodAffinity>, pod: PodLabels): void {
  for (const term of affinity.items('requiredDuringSchedulingIgnoredDuringExecution')) checkAffinityTerm(term, pod);
  for (const weighted of affinity.items('preferredDuringSchedulingIgnoredDuringExecution')) {
    inRange(required(weighted.get('weight')), 1, 100);
    checkAffinityTerm(weighted.get('podAffinityTerm'), pod);
  }
}

function checkNodeAffinity(affinity: Field<NodeAffinity>): void {
  affinity.with('requiredDuringSchedulingIgnoredDuringExecution', checkNodeSelector);
  for (const weighted of affinity.items('preferredDuringSchedulingIgnoredDuringExecution')) {
    inRange(required(weighted.get('weight')), 1, 100);
    checkNodeSelectorTerm(weighted.get('preference'), false);
  }
}

function checkSpread(spec: Field<PodSpec>, pod: PodLabels): void {
  const seen = new Set<string>();
  for (const constraint of spec.items('topologySpreadConstraints')) {
    const { topologyKey, whenUnsatisfiable } = constraint.value ?? {};
    inRange(required(constraint.get('maxSkew')), 1);
    required(constraint.get('topologyKey'));
    requireOneOf(constraint.get('whenUnsatisfiable'), ['DoNotSchedule', 'ScheduleAnyway']);
    unique(constraint.holding(`${whenUnsatisfiable} ${topologyKey}`), seen, 'topologyKey and whenUnsatisfiable');
    inRange(constraint.get('minDomains'), 1);
    if (whenUnsatisfiable === 'ScheduleAnyway') forbidden(constraint.get('minDomains'), 'with ScheduleAnyway');
    oneOf(constraint.get('nodeAffinityPolicy'), ['Honor', 'Ignore']);
    oneOf(constraint.get('nodeTaintsPolicy'), ['Honor', 'Ignore']);
    checkSelector(constraint.get('labelSelector'));
    checkMatchLabelKeys(constraint, pod, spec.since(34));
  }
}

export function checkPlacement(spec: Field<PodSpec>, pod: PodLabels): void {
  spec.with('affinity', (affinity) => {
    affinity.with('nodeAffinity', checkNodeAffinity);
    affinity.with('podAffinity', (terms) => checkPodAffinity(terms, pod));
    affinity.with('podAntiAffinity', (terms) => checkPodAffinity(terms, pod));
  });
  checkSpread(spec, pod);
}
