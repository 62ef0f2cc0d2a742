import { dnsLabel } from '../../../kubernetes/names';
import type { PriorityClass, RuntimeClass } from '../../../kubernetes/types';
import { inRange, matches, maxInt32, oneOf, required, unique } from '../expect';
import type { Field } from '../field';
import { checkLabels } from '../labels';
import { preemptionPolicies, systemPriorities } from '../pod/pod';
import { checkResourceList } from '../pod/resources';
import { checkToleration } from '../pod/tolerations';

export function checkPriorityClass(priorityClass: Field<PriorityClass>): void {
  const { metadata, value, globalDefault } = priorityClass.value ?? {};
  const name = metadata?.name ?? '';
  oneOf(priorityClass.get('preemptionPolicy'), preemptionPolicies);
  if (!name.startsWith('system-')) inRange(priorityClass.get('value'), -maxInt32 - 1, 1_000_000_000);
  else if (systemPriorities.get(name) !== (value ?? 0) || globalDefault) {
    priorityClass
      .get('metadata')
      .get('name')
      .refuse('invalid-name', "names that start with system- are kept for Kubernetes' own classes", 'use another name');
  }
}

export function checkRuntimeClass(runtimeClass: Field<RuntimeClass>): void {
  matches(required(runtimeClass.get('handler')), dnsLabel);
  runtimeClass.get('overhead').with('podFixed', checkResourceList);
  const scheduling = runtimeClass.get('scheduling');
  checkLabels(scheduling.get('nodeSelector'));
  const seen = new Set<string>();
  for (const toleration of scheduling.items('tolerations')) {
    const { key = '', operator = '', value = '', effect = '' } = toleration.value ?? {};
    checkToleration(toleration);
    unique(toleration.holding(JSON.stringify([key, operator, value, effect])), seen, 'key, operator, value and effect');
  }
}
