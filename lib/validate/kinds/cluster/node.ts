import { labelValue, qualifiedName } from '../../../kubernetes/names';
import type { Node, Taint } from '../../../kubernetes/types';
import { checkNetworkPair } from '../addresses';
import { inRange, matches, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { gatedLater } from '../gates';
import { isLike, jsonAnnotation } from '../json-annotation';
import { taintEffects } from '../pod/tolerations';
import { checkAmount } from '../resources';

/** What the taints of nodes and of devices share. */
export function checkTaint(taint: Field<Partial<Record<'key' | 'value' | 'effect', string>>>, effects: string[]): void {
  matches(required(taint.get('key')), qualifiedName);
  matches(taint.get('value'), labelValue, 'invalid-value');
  requireOneOf(taint.get('effect'), effects);
}

function checkTaints(taints: readonly Field<Partial<Record<keyof Taint, string>>>[]): void {
  const seen = new Set<string>();
  for (const taint of taints) {
    checkTaint(taint, taintEffects);
    unique(taint.holding(`${taint.value?.key} ${taint.value?.effect}`), seen, 'key and effect');
  }
}

function checkTaintsAnnotation(node: Field<Node>): void {
  const key = 'scheduler.alpha.kubernetes.io/taints';
  const annotation = jsonAnnotation(node.get('metadata').get('annotations'), key);
  const taints = annotation.value;
  if (isLike(taints, [{ key: '', value: '', effect: '' }])) {
    checkTaints(taints.map((taint, index) => annotation.below([index]).holding(taint)));
  } else if (node.value?.metadata?.annotations?.[key] && taints !== null && !Array.isArray(taints)) {
    annotation.refuse('invalid-annotation', 'not a JSON list of taints', 'use spec.taints');
  }
}

function checkAvoidedPods(node: Field<Node>): void {
  const key = 'scheduler.alpha.kubernetes.io/preferAvoidPods';
  if (!node.value?.metadata?.annotations?.[key]) return;
  const annotation = jsonAnnotation(node.get('metadata').get('annotations'), key);
  const given = annotation.value;
  if (given === undefined) return annotation.refuse('invalid-annotation', 'not JSON', 'remove it, and use a taint');
  if (!isLike(given, { preferAvoidPods: [{ podSignature: { podController: { controller: true } } }] })) return;
  for (const entry of annotation.holding(given).items('preferAvoidPods'))
    required(entry.get('podSignature').get('podController').filled('controller'), 'set it to true');
}

export function checkNode(node: Field<Node>): void {
  const spec = node.get('spec');
  checkTaints(spec.items('taints'));
  checkTaintsAnnotation(node);
  checkAvoidedPods(node);
  gatedLater(spec, 'InPlacePodVerticalScalingSchedulerPreemption', 'podPreemptionPolicy');
  // Where the two disagree, the older field wins and the list is dropped.
  const [range, ranges] = [spec.filled('podCIDR'), spec.items('podCIDRs')];
  checkNetworkPair(range.value && range.value !== ranges[0]?.value ? [range] : ranges, 'any');
  // Unlike that of other kinds, the status of a new Node is kept.
  for (const key of ['capacity', 'allocatable'] as const) {
    for (const entry of node.get('status').get(key).entries()) checkAmount(entry, entry.key);
  }
  if (node.since(34)) inRange(node.get('status').get('nodeInfo').get('swap').get('capacity'), 1);
}
