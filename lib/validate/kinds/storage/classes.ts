import { type NameFormat, qualifiedName } from '../../../kubernetes/names';
import type { CSIDriver, StorageClass, TopologySelectorTerm, VolumeAttributesClass } from '../../../kubernetes/types';
import { inRange, matches, oneOf, required, unique } from '../expect';
import type { Field } from '../field';
import { csiDriverName } from '../formats';
import { gated } from '../gates';
import { type Labels, sizeOfMap } from '../labels';

const provisioner: NameFormat = {
  test: (name) => qualifiedName.test(name.toLowerCase()),
  description: 'a name such as ebs.csi.aws.com or example.com/nfs',
};

function checkParameters(parameters: Field<Labels>): void {
  const keys = Object.keys(parameters.value ?? {});
  if (keys.includes('')) parameters.refuse('invalid-name', 'a parameter has no name', 'name it');
  if (keys.length > 512 || sizeOfMap(parameters.value) > 256 * 1024) {
    parameters.refuse('too-large', 'too many parameters', 'keep them to 512, and to 256 KiB');
  }
}

function checkTopology(term: Field<TopologySelectorTerm>, terms: Set<string>): void {
  const keys = new Set<string>();
  required(term.get('matchLabelExpressions'));
  for (const expression of term.items('matchLabelExpressions')) {
    matches(required(expression.get('key')), qualifiedName);
    unique(expression.get('key'), keys);
    required(expression.get('values'));
    const values = new Set<string>();
    for (const value of expression.items('values')) unique(value, values, 'value');
  }
  const content = term.value?.matchLabelExpressions?.map(({ key, values = [] }) =>
    JSON.stringify([key, values.toSorted()]),
  );
  unique(term.holding(content?.sort().join() ?? ''), terms, 'expressions');
}

export function checkStorageClass(storageClass: Field<StorageClass>): void {
  matches(required(storageClass.get('provisioner')), provisioner);
  checkParameters(storageClass.get('parameters'));
  oneOf(storageClass.filled('reclaimPolicy'), ['Delete', 'Retain']);
  oneOf(storageClass.get('volumeBindingMode'), ['Immediate', 'WaitForFirstConsumer']);
  const terms = new Set<string>();
  for (const term of storageClass.items('allowedTopologies')) checkTopology(term, terms);
}

export function checkVolumeAttributesClass(attributes: Field<VolumeAttributesClass>): void {
  matches(required(attributes.get('driverName')), provisioner);
  const parameters = attributes.get('parameters');
  checkParameters(parameters);
  required(parameters.holding(Object.keys(parameters.value ?? {})));
  for (const parameter of parameters.entries()) required(parameter);
}

export function checkCsiDriver(driver: Field<CSIDriver>): void {
  const spec = driver.get('spec');
  matches(driver.get('metadata').filled('name'), csiDriverName);
  oneOf(spec.get('fsGroupPolicy'), ['ReadWriteOnceWithFSType', 'File', 'None']);
  for (const mode of spec.items('volumeLifecycleModes')) oneOf(mode, ['Persistent', 'Ephemeral']);
  inRange(gated(spec.get('nodeAllocatableUpdatePeriodSeconds'), 'MutableCSINodeAllocatableCount'), 10);
  const audiences = new Set<string>();
  for (const request of spec.items('tokenRequests')) {
    unique(request.get('audience').holding(request.value?.audience ?? ''), audiences);
    inRange(request.get('expirationSeconds'), 600, 2 ** 32);
  }
}
