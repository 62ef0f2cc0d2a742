import { describeObject } from '../../kubernetes/object';
import { suggestName } from '../../kubernetes/suggest';
import type {
  ContainerPort,
  LabelSelector,
  NetworkPolicy,
  NetworkPolicySpec,
  PodDisruptionBudget,
  Service,
  ServicePort,
} from '../../kubernetes/types';
import type { Field } from '../kinds/field';
import { isEmptySelector } from '../kinds/labels';
import type { Inventory, Workload } from './inventory';
import type { PodIndex } from './pod-index';

/** The workloads that a selector picks. A namespace with none is taken to get its pods from elsewhere. */
function select(field: Field<LabelSelector>, namespace: string, pods: PodIndex): Workload[] {
  if (!field.value || isEmptySelector(field.value) || !pods.hasWorkloads(namespace)) return [];
  const picked = pods.trySelect(namespace, field.value);
  if (picked?.length === 0) {
    const fix = "use labels of a workload's pod template, or suppress this rule if the pods come from elsewhere";
    field.warn('selector-matches-nothing', 'picks none of the pods that these objects run in its namespace', fix);
  }
  return picked ?? [];
}

function portsOf({ template }: Workload): ContainerPort[] {
  const { containers = [], initContainers = [] } = template.spec ?? {};
  return [...containers, ...initContainers].flatMap(({ ports = [] }) => ports);
}

function checkTargetPort(
  port: Field<ServicePort>,
  workload: Workload,
  declared: readonly ContainerPort[],
  isComplete: boolean,
): void {
  const field = port.value?.targetPort ? port.get('targetPort') : port.get('port');
  const target = field.value;
  const protocol = port.value?.protocol || 'TCP';
  const usable = declared.filter((each) => (each.protocol || 'TCP') === protocol);
  if (usable.some(({ name, containerPort }) => target === name || target === containerPort)) return;
  const owner = describeObject(workload.object);
  if (typeof target === 'string') {
    const names = usable.flatMap(({ name }) => name ?? []);
    const fix = names.length > 0 ? suggestName(target, names) : "name the container's port, or use its number";
    field.warn('target-port-matches-nothing', `${owner} has no ${protocol} port of this name`, fix);
  } else if (isComplete && target !== undefined) {
    const fix = 'set targetPort to a port of the container, or declare this one there';
    field.warn('target-port-matches-nothing', `${owner} declares other ports, but not ${target}/${protocol}`, fix);
  }
}

/** A policy's port name is looked up in the pod that takes the traffic. */
function checkPolicyPorts(policy: Field<NetworkPolicySpec>, picked: readonly Workload[]): void {
  if (picked.length === 0 || picked.some(({ madeBy }) => madeBy !== undefined)) return;
  const names = picked.flatMap(portsOf).flatMap(({ name }) => name ?? []);
  for (const rule of policy.items('ingress')) {
    for (const port of rule.items('ports').map((each) => each.get('port'))) {
      if (typeof port.value !== 'string' || names.includes(port.value)) continue;
      const message = 'no pod that the policy picks has a port of this name, so this lets nothing in';
      port.warn(
        'target-port-matches-nothing',
        message,
        names.length > 0 ? suggestName(port.value, names) : 'use its number',
      );
    }
  }
}

export function checkSelectors(inventory: Inventory, pods: PodIndex): void {
  for (const entry of inventory.ofKind<Service>('/Service')) {
    const spec = inventory.fieldOf(entry).get('spec');
    if (spec.value?.type === 'ExternalName') continue;
    const picked = select(spec.get('selector').holding({ matchLabels: spec.value?.selector }), entry.namespace, pods);
    if (!picked[0]) continue;
    const declared = picked.map(portsOf);
    // A number works undeclared, so it is doubted only where the pods do declare their ports.
    const isComplete = declared.every((ports) => ports.length > 0);
    const all = declared.flat();
    for (const port of spec.items('ports')) checkTargetPort(port, picked[0], all, isComplete);
  }
  for (const entry of inventory.ofKind<PodDisruptionBudget>('policy/PodDisruptionBudget')) {
    select(inventory.fieldOf(entry).get('spec').get('selector'), entry.namespace, pods);
  }
  for (const entry of inventory.ofKind<NetworkPolicy>('networking.k8s.io/NetworkPolicy')) {
    const spec = inventory.fieldOf(entry).get('spec');
    checkPolicyPorts(spec, select(spec.get('podSelector'), entry.namespace, pods));
  }
}
