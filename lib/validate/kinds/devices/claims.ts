import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../../kubernetes/names';
import type { ObjectMeta, Toleration } from '../../../kubernetes/types';
import { atMostItems, exactlyOne, forbidden, inRange, matches, oneOf, required, unique } from '../expect';
import type { Field } from '../field';
import { gated, gatedLater } from '../gates';
import { checkEmbeddedMetadata } from '../labels';
import { checkReference } from '../references';
import { isExtended } from '../resources';
import { fullAttributeName } from './names';
import { checkConfigurations, checkSelectors, type DeviceConfiguration, type Selecting } from './selection';

interface Request extends Selecting {
  readonly name?: string;
  readonly deviceClassName?: string;
  readonly allocationMode?: string;
  readonly count?: number;
  readonly tolerations?: readonly Toleration[];
  readonly capacity?: object;
}

interface Constraint {
  readonly requests?: readonly string[];
  readonly matchAttribute?: string;
  readonly distinctAttribute?: string;
}

interface ResourceClaim {
  readonly metadata?: ObjectMeta;
  readonly spec?: {
    readonly devices?: {
      readonly requests?: readonly {
        readonly name?: string;
        readonly exactly?: Request;
        readonly firstAvailable?: readonly Request[];
      }[];
      readonly constraints?: readonly Constraint[];
      readonly config?: readonly DeviceConfiguration[];
    };
  };
}

interface DeviceClass {
  readonly spec?: Selecting & {
    readonly config?: readonly DeviceConfiguration[];
    readonly extendedResourceName?: string;
  };
}

function checkToleration(toleration: Field<Toleration>): void {
  matches(toleration.filled('key'), qualifiedName);
  oneOf(toleration.filled('operator'), ['Equal', 'Exists']);
  oneOf(
    toleration.filled('effect'),
    toleration.since(35) ? ['NoSchedule', 'NoExecute', 'None'] : ['NoSchedule', 'NoExecute'],
  );
  if (toleration.value?.operator === 'Exists') forbidden(toleration.get('value'), 'with Exists');
  else matches(toleration.get('value'), labelValue, 'invalid-value');
}

function checkRequest(request: Field<Request>): void {
  matches(required(request.get('deviceClassName')), dnsSubdomain);
  checkSelectors(request);
  oneOf(request.filled('allocationMode'), ['ExactCount', 'All']);
  if (request.value?.allocationMode === 'All') forbidden(request.filled('count'), 'when allocationMode is All');
  else inRange(request.filled('count'), 1);
  request.items('tolerations').forEach(checkToleration);
  gated(request.get('capacity'), 'DRAConsumableCapacity');
  gatedLater(request, 'DRADerivedAttributes', 'derivedAttributes');
}

function checkName(owner: Field<{ readonly name?: string }>, names: Set<string>, prefix = ''): void {
  const name = required(owner.get('name'));
  matches(name, dnsLabel);
  if (name.value) unique(name.holding(prefix + name.value), names);
}

function checkRequestNames(owner: Field<{ readonly requests?: readonly string[] }>, names: ReadonlySet<string>): void {
  const seen = new Set<string>();
  atMostItems(owner.get('requests'), 32);
  for (const name of owner.items('requests')) {
    checkReference(name, names, 'request');
    unique(name, seen, 'request');
  }
}

function checkConstraint(constraint: Field<Constraint>, inTemplate: boolean): void {
  const given = constraint.get('distinctAttribute');
  const kept = gated(given, 'DRAConsumableCapacity');
  // A template keeps the field while its gate is off.
  const distinct = inTemplate ? given : kept;
  const match = constraint.get('matchAttribute');
  // Given both, the server looks only at the first.
  matches(required(match.value === undefined && distinct.value !== undefined ? distinct : match), fullAttributeName);
}

export function checkResourceClaim(claim: Field<ResourceClaim>, inTemplate = false): void {
  const devices = claim.get('spec').get('devices');
  const names = new Set<string>();
  atMostItems(devices.get('requests'), 32);
  for (const request of devices.items('requests')) {
    checkName(request, names);
    exactlyOne(request, ['exactly', 'firstAvailable']);
    request.with('exactly', checkRequest);
    atMostItems(request.get('firstAvailable'), 8);
    for (const choice of request.items('firstAvailable')) {
      checkName(choice, names, `${request.value?.name}/`);
      checkRequest(choice);
    }
  }
  atMostItems(devices.get('constraints'), 32);
  for (const constraint of devices.items('constraints')) checkConstraint(constraint, inTemplate);
  checkConfigurations(devices);
  for (const owner of [...devices.items('constraints'), ...devices.items('config')]) checkRequestNames(owner, names);
}

export function checkResourceClaimTemplate(template: Field<{ readonly spec?: ResourceClaim }>): void {
  checkEmbeddedMetadata(template.get('spec').get('metadata'));
  checkResourceClaim(template.get('spec'), true);
}

export function checkDeviceClass(deviceClass: Field<DeviceClass>): void {
  const spec = deviceClass.get('spec');
  checkSelectors(spec);
  checkConfigurations(spec);
  const name = gated(spec.get('extendedResourceName'), 'DRAExtendedResource');
  if (name.value !== undefined && !(isExtended(name.value) && qualifiedName.test(name.value))) {
    name.refuse('invalid-name', 'not the name of an extended resource', 'use one such as example.com/gpu');
  }
}
