import { dataKey, dnsSubdomain, type NameFormat } from '../../../kubernetes/names';
import type { ConfigMapKeySelector, Container, EnvVar } from '../../../kubernetes/types';
import { exactlyOne, matches, required } from '../expect';
import type { Field } from '../field';
import { asPrefix } from '../formats';
import { gated, needsGate } from '../gates';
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

function checkValueFrom(variable: Field<EnvVar>): void {
  const source = variable.get('valueFrom');
  if (!source.value) return;
  if (variable.value?.value)
    source.refuse('conflicting-fields', 'value and valueFrom exclude each other', 'keep one of them');
  if (source.value.fileKeyRef && sources.every((key) => !source.value?.[key])) {
    needsGate(source.get('fileKeyRef'), 'EnvFiles');
    return;
  }
  gated(source.get('fileKeyRef'), 'EnvFiles');
  exactlyOne(source, sources);
  source.with('fieldRef', (reference) => checkFieldRef(reference, 'env'));
  source.with('resourceFieldRef', (reference) => checkResourceFieldRef(reference, 'env'));
  source.with('configMapKeyRef', checkKeyRef);
  source.with('secretKeyRef', checkKeyRef);
}

export function checkEnv(container: Field<Container>): void {
  const nameFormat = container.since(32) ? relaxedName : strictName;
  for (const variable of container.items('env')) {
    matches(required(variable.get('name')), nameFormat);
    checkValueFrom(variable);
  }
  for (const source of container.items('envFrom')) {
    matches(source.filled('prefix'), nameFormat);
    exactlyOne(source, ['configMapRef', 'secretRef']);
    source.with('configMapRef', (reference) => matches(required(reference.get('name')), sourceName));
    source.with('secretRef', (reference) => matches(required(reference.get('name')), sourceName));
  }
}
