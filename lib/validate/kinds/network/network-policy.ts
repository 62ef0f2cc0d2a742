import type { IPBlock, NetworkPolicy, NetworkPolicyPeer, NetworkPolicyPort } from '../../../kubernetes/types';
import { checkNetwork, checkPortNumberOrName, contains, protocols } from '../addresses';
import { atMostItems, forbidden, inRange, oneOf, required } from '../expect';
import type { Field } from '../field';
import { checkSelector } from '../labels';

function checkPort(entry: Field<NetworkPolicyPort>): void {
  const port = entry.value?.port;
  oneOf(entry.get('protocol'), protocols);
  checkPortNumberOrName(entry.get('port'));
  if (typeof port === 'number') inRange(entry.get('endPort'), port, 65535);
  else forbidden(entry.get('endPort'), 'unless port is a number');
}

function checkBlock(block: Field<IPBlock>): void {
  const outer = checkNetwork(required(block.get('cidr')));
  for (const exception of block.items('except')) {
    const inner = checkNetwork(exception);
    if (!outer || !inner || (inner.prefix > outer.prefix && contains(outer, inner))) continue;
    exception.refuse('invalid-address', `not a part of ${block.value?.cidr}`, 'use a smaller range inside it');
  }
}

function checkPeer(peer: Field<NetworkPolicyPeer>): void {
  const hasSelector = peer.value?.podSelector ?? peer.value?.namespaceSelector;
  checkSelector(peer.get('podSelector'));
  checkSelector(peer.get('namespaceSelector'));
  peer.with('ipBlock', checkBlock);
  if (hasSelector) forbidden(peer.get('ipBlock'), 'beside a selector', 'make it an entry of its own');
  else if (!peer.value?.ipBlock)
    peer.refuse('required-field', 'incomplete', 'set podSelector, namespaceSelector or ipBlock');
}

export function checkNetworkPolicy(policy: Field<NetworkPolicy>): void {
  const spec = policy.get('spec');
  checkSelector(spec.get('podSelector'));
  for (const rule of spec.items('ingress')) {
    rule.items('ports').forEach(checkPort);
    rule.items('from').forEach(checkPeer);
  }
  for (const rule of spec.items('egress')) {
    rule.items('ports').forEach(checkPort);
    rule.items('to').forEach(checkPeer);
  }
  atMostItems(spec.get('policyTypes'), 2);
  for (const type of spec.items('policyTypes')) oneOf(type, ['Ingress', 'Egress']);
}
