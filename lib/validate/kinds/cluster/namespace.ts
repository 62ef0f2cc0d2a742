import type { NameFormat } from '../../../kubernetes/names';
import type { Namespace } from '../../../kubernetes/types';
import { matches, oneOf } from '../expect';
import type { Field } from '../field';
import { checkFinalizers } from '../metadata';

export const podSecurityPrefix = 'pod-security.kubernetes.io/';
export const podSecurityModes = ['enforce', 'audit', 'warn'];

const policyVersion: NameFormat = {
  test: (version) => /^(latest|v1\.(0|[1-9]\d*))$/.test(version),
  description: 'latest, or a version such as v1.34',
};

export function checkNamespace(namespace: Field<Namespace>): void {
  checkFinalizers(namespace.get('spec'));
  const labels = namespace.get('metadata').get('labels');
  for (const mode of podSecurityModes) {
    oneOf(labels.get(`${podSecurityPrefix}${mode}`), ['privileged', 'baseline', 'restricted']);
    matches(labels.get(`${podSecurityPrefix}${mode}-version`), policyVersion, 'invalid-label');
  }
}
