import { labelValue, qualifiedName } from '../../kubernetes/names';
import type { KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import type { Reporter } from '../report';
import { Field } from './field';

/** The rules for the metadata of any object, custom resources too. */
export function checkMetadata(object: KubernetesObject, reporter: Reporter): void {
  const metadata = Field.root(object, reporter).get('metadata');
  if (!metadata.value?.name) metadata.get('name').refuse('required-field', 'is required', 'set it');
  for (const label of metadata.get('labels').entries()) {
    if (!qualifiedName.test(label.key))
      label.refuse('invalid-label', 'has an invalid key', `use ${qualifiedName.description}`);
    if (!labelValue.test(label.value ?? ''))
      label.refuse('invalid-label', 'is no label value', `use ${labelValue.description}`);
  }
}

/** The rules that the API server has in code for a built-in kind. */
export function checkKind(object: KubernetesObject, reporter: Reporter): void {
  const pod = tryFindPodTemplate(object);
  if (pod && !pod.template.spec?.containers?.length) {
    reporter.error({
      rule: 'required-field',
      path: [...pod.path, 'spec', 'containers'],
      message: 'is required',
      fix: 'add a container',
    });
  }
}
