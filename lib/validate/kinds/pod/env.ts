import { dataKey, dnsSubdomain, type NameFormat } from '../../../kubernetes/names';
import type { ConfigMapKeySelector, Container, EnvVar, FileKeySelector } from '../../../kubernetes/types';
import { exactlyOne, matches, required } from '../expect';
import type { Field } from '../field';
import { asPrefix, withoutBacksteps } from '../formats';
import { gated, isOn, needsGate } from '../gates';
import { checkReference } from '../references';
import type { PodVolumes } from '../volume/pod-volumes';
import { checkFieldRef, checkResourceFieldRef } from './downward-api';

const relaxedName: NameFormat = {
  test: (name) => /^[ -<>-~]+$/.test(name),
  description: "printable ASCII characters other than '='",
};

const strictName: NameFormat = {
  test: (name) => /^(?!\.$|\.\.)[-._a-zA-Z][-.\w]*$/.test(name),
  description: 'letters, digits, dashes, underscores and dots, not starting with a digit; 1.32 and later take more',
};

const sourceName = asPrefix(dnsSubdomain);
const sources = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'] as const;

function checkKeyRef(reference: Field<ConfigMapKeySelector>): void {
  matches(required(reference.get('name')), dnsSubdomain);
  matches(required(reference.get('key')), dataKey);
}

function checkFileKeyRef(reference: Field<FileKeySelector>, volumes: PodVolumes): void {
  matches(required(reference.get('key')), relaxedName);
  matches(required(reference.get('path')), withoutBacksteps, 'invalid-path');
  checkReference(required(reference.get('volumeName')), volumes.emptyDirs, 'emptyDir volume');
}

function checkValueFrom(variable: Field<EnvVar>, volumes: PodVolumes): void {
  const source = variable.get('valueFrom');
  if (!source.value) return;
  if (variable.value?.value)
    source.refuse('conflicting-fields', 'value and valueFrom exclude each other', 'keep one of them');
  if (isOn('EnvFiles', source)) {
    exactlyOne(source, [...sources, 'fileKeyRef']);
    source.with('fileKeyRef', (reference) => checkFileKeyRef(reference, volumes));
  } else if (source.value.fileKeyRef && sources.every((key) => !source.value?.[key])) {
    needsGate(source.get('fileKeyRef'), 'EnvFiles');
  } else {
    gated(source.get('fileKeyRef'), 'EnvFiles');
    exactlyOne(source, sources);
  }
  source.with('fieldRef', (reference) => checkFieldRef(reference, 'env'));
  source.with('resourceFieldRef', (reference) => checkResourceFieldRef(reference, 'env'));
  source.with('configMapKeyRef', checkKeyRef);
  source.with('secretKeyRef', checkKeyRef);
}

export function checkEnv(container: Field<Container>, volumes: PodVolumes): void {
  const nameFormat = container.since(32) ? relaxedName : strictName;
  for (const variable of container.items('env')) {
    matches(required(variable.get('name')), nameFormat);
    checkValueFrom(variable, volumes);
  }
  for (const source of container.items('envFrom')) {
    matches(source.filled('prefix'), nameFormat);
    exactlyOne(source, ['configMapRef', 'secretRef']);
    source.with('configMapRef', (reference) => matches(required(reference.get('name')), sourceName));
    source.with('secretRef', (reference) => matches(required(reference.get('name')), sourceName));
  }
}
