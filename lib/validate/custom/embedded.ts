import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord } from '../../kubernetes/json';
import { dnsLabel, labelValue, qualifiedName, serviceName } from '../../kubernetes/names';
import type { ObjectMeta } from '../../kubernetes/types';
import type { Reporter } from '../report';

/** The rules for an object inside a custom resource. Its metadata has been decoded. */
export function checkEmbeddedResource(object: JsonRecord, path: FieldPath, reporter: Reporter): void {
  const refuse = (rule: string, below: FieldPath, message: string, fix: string): void =>
    reporter.error({ rule, path: [...path, ...below], message, fix });
  const { apiVersion, kind } = object;
  for (const field of ['apiVersion', 'kind']) {
    if (typeof object[field] !== 'string' || object[field] === '') {
      refuse('required-field', [field], 'an embedded object needs it', 'give it as text');
    }
  }
  if (typeof apiVersion === 'string' && apiVersion.split('/').length > 2) {
    refuse('invalid-format', ['apiVersion'], 'is no API version', "write it like 'apps/v1'");
  }
  if (typeof kind === 'string' && kind !== '' && !serviceName.test(kind.toLowerCase())) {
    refuse('invalid-format', ['kind'], 'is no kind', 'use letters and digits, starting with a letter');
  }
  const {
    name = '',
    namespace,
    labels = {},
    annotations = {},
  }: ObjectMeta = isRecord(object.metadata) ? object.metadata : {};
  if (/^\.\.?$|[/%]/.test(name)) refuse('invalid-name', ['metadata', 'name'], 'is no name', 'leave out / and %');
  if (namespace && !dnsLabel.test(namespace)) {
    refuse('invalid-name', ['metadata', 'namespace'], 'is no namespace', `use ${dnsLabel.description}`);
  }
  for (const [key, value] of Object.entries(labels)) {
    const broken = !qualifiedName.test(key) ? qualifiedName : !labelValue.test(value) ? labelValue : undefined;
    if (broken) refuse('invalid-label', ['metadata', 'labels', key], 'is no valid label', `use ${broken.description}`);
  }
  for (const key of Object.keys(annotations).filter((each) => !qualifiedName.test(each.toLowerCase()))) {
    refuse(
      'invalid-annotation',
      ['metadata', 'annotations', key],
      'has an invalid key',
      `use ${qualifiedName.description}`,
    );
  }
}
