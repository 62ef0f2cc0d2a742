import { portName } from '../../../kubernetes/names';
import type { Container, PodSpec } from '../../../kubernetes/types';
import { checkPortNumber, protocols } from '../addresses';
import { matches, oneOf, required, unique } from '../expect';
import type { Field } from '../field';

export function checkPorts(container: Field<Container>): void {
  const names = new Set<string>();
  for (const port of container.items('ports')) {
    matches(port.filled('name'), portName);
    unique(port.filled('name'), names);
    checkPortNumber(required(port.get('containerPort')));
    checkPortNumber(port.filled('hostPort'));
    oneOf(port.filled('protocol'), protocols);
  }
}

/** Containers that run together cannot share a port of the node. `asPod` has the same containers. */
function checkConflicts(containers: readonly Field<Container>[], asPod: readonly Field<Container>[]): void {
  const stated = new Set<string>();
  const taken = new Set<string>();
  containers.forEach((container, index) => {
    const portsInPod = asPod[index]?.items('ports');
    container.items('ports').forEach((port, position) => {
      const { hostPort, containerPort, hostIP = '', protocol } = port.value ?? {};
      // On the host's network, a Pod's hostPort defaults to its containerPort.
      const inPod = portsInPod?.[position];
      if (!hostPort && !inPod) return;
      const key = `${protocol || 'TCP'}/${hostIP}/${hostPort || containerPort}`;
      const message = 'an earlier entry takes the same port of the node';
      if (hostPort && stated.has(key)) port.get('hostPort').refuse('duplicate-value', message, 'use another port');
      else if (taken.has(key)) inPod?.get('containerPort').refuse('duplicate-value', message, 'use another port');
      if (hostPort) stated.add(key);
      taken.add(key);
    });
  });
}

export function checkHostPorts(spec: Field<PodSpec>, asPod: Field<PodSpec>): void {
  const hostNetwork = spec.value?.hostNetwork === true;
  const containers = spec.items('containers');
  checkConflicts(containers, hostNetwork ? asPod.items('containers') : []);
  for (const container of spec.items('initContainers')) checkConflicts([container], []);
  if (!hostNetwork) return;
  for (const port of containers.flatMap((container) => container.items('ports'))) {
    const { hostPort, containerPort } = port.value ?? {};
    if (!hostPort || hostPort === containerPort) continue;
    port
      .get('hostPort')
      .refuse('conflicting-fields', 'differs from containerPort, though hostNetwork is on', 'remove hostPort');
  }
}
