import { dnsLabel } from '../../../kubernetes/names';
import type { StatefulSet, StatefulSetSpec } from '../../../kubernetes/types';
import { countOrPercent, forbidden, matches, notNegative, oneOf, required } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';
import { checkAnnotations, checkLabels } from '../labels';
import { late } from '../late';
import { checkFinalizers } from '../metadata';
import { checkTemplateMetadata, checkTemplateSpec } from '../pod/pod';
import { checkClaimSpec, checkStoredClaimSpec } from '../storage/claim';
import { checkOwnSelector, checkRunsForever } from './replicated';

// A pod's label controller-revision-hash holds the name, a dash and up to 10 characters, and may have 63.
const maxNameLength = 52;

function checkPolicies(spec: Field<StatefulSetSpec>): void {
  oneOf(spec.filled('podManagementPolicy'), ['OrderedReady', 'Parallel']);
  const retention = spec.get('persistentVolumeClaimRetentionPolicy');
  for (const key of ['whenDeleted', 'whenScaled'] as const) oneOf(retention.filled(key), ['Retain', 'Delete']);
  const strategy = spec.get('updateStrategy');
  const rollingUpdate = strategy.get('rollingUpdate');
  oneOf(strategy.filled('type'), ['RollingUpdate', 'OnDelete']);
  if (strategy.value?.type === 'OnDelete') return forbidden(rollingUpdate, 'with the OnDelete strategy');
  notNegative(rollingUpdate, 'partition');
  const maxUnavailable = gated(rollingUpdate.get('maxUnavailable'), 'MaxUnavailableStatefulSet');
  if (countOrPercent(maxUnavailable, 100) === 0)
    maxUnavailable.refuse('out-of-range', 'no pod could roll', 'use 1 or more');
}

function checkClaimTemplates(spec: Field<StatefulSetSpec>): string[] {
  return spec.items('volumeClaimTemplates').map((template) => {
    const metadata = template.get('metadata');
    // Each becomes a volume of the pod, under the same name.
    matches(required((spec.since(34) ? metadata : late(metadata, 'pod')).get('name')), dnsLabel);
    const inClaim = late(metadata, 'claim');
    checkLabels(inClaim.get('labels'));
    checkAnnotations(inClaim.get('annotations'));
    checkFinalizers(inClaim);
    if (spec.since(34)) checkClaimSpec(template.get('spec'));
    else checkStoredClaimSpec(late(template.get('spec'), 'claim'));
    return metadata.value?.name ?? '';
  });
}

export function checkStatefulSet(statefulSet: Field<StatefulSet>): void {
  const spec = statefulSet.get('spec');
  const name = statefulSet.get('metadata').get('name');
  if (name.value && name.value.length > maxNameLength && dnsLabel.test(name.value)) {
    const message = 'with a hash added, the name is too long for their label controller-revision-hash';
    late(name, 'pod').refuse('invalid-name', message, `use at most ${maxNameLength} characters`);
  }
  notNegative(spec, 'replicas', 'minReadySeconds');
  notNegative(spec.get('ordinals'), 'start');
  checkOwnSelector(spec);
  checkPolicies(spec);
  matches((spec.since(33) ? spec : late(spec, 'pod')).filled('serviceName'), dnsLabel);
  const claims = checkClaimTemplates(spec);
  const template = spec.get('template');
  checkTemplateMetadata(template);
  checkRunsForever(template);
  const podSpec = template.value?.spec;
  // The controller sets each pod's host name and subdomain itself.
  const asMade = template.holding({ ...template.value, spec: podSpec && { ...podSpec, hostname: '', subdomain: '' } });
  checkTemplateSpec(spec.since(34) ? asMade : late(asMade, 'pod'), claims);
}
