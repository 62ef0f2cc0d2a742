import { dnsLabel, dnsSubdomain, qualifiedName } from '../../../kubernetes/names';
import type { NodeSelector, Taint } from '../../../kubernetes/types';
import { checkTaint } from '../cluster/node';
import {
  atMostBytes,
  atMostItems,
  atMostOne,
  exactlyOne,
  forbidden,
  inRange,
  matches,
  required,
  unique,
} from '../expect';
import type { Field } from '../field';
import { csiDriverName } from '../formats';
import { gated, gatedLater, isOn } from '../gates';
import { checkNodeSelector } from '../pod/node-selector';
import { type Capacity, checkRequestPolicy } from './capacity';
import { attributeName, poolName, semanticVersion } from './names';

interface OnNodes {
  readonly nodeName?: string;
  readonly nodeSelector?: NodeSelector;
  readonly allNodes?: boolean;
  readonly perDeviceNodeSelection?: boolean;
}

interface Counters {
  readonly name?: string;
  readonly counterSet?: string;
  readonly counters?: Readonly<Record<string, object>>;
}

interface Attribute {
  readonly int?: number;
  readonly bool?: boolean;
  readonly string?: string;
  readonly version?: string;
}

interface Device extends OnNodes {
  readonly name?: string;
  readonly attributes?: Readonly<Record<string, Attribute>>;
  readonly capacity?: Readonly<Record<string, Capacity>>;
  readonly allowMultipleAllocations?: boolean;
  readonly taints?: readonly Taint[];
  readonly consumesCounters?: readonly Counters[];
  readonly bindsToNode?: boolean;
  readonly bindingConditions?: readonly string[];
  readonly bindingFailureConditions?: readonly string[];
}

interface SliceSpec extends OnNodes {
  readonly driver?: string;
  readonly pool?: { readonly name?: string; readonly generation?: number; readonly resourceSliceCount?: number };
  readonly devices?: readonly Device[];
  readonly sharedCounters?: readonly Counters[];
}

interface TaintRuleSpec {
  readonly taint?: Taint;
  readonly deviceSelector?: Partial<Record<'driver' | 'pool' | 'device', string>>;
}

const nodeKeys = ['nodeName', 'nodeSelector', 'allNodes'] as const;
const effects = ['NoSchedule', 'NoExecute', 'None'];

function checkNodes(owner: Field<OnNodes>, keys: readonly (keyof OnNodes)[]): void {
  const switchedOff = keys.find((key) => owner.value?.[key] === false);
  if (switchedOff) owner.get(switchedOff).refuse('invalid-value', 'may only be true', 'remove it');
  else exactlyOne(owner, keys);
  matches(owner.get('nodeName'), dnsSubdomain);
  owner.with('nodeSelector', checkNodeSelector);
}

function checkCounters(list: Field<readonly Counters[]>, key: 'name' | 'counterSet', max: number): void {
  const names = new Set<string>();
  atMostItems(list, max);
  list.value?.forEach((value, index) => {
    const set = list.below([index]).holding(value);
    matches(required(set.get(key)), dnsLabel);
    unique(set.get(key), names);
    const counters = set.get('counters');
    atMostItems(required(counters.holding(Object.keys(counters.value ?? {})), 'add a counter'), 32);
    for (const counter of counters.entries()) matches(counter.holding(counter.key), dnsLabel);
    gatedLater(set, 'DRADeviceCompatibilityGroups', 'compatibilityGroups');
  });
}

function checkAttribute(attribute: Field<Attribute>): void {
  const { string, version, ...others } = attribute.value ?? {};
  // Here an empty text is a value.
  const given = { ...others, string: string?.length, version: version?.length };
  exactlyOne(attribute.holding(given), ['int', 'bool', 'string', 'version']);
  atMostBytes(attribute.get('string'), 64);
  matches(attribute.get('version'), semanticVersion, 'invalid-value');
  gatedLater(attribute, 'DRAListTypeAttributes', 'ints', 'bools', 'strings', 'versions');
}

function checkProperties(device: Field<Device>): void {
  const [attributes, capacities] = [device.get('attributes').entries(), device.get('capacity').entries()];
  if (attributes.length + capacities.length > 32) {
    device.refuse('too-large', 'has too many attributes and capacities', 'keep at most 32 in all');
  }
  for (const entry of [...attributes, ...capacities]) matches(entry.holding(entry.key), attributeName);
  attributes.forEach(checkAttribute);
  const isShared = gated(device.get('allowMultipleAllocations'), 'DRAConsumableCapacity').value;
  for (const capacity of capacities) {
    const policy = gated(capacity.get('requestPolicy'), 'DRAConsumableCapacity');
    if (isShared) checkRequestPolicy(capacity);
    else forbidden(policy, 'without allowMultipleAllocations');
  }
}

function checkBindingConditions(device: Field<Device>): void {
  gated(device.get('bindsToNode'), 'DRADeviceBindingConditions');
  const keys = ['bindingConditions', 'bindingFailureConditions'] as const;
  if (!keys.map((key) => gated(device.get(key), 'DRADeviceBindingConditions')).some(({ value }) => value?.length))
    return;
  const seen = new Set<string>();
  for (const key of keys) {
    atMostItems(required(device.get(key), 'give both lists of conditions, or neither'), 4);
    for (const condition of device.items(key)) {
      matches(condition, qualifiedName);
      unique(condition, seen, 'condition');
    }
  }
}

function checkDevice(device: Field<Device>, choosesNodes: boolean): void {
  checkProperties(device);
  checkBindingConditions(device);
  const taints = gated(device.get('taints'), 'DRADeviceTaints');
  atMostItems(taints, 16);
  if (taints.value) for (const taint of device.items('taints')) checkTaint(taint, effects);
  checkCounters(gated(device.get('consumesCounters'), 'DRAPartitionableDevices'), 'counterSet', 2);
  gatedLater(device, 'DRANodeAllocatableResources', 'nodeAllocatableResourceMappings', 'nodeAllocatableResources');
  if (choosesNodes) return checkNodes(device, nodeKeys);
  for (const key of nodeKeys)
    forbidden(gated(device.get(key), 'DRAPartitionableDevices'), 'without perDeviceNodeSelection');
}

export function checkResourceSlice(slice: Field<{ readonly spec?: SliceSpec }>): void {
  const spec = slice.get('spec');
  const pool = spec.get('pool');
  matches(required(spec.get('driver')), csiDriverName);
  matches(required(pool.get('name')), poolName);
  inRange(pool.get('generation'), 0);
  inRange(required(pool.get('resourceSliceCount')), 1);
  const hasParts = isOn('DRAPartitionableDevices', spec);
  const perDevice = gated(spec.get('perDeviceNodeSelection'), 'DRAPartitionableDevices').value === true;
  checkNodes(spec, hasParts ? [...nodeKeys, 'perDeviceNodeSelection'] : nodeKeys);
  atMostItems(spec.get('nodeSelector').get('nodeSelectorTerms'), 1);
  checkCounters(gated(spec.get('sharedCounters'), 'DRAPartitionableDevices'), 'name', 8);
  if (hasParts) atMostOne(spec, ['devices', 'sharedCounters']);
  gatedLater(spec, 'DRAPartitionableDevicesType', 'partitionTypeAttribute');
  gatedLater(spec, 'DRAOptionalNodeOperations', 'skipNodeOperations');

  const isAdvanced =
    hasParts && spec.value?.devices?.some((each) => each.taints?.length || each.consumesCounters?.length);
  atMostItems(spec.get('devices'), isAdvanced ? 64 : 128);
  const names = new Set<string>();
  for (const device of spec.items('devices')) {
    matches(required(device.get('name')), dnsLabel);
    unique(device.get('name'), names);
    checkDevice(device, perDevice);
  }
}

export function checkDeviceTaintRule(rule: Field<{ readonly spec?: TaintRuleSpec }>): void {
  const selector = rule.get('spec').get('deviceSelector');
  checkTaint(rule.get('spec').get('taint'), effects);
  matches(selector.get('driver'), csiDriverName);
  matches(selector.get('pool'), poolName);
  matches(selector.get('device'), dnsLabel);
}
