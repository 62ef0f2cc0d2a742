import { dnsLabel, dnsSubdomain, qualifiedName } from '../../../kubernetes/names';
import type { Pod, PodSpec, PodTemplateSpec } from '../../../kubernetes/types';
import { exactlyOne, forbidden, inRange, matches, maxInt32, oneOf, required, unique } from '../expect';
import type { Field } from '../field';
import { unpadded } from '../formats';
import { gated, gatedLater } from '../gates';
import { checkAnnotations, checkLabels } from '../labels';
import { late } from '../late';
import { checkFinalizers } from '../metadata';
import { checkEphemeralClaimNames, checkVolumes } from '../volume/pod-volumes';
import { checkPodAnnotations } from './annotations';
import { checkContainers } from './container';
import { checkDns } from './dns';
import { checkOperatingSystem } from './operating-system';
import { checkPlacement, type PodLabels } from './placement';
import { checkHostPorts } from './ports';
import { checkPodResources, checkResourceList } from './resources';
import { checkPodSecurityContext } from './security-context';
import { checkToleration } from './tolerations';

export const systemPriorities = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

export const preemptionPolicies = ['PreemptLowerPriority', 'Never'];

function checkPodClaims(spec: Field<PodSpec>): Set<string> {
  const names = new Set<string>();
  if (!spec.value?.resourceClaims?.length || !gated(spec.get('resourceClaims'), 'DynamicResourceAllocation').value)
    return names;
  for (const claim of spec.items('resourceClaims')) {
    const name = required(claim.get('name'));
    matches(name, dnsLabel);
    unique(name, names);
    exactlyOne(claim, ['resourceClaimName', 'resourceClaimTemplateName']);
    matches(claim.get('resourceClaimName'), dnsSubdomain);
    matches(claim.get('resourceClaimTemplateName'), dnsSubdomain);
  }
  return names;
}

function checkScheduling(spec: Field<PodSpec>): void {
  checkLabels(spec.get('nodeSelector'));
  matches(spec.filled('nodeName'), dnsSubdomain);
  matches(spec.filled('priorityClassName'), dnsSubdomain);
  matches(spec.get('runtimeClassName'), dnsSubdomain);
  oneOf(spec.get('preemptionPolicy'), preemptionPolicies);
  spec.items('tolerations').forEach(checkToleration);
  spec.with('overhead', checkResourceList);
  gatedLater(spec, 'GenericWorkload', 'workloadRef', 'schedulingGroup');
  gatedLater(spec, 'EvictionRequestAPI', 'evictionResponders');
  const gates = new Set<string>();
  for (const gate of spec.items('schedulingGates')) {
    matches(required(gate.get('name')), qualifiedName);
    unique(gate.get('name'), gates);
  }
}

/** What the server and its default admission plugins refuse in a Pod, but let pass in a template. */
function checkPodOnly(spec: Field<PodSpec>): void {
  const { priority, priorityClassName, preemptionPolicy, runtimeClassName, overhead, nodeName } = spec.value ?? {};
  for (const container of [...spec.items('initContainers'), ...spec.items('containers')]) {
    matches(container.get('image'), unpadded, 'invalid-value');
  }
  if (nodeName) forbidden(spec.get('schedulingGates'), 'with nodeName');
  const knownPriority = priorityClassName ? systemPriorities.get(priorityClassName) : 0;
  if (priorityClassName?.startsWith('system-')) oneOf(spec.get('priorityClassName'), [...systemPriorities.keys()]);
  if (knownPriority !== undefined) {
    const reason = 'to differ from what the priority class gives';
    if (priority !== knownPriority)
      forbidden(spec.get('priority'), reason, 'remove it, and choose with priorityClassName');
    if (preemptionPolicy === 'Never') forbidden(spec.get('preemptionPolicy'), reason, 'set it on a PriorityClass');
  }
  if (!runtimeClassName && overhead) {
    forbidden(spec.get('overhead'), 'without a runtime class that states it', 'set it on a RuntimeClass');
  }
}

function checkContents(spec: Field<PodSpec>, inPod: PodLabels['inPod'], claimTemplates?: readonly string[]): void {
  if (!spec.value) return void required(spec.get('containers'), 'add a container');
  const asPod = inPod(spec);
  const volumes = checkVolumes(spec, inPod, claimTemplates);
  checkContainers(spec, { spec: spec.value, volumes, resourceClaims: checkPodClaims(spec) });
  forbidden(spec.get('ephemeralContainers'), 'in a new pod', 'add them to a running pod with kubectl debug');
  checkHostPorts(spec, asPod);
  checkPodResources(spec, asPod);
  checkPodSecurityContext(spec);
  checkOperatingSystem(spec);
  checkDns(spec);
  checkScheduling(spec);
  oneOf(spec.filled('restartPolicy'), ['Always', 'OnFailure', 'Never']);
  inRange(spec.get('activeDeadlineSeconds'), 1, maxInt32);
  matches(spec.filled(spec.value.serviceAccountName ? 'serviceAccountName' : 'serviceAccount'), dnsSubdomain);
  for (const gate of spec.items('readinessGates')) matches(required(gate.get('conditionType')), qualifiedName);
  checkPodOnly(asPod);
}

function checkSpec(pod: Field<PodTemplateSpec>, inPod: PodLabels['inPod'], claimTemplates?: readonly string[]): void {
  const spec = pod.get('spec');
  const isTemplate = inPod(spec) !== spec;
  // The pods of a store's shards differ only in their placement.
  const contents = spec.holding(
    spec.value && { ...spec.value, affinity: undefined, topologySpreadConstraints: undefined },
  );
  contents.unlessRepeated([isTemplate, claimTemplates], (field) => checkContents(field, inPod, claimTemplates));
  if (!spec.value) return;
  checkPlacement(spec, { labels: pod.value?.metadata?.labels, inPod });
  checkPodAnnotations(pod.get('metadata').get('annotations'), spec.value, isTemplate);
}

export function checkPod(pod: Field<Pod>): void {
  checkSpec(pod, (field) => field);
  checkEphemeralClaimNames(pod);
}

export function checkTemplateMetadata(template: Field<PodTemplateSpec>): void {
  const metadata = template.get('metadata');
  checkLabels(metadata.get('labels'));
  checkAnnotations(metadata.get('annotations'));
  if (metadata.value?.finalizers) checkFinalizers(late(metadata, 'pod'));
}

/** `claimTemplates` are the volumes that a StatefulSet adds to its pods. */
export function checkTemplateSpec(template: Field<PodTemplateSpec>, claimTemplates?: readonly string[]): void {
  checkSpec(template, (field) => late(field, 'pod'), claimTemplates);
}

export function checkPodTemplate(template: Field<PodTemplateSpec>): void {
  checkTemplateMetadata(template);
  checkTemplateSpec(template);
}
