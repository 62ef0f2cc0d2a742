import type { Container } from '../../../kubernetes/types';
import { atMostItems, forbidden, oneOf, required, requireOneOf } from '../expect';
import type { Field } from '../field';
import { gated, isOn } from '../gates';

function checkRules(container: Field<Container>, isSidecar: boolean): void {
  const rules = container.get('restartPolicyRules');
  const restartsAll = isOn('RestartAllContainersOnContainerExits', container);
  if (isSidecar && !restartsAll) return forbidden(rules, 'in a sidecar', 'remove them, or target 1.36 or later');
  if (rules.value?.length) required(container.get('restartPolicy'), 'set it, since there are restartPolicyRules');
  atMostItems(rules, 20);
  for (const rule of container.items('restartPolicyRules')) {
    requireOneOf(rule.get('action'), restartsAll ? ['Restart', 'RestartAllContainers'] : ['Restart']);
    const codes = required(rule.get('exitCodes'));
    if (codes.value) requireOneOf(codes.get('operator'), ['In', 'NotIn']);
    atMostItems(codes.get('values'), 255);
  }
}

/** Checks a container's own restartPolicy and rules, and says whether they make it a sidecar. */
export function checkRestarts(container: Field<Container>, isInit: boolean): boolean {
  const policy = container.get('restartPolicy');
  const isSidecar = isInit && policy.value === 'Always';
  if (isOn('ContainerRestartRules', container)) {
    oneOf(policy, ['Always', 'OnFailure', 'Never']);
    checkRules(container, isSidecar);
    return isSidecar;
  }
  gated(container.get('restartPolicyRules'), 'ContainerRestartRules');
  if (isSidecar || policy.value === undefined) return isSidecar;
  if (container.since(34)) {
    gated(policy, 'ContainerRestartRules');
    return false;
  }
  if (isInit) oneOf(policy, ['Always']);
  else policy.refuse('forbidden-field', 'only init containers have a restartPolicy', 'remove it, or set it on the pod');
  // A sidecar is what was meant, so its probes are not a second mistake.
  return isInit;
}
