import { type NameFormat, qualifiedName } from '../../../kubernetes/names';
import type { StorageClass, TopologySelectorTerm, VolumeAttributesClass } from '../../../kubernetes/types';
import { matches, oneOf, required, unique } from '../expect';
import type { Field } from '../field';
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
}
